"""Tiles: try every few first slides, and take those after which the sure method is quickest.

What is left of the chosen route is among those tried at the next move, so the best route gets
shorter with every hint that is followed, and hints cannot go in circles.
"""

from retro.bots.thinking import Advice, Thinking
from retro.bots.tiles_method import method, position_of, same_row, slides, way_home
from retro.games.tiles import View

FREE_SLIDES = 2
_ROUTES_A_SLICE = 25


def best(view: View) -> Thinking[Advice]:
    start, stages = position_of(view.grid), (yield from method())
    shortest = by_method = way_home(start, stages)
    saved: dict[str, int] = {}
    openings: list[tuple[list[int], bytes, bool | None]] = [([], start, None)]
    work = 0
    for opening, position, was_sideways in openings:
        gap = position[-1]
        for place, slide in slides(gap).items():
            sideways = same_row(place, gap)
            if sideways == was_sideways:
                continue  # two slides along one line are no better than one
            longer, moved = [*opening, place], position.translate(slide)
            route, move = longer + way_home(moved, stages), str(view.grid[longer[0]])
            shortest, saving = min(shortest, route, key=len), len(by_method) - len(route)
            saved[move] = max(saving, saved.get(move, saving))
            if len(longer) < FREE_SLIDES:
                openings.append((longer, moved, sideways))
            work += 1
            if work % _ROUTES_A_SLICE == 0:
                yield
    reason = f"at most {len(shortest)} moves to go" if len(shortest) > 1 else "the last move"
    return Advice(str(view.grid[shortest[0]]), reason).among(saved, "moves saved on the method")
