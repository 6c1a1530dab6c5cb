"""Seven Card Brag: make two hands of three, and win with both."""

from collections.abc import Iterator
from itertools import combinations
from typing import NamedTuple

from retro.cards import Card, Cards, ace_high, rank_name, shuffled
from retro.games.rules import IllegalMove, Rules, Scale, cards_from, without

HIGH_CARD, PAIR, FLUSH, RUN, SUITED_RUN, PRILE = range(6)
KINDS = ("high card", "pair", "flush", "run", "run in one suit", "prile")
_SHORT_KINDS = ("high card", "pair", "flush", "run", "suited run", "prile")
FIRST, SECOND = slice(0, 3), slice(4, 7)  # The spare card lies between the two hands.
_TOP = 15  # 777 is the best prile and A23 the best run, so they rank above the ace.

Strength = tuple[int, ...]  # the kind, then the ranks that decide within it


class Dealt(NamedTuple):
    hand: Cards  # this seat's seven new cards


class Arranged(NamedTuple):
    seat: int


class Showdown(NamedTuple):
    arrangements: tuple[Cards, ...]  # by seat, all seven places
    names: tuple[tuple[str, str], ...]  # by seat, the kinds of its first and second hands
    winners: tuple[int | None, ...]  # the seats that won the first and second hands; None if equal


Event = Dealt | Arranged | Showdown


class State(NamedTuple):
    number: int  # of the deal
    draws: int  # The number of drawn deals so far is also the number of the shuffle in use.
    dealt: tuple[Cards, ...]
    arranged: tuple[Cards, ...]  # by seat, for those who have finished
    won: tuple[int, ...]
    events: tuple[Event, ...]


class View(NamedTuple):
    seat: int
    turn: int | None  # the seat to move, or None when the game is over
    hand: Cards  # as dealt, or as arranged once this seat has moved
    draws: int  # drawn deals so far
    won: tuple[int, ...]  # by seat, the hands won at the last showdown
    events: tuple[Event, ...]  # what the last move, or the opening deal, did


def strength(hand: Cards) -> Strength:
    """The strength of three cards. The greater strength wins, and suits never decide."""
    low, middle, high = sorted(map(ace_high, hand))
    suited = hand[0].suit == hand[1].suit == hand[2].suit
    if low == high:
        return PRILE, _TOP if high == 7 else high
    if middle in (low, high):
        return PAIR, middle, high if middle == low else low
    if (low, middle, high) == (2, 3, 14):
        return SUITED_RUN if suited else RUN, _TOP
    if high - low == 2:
        return SUITED_RUN if suited else RUN, high
    return FLUSH if suited else HIGH_CARD, high, middle, low


def name_of(hand: Cards) -> str:
    return KINDS[strength(hand)[0]]


def _as_compared(hand: Cards) -> list[Card]:
    """A pair comes before its odd card, and otherwise the highest card comes first."""
    ranks = [card.rank for card in hand]
    return sorted(hand, key=lambda card: (ranks.count(card.rank), ace_high(card)), reverse=True)


def why_better(better: Cards, worse: Cards) -> str:
    """What decided between two unequal hands, in a few words."""
    (kind, *ranks), (their_kind, *_) = strength(better), strength(worse)
    if kind != their_kind:
        return f"{_SHORT_KINDS[kind]} beats {_SHORT_KINDS[their_kind]}"
    if ranks == [_TOP]:
        return "777 is the best prile" if kind == PRILE else "A23 is the best run"
    pairs = zip(_as_compared(better), _as_compared(worse), strict=True)
    card, theirs = next(pair for pair in pairs if pair[0].rank != pair[1].rank)
    if sum(other.rank == card.rank for other in better) > 1:
        return f"{rank_name(card.rank)}s beat {rank_name(theirs.rank)}s"
    return f"{card.label} beats {theirs.label}"


def splits(hand: Cards) -> Iterator[Cards]:
    """The 70 arrangements of seven cards, each with its higher hand first."""
    for spare in hand:
        anchor, *others = without(hand, spare)
        for partners in combinations(others, 2):
            first: Cards = (anchor, *partners)
            second = without(hand, spare, *first)
            if strength(first) < strength(second):
                first, second = second, first
            yield (*first, spare, *second)


def move_for(arrangement: Cards) -> str:
    return "-".join(map(str, arrangement))


def _hands(number: int, draws: int) -> tuple[Cards, ...]:
    pack = shuffled(number, draws)
    return pack[0:14:2], pack[1:14:2]


def deal(number: int) -> State:
    return State(number, 0, _hands(number, 0), (), (0, 0), (Dealt(()),))


def turn(state: State) -> int | None:
    return len(state.arranged) if len(state.arranged) < 2 else None


def view(state: State, seat: int) -> View:
    hand = state.arranged[seat] if seat < len(state.arranged) else state.dealt[seat]
    events = tuple(Dealt(state.dealt[seat]) if type(e) is Dealt else e for e in state.events)
    return View(seat, turn(state), hand, state.draws, state.won, events)


def moves(view: View) -> list[str]:
    return [move_for(split) for split in splits(view.hand)] if view.turn == view.seat else []


def _showdown(arranged: tuple[Cards, ...]) -> Showdown:
    def better(places: slice) -> int | None:
        first, second = (strength(cards[places]) for cards in arranged)
        return None if first == second else int(second > first)

    names = tuple((name_of(cards[FIRST]), name_of(cards[SECOND])) for cards in arranged)
    return Showdown(arranged, names, (better(FIRST), better(SECOND)))


def play(state: State, move: str) -> State:
    seat = turn(state)
    if seat is None:
        raise IllegalMove("the game is over")
    cards = cards_from(state.dealt[seat], move, 7, "AS-AH-5C-2D-9H-8H-3H")
    if strength(cards[FIRST]) < strength(cards[SECOND]):
        raise IllegalMove("the first hand must not be the lower")

    arranged = (*state.arranged, cards)
    if len(arranged) < 2:
        return state._replace(arranged=arranged, events=(Arranged(seat),))
    showdown = _showdown(arranged)
    won = (showdown.winners.count(0), showdown.winners.count(1))
    events = (Arranged(seat), showdown)
    if 2 in won:
        return state._replace(arranged=arranged, won=won, events=events)
    draws = state.draws + 1
    return State(state.number, draws, _hands(state.number, draws), (), won, (*events, Dealt(())))


RULES = Rules(
    2, deal, turn, view, moves, play,
    scores=lambda state: state.won,
    winner=lambda state: state.won.index(2) if 2 in state.won else None,
    scale=Scale("hands, last deal", 2, measures_skill=False),
    held=lambda state: state.dealt,
)  # fmt: skip
