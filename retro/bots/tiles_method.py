"""A sure method for Tiles: bring the cards home a few at a time, each group by the fewest slides.

A position is the place of each card, in the groups' order, and then of the gap, as bytes. A slide
moves places to places, so it is a table for bytes.translate.
"""

from functools import cache
from typing import NamedTuple

from retro.bots.memory import per_game
from retro.bots.thinking import Thinking
from retro.games.tiles import COLUMNS, TARGET, Grid, step_towards

# By their places in the target: three columns from the left, then the rest from the top.
GROUPS = (
    (0, 6), (12, 18), (1, 7), (13, 19), (2, 8), (14, 20),
    (3, 4, 5), (9, 10, 11), (15, 16, 17, 21, 22),
)  # fmt: skip
SOLVED = bytes([*(place for group in GROUPS for place in group), TARGET.index(None)])

_POSITIONS_A_SLICE = 500


class Stage(NamedTuple):
    cards: slice  # the group's part of a position
    next_slide: list[dict[bytes, bytes | None]]  # by the gap and that part; None once it is home


_method: list[Stage] = per_game([])  # It is worked out in slices when it is first needed.


def position_of(grid: Grid) -> bytes:
    return bytes(grid.index(TARGET[home]) for home in SOLVED)


@per_game
@cache
def slides(gap: int) -> dict[int, bytes]:
    """For each place in line with the gap, the slide of the card there."""
    found = {}
    for place in range(len(TARGET)):
        if place != gap and (step := step_towards(gap, place)):
            line = bytes(range(gap, place + step, step))
            found[place] = bytes.maketrans(line, line[-1:] + line[:-1])
    return found


def same_row(one: int, other: int) -> bool:
    return one // COLUMNS == other // COLUMNS


def method() -> Thinking[list[Stage]]:
    if not _method:
        stages, start = [], 0
        for group in GROUPS:
            stages.append((yield from _stage(slice(start, start + len(group)))))
            start += len(group)
        _method[:] = stages
    return list(_method)


def _stage(cards: slice) -> Thinking[Stage]:
    """Search backwards from the group at home, leaving the earlier groups alone."""
    home, fixed = SOLVED[cards], SOLVED[: cards.start]
    next_slide: list[dict[bytes, bytes | None]] = [{} for _ in TARGET]
    reached = [(gap, home) for gap in SOLVED[cards.stop :]]
    for gap, _ in reached:
        next_slide[gap][home] = None
    ways = [
        [(to, slide, slides(to)[gap]) for to, slide in slides(gap).items() if to not in fixed]
        for gap in range(len(TARGET))
    ]
    for work, (gap, places) in enumerate(reached):
        if work % _POSITIONS_A_SLICE == 0:
            yield
        for new_gap, slide, back in ways[gap]:
            moved = places.translate(slide)
            if moved not in next_slide[new_gap]:
                next_slide[new_gap][moved] = back
                reached.append((new_gap, moved))
    return Stage(cards, next_slide)


def way_home(position: bytes, stages: list[Stage]) -> list[int]:
    """The place of each card that the method slides, in turn."""
    places = []
    for cards, next_slide in stages:
        while slide := next_slide[position[-1]][position[cards]]:
            position = position.translate(slide)
            places.append(position[-1])
    return places
