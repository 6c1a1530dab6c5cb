"""Tiles: slide 23 cards into order before the time runs out."""

from itertools import combinations, pairwise
from typing import NamedTuple

from retro.cards import Card, Suit, random_below, rng_for, shuffled
from retro.games import rules
from retro.games.rules import IllegalMove, cards_in, place_of, seconds_allowed, swapped

Grid = tuple[Card | None, ...]

COLUMNS, ROWS = 6, 4
TARGET: Grid = (*[Card(rank, suit) for suit in Suit for rank in range(1, 7)][:-1], None)
LEVELS = {"easy": 600, "normal": 360, "hard": 180}
FULL, SHORT = "full", "short"  # After the short shuffle there is no clock.
SHORT_SLIDES = 6


class State(NamedTuple):
    """Every card is face up, so the state is also the view."""

    grid: Grid
    moves_taken: int = 0


View = State


def deal(number: int, seconds: int, shuffle: str = FULL, timing: str = rules.TIMED) -> State:
    return State(_shuffled_briefly(number) if shuffle == SHORT else _shuffled_fully(number))


def _shuffled_fully(number: int) -> Grid:
    # Every slide swaps the gap with a card, and the gap needs an even number of slides to come
    # home. So with the gap at home only even permutations can be solved: mend an odd one.
    grid: Grid = (*(card for card in shuffled(number) if card in TARGET), None)
    homes = [TARGET.index(card) for card in grid]
    if sum(first > second for first, second in combinations(homes, 2)) % 2:
        grid = swapped(grid, 0, 1)
    if grid == TARGET:
        grid = swapped(swapped(grid, 0, 1), 1, 2)
    return grid


def _shuffled_briefly(number: int) -> Grid:
    """The gap never crosses its own path, so the card that belongs in it always lies beside it."""
    rng, path = rng_for(number, 1), [TARGET.index(None)]
    while len(path) <= SHORT_SLIDES:
        onward = [p for p in range(len(TARGET)) if _are_neighbours(p, path[-1]) and p not in path]
        path = [*path, onward[random_below(rng, len(onward))]] if onward else path[:1]
    grid = TARGET
    for gap, place in pairwise(path):
        grid = swapped(grid, gap, place)
    return grid


def _are_neighbours(one: int, other: int) -> bool:
    return abs(one // COLUMNS - other // COLUMNS) + abs(one % COLUMNS - other % COLUMNS) == 1


def step_towards(gap: int, place: int) -> int:
    """The step that takes the gap to a place in its row or column, or 0 if there is none."""
    direction = 1 if place > gap else -1
    if place // COLUMNS == gap // COLUMNS:
        return direction
    return direction * COLUMNS if place % COLUMNS == gap % COLUMNS else 0


def moves(view: View) -> list[str]:
    gap = view.grid.index(None)
    return [str(card) for place, card in enumerate(view.grid) if card and step_towards(gap, place)]


def turn(state: State) -> int | None:
    return None if state.grid == TARGET else 0


def play(state: State, move: str) -> State:
    (card,) = cards_in(move, 1, "3H")
    grid = state.grid
    gap, place = grid.index(None), place_of(card, grid)
    step = step_towards(gap, place)
    if not step:
        raise IllegalMove("that card is not in line with the gap")
    for hole in range(gap, place, step):
        grid = swapped(grid, hole, hole + step)
    return State(grid, state.moves_taken + 1)


RULES = rules.Rules(
    1, deal, turn, rules.all_in_sight, moves, play,
    scores=lambda state: (state.moves_taken,),
    winner=lambda state: 0 if state.grid == TARGET else None,
    scale=rules.Scale("moves"),
    options=(
        rules.Option("seconds", LEVELS["normal"], range(1, 3601), changes_deal=True),
        rules.variant_option("shuffle", FULL, (FULL, SHORT)),
        rules.TIMING,
    ),
    clock_waits=True,
    time_limit=lambda options: None if options["shuffle"] == SHORT else seconds_allowed(options),
    low_score_is_best=True,
)  # fmt: skip
