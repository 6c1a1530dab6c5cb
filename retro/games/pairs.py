"""Pairs: find the face-down pairs in as few moves as you can."""

from typing import NamedTuple

from retro.cards import Card, Cards, permuted, rng_for, shuffled
from retro.games.rules import IllegalMove, Rules, Scale, number_in, variant_option

FEW_PAIRS, ALL_PAIRS = 6, 12


class State(NamedTuple):
    grid: Cards
    turned: tuple[int, ...] = ()  # every place turned, in order; two make a move


class View(NamedTuple):
    revealed: tuple[Card | None, ...]  # each card that has ever been turned
    matched: tuple[int, ...]
    first: int | None  # the place that is turned and waits for its partner
    missed: tuple[int, ...]  # the two places of the last move, if they did not match
    moves_taken: int


def deal(number: int, pairs: int = ALL_PAIRS) -> State:
    """The first ranks to come up twice in one shuffle give the pairs; the next lays them out."""
    shuffle = 0 if pairs == ALL_PAIRS else 2
    waiting: dict[int, list[Card]] = {}
    cards: list[Card] = []
    for card in shuffled(number, shuffle):
        same_rank = waiting.setdefault(card.rank, [])
        same_rank.append(card)
        if len(same_rank) == 2:
            cards += same_rank
    return State(tuple(permuted(cards[: 2 * pairs], rng_for(number, shuffle + 1))))


def _matched(state: State) -> tuple[int, ...]:
    tries = zip(state.turned[::2], state.turned[1::2], strict=False)
    return tuple(p for a, b in tries if state.grid[a].rank == state.grid[b].rank for p in (a, b))


def view(state: State, seat: int = 0) -> View:
    turned, matched = state.turned, _matched(state)
    revealed = tuple(card if place in turned else None for place, card in enumerate(state.grid))
    first = turned[-1] if len(turned) % 2 else None
    missed = turned[-2:] if turned and first is None and turned[-1] not in matched else ()
    return View(revealed, matched, first, missed, len(turned) // 2)


def moves(view: View) -> list[str]:
    places = range(len(view.revealed))
    return [str(p + 1) for p in places if p not in view.matched and p != view.first]


def turn(state: State) -> int | None:
    return 0 if len(_matched(state)) < len(state.grid) else None


def play(state: State, move: str) -> State:
    place = number_in(move, len(state.grid), "position")
    if move not in moves(view(state)):
        raise IllegalMove("that card is already face up")
    return State(state.grid, (*state.turned, place))


RULES = Rules(
    1, deal, turn, view, moves, play,
    scores=lambda state: (len(state.turned) // 2,),
    winner=lambda state: 0 if turn(state) is None else None,
    scale=Scale("moves"),
    options=(variant_option("pairs", ALL_PAIRS, range(FEW_PAIRS, ALL_PAIRS + 1, FEW_PAIRS)),),
    low_score_is_best=True,
)  # fmt: skip
