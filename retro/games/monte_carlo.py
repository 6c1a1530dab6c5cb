"""Monte Carlo: take touching pairs from four rows of five."""

from typing import NamedTuple

from retro.cards import Cards, shuffled
from retro.games.rules import IllegalMove, Rules, Scale, cards_in, place_of, without

COLUMNS, PLACES = 5, 20
TOUCHING = tuple(
    (first, second)
    for first in range(PLACES)
    for second in range(first + 1, PLACES)
    if second // COLUMNS - first // COLUMNS <= 1 and abs(second % COLUMNS - first % COLUMNS) <= 1
)


class State(NamedTuple):
    cards: Cards  # the grid in reading order, then the pack
    removed: Cards = ()


class View(NamedTuple):
    grid: Cards
    pack: int
    removed: Cards  # the latest pair is last


def deal(number: int) -> State:
    return State(shuffled(number))


def view(state: State, seat: int = 0) -> View:
    return View(state.cards[:PLACES], len(state.cards[PLACES:]), state.removed)


def moves(view: View) -> list[str]:
    grid = view.grid
    return [
        f"{grid[first]}-{grid[second]}"
        for first, second in TOUCHING
        if second < len(grid) and grid[first].rank == grid[second].rank
    ]


def turn(state: State) -> int | None:
    return 0 if moves(view(state)) else None


def play(state: State, move: str) -> State:
    named = cards_in(move, 2, "7H-7S")
    first, second = sorted(place_of(card, state.cards[:PLACES]) for card in named)
    pair = state.cards[first], state.cards[second]
    if pair[0].rank != pair[1].rank:
        raise IllegalMove("a pair is two cards of one rank")
    if (first, second) not in TOUCHING:
        raise IllegalMove("those two cards do not touch")
    return State(without(state.cards, *pair), state.removed + pair)


RULES = Rules(
    1, deal, turn, view, moves, play,
    scores=lambda state: (len(state.removed),),
    winner=lambda state: None if state.cards else 0,
    scale=Scale("cards", 52),
)  # fmt: skip
