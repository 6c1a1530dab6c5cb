"""Poker Patience: arrange 25 cards so that the rows and columns make poker hands."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from retro.cards import Card, Cards, shuffled
from retro.games.rules import Rules, Scale, all_in_sight, cards_in, place_of, swapped

POINTS = {
    "royal flush": 30,
    "straight flush": 30,
    "four of a kind": 16,
    "straight": 12,
    "full house": 10,
    "three of a kind": 6,
    "flush": 5,
    "two pairs": 3,
    "pair": 1,
    "nothing": 0,
}
ROWS = tuple(tuple(range(row * 5, row * 5 + 5)) for row in range(5))
COLUMNS = tuple(tuple(range(column, 25, 5)) for column in range(5))
LINES = ROWS + COLUMNS

_ACE_HIGH_STRAIGHT = [1, 10, 11, 12, 13]
# By the number of different ranks, and how often the commonest comes.
_SETS = {
    (2, 4): "four of a kind",
    (2, 3): "full house",
    (3, 3): "three of a kind",
    (3, 2): "two pairs",
    (4, 2): "pair",
}


class State(NamedTuple):
    """Every card is face up, so the state is also the view."""

    grid: Cards
    done: bool = False


View = State


def hand_name(cards: Sequence[Card]) -> str:
    ranks = sorted(card.rank for card in cards)
    different = len(set(ranks))
    if different < 5:
        return _SETS[different, max(map(ranks.count, ranks))]
    flush = len({card.suit for card in cards}) == 1
    if ranks == _ACE_HIGH_STRAIGHT:
        return "royal flush" if flush else "straight"
    if ranks[4] - ranks[0] == 4:
        return "straight flush" if flush else "straight"
    return "flush" if flush else "nothing"


def line_names(grid: Cards) -> list[str]:
    """The hands of the five rows, then of the five columns."""
    return [hand_name([grid[place] for place in line]) for line in LINES]


def total(grid: Cards) -> int:
    return sum(POINTS[name] for name in line_names(grid))


def deal(number: int) -> State:
    return State(shuffled(number)[:25])


def moves(view: View) -> list[str]:
    return [f"{first}-{second}" for first, second in combinations(view.grid, 2)] + ["done"]


def turn(state: State) -> int | None:
    return None if state.done else 0


def play(state: State, move: str) -> State:
    if move == "done":
        return State(state.grid, done=True)
    places = sorted(place_of(card, state.grid) for card in cards_in(move, 2, "7H-QS, or done"))
    return State(swapped(state.grid, *places))


RULES = Rules(
    1, deal, turn, all_in_sight, moves, play,
    scores=lambda state: (total(state.grid),),
    scale=Scale("points"),
    closing_move="done",
    contest=False,
)  # fmt: skip
