"""Works out what a finger means, among spots that may be smaller than it is.

Every spot has a reach: its own rectangle, grown to a finger's size. A tap within the reach of one
spot uses that spot. A tap within the reach of several uses none, and the player is asked which.
"""

from typing import NamedTuple

from retro.machines.bitmap import Rect
from retro.machines.events import Button, Event, Move
from retro.machines.guard import DOUBLE_PRESS, Point
from retro.machines.program import Program

# As shares of a finger's size.
_WOBBLE = 0.2  # A finger that moves further than this is dragging, where something can be dragged.
_SLIDE = 0.6  # Elsewhere it may move this far, and still tap.
_SAME_PLACE = 0.25  # The two halves of a double tap are no further apart.


class Fit(NamedTuple):
    """How the picture lies under the hand, in the machine's pixels."""

    across: int  # a finger's size
    down: int
    window: Rect  # It may be larger than the picture.

    def is_near(self, a: Point, b: Point, share: float) -> bool:
        return abs(a[0] - b[0]) <= share * self.across and abs(a[1] - b[1]) <= share * self.down


def meanings(program: Program, point: Point, fit: Fit) -> tuple[dict[str, Point], bool]:
    """The spots that a tap may be meant for, each with a point on it, and whether to ask."""
    spots, under = program.spots(), program.target_at(*point)
    if under.spot in spots and under.selects:
        return {under.spot: point}, False
    repeated = {button.name for button in program.small_buttons()}
    half = program.machine.width * program.machine.height // 2
    backdrops = {name for name, rect in spots.items() if rect.w * rect.h > half}
    found = {}
    for name, rect in spots.items():
        reach = _reach(rect, fit, keep_in_window=name not in repeated)
        if name not in backdrops and reach.holds(*point) and (on := _point_on(spots, name, point)):
            found[name] = on
    is_on_unusable = under.spot is not None and under.spot not in spots
    return found, len(found) > 1 or (bool(found) and is_on_unusable)


def _reach(rect: Rect, fit: Fit, keep_in_window: bool) -> Rect:
    """A spot at the window's edge reaches further inwards, unless a large button repeats it."""
    width, height = max(rect.w, fit.across), max(rect.h, fit.down)
    x, y = rect.x - (width - rect.w) // 2, rect.y - (height - rect.h) // 2
    if keep_in_window:
        x = max(fit.window.x, min(x, fit.window.right - width))
        y = max(fit.window.y, min(y, fit.window.bottom - height))
    return Rect(x, y, width, height)


def _point_on(spots: dict[str, Rect], name: str, near: Point) -> Point | None:
    """A point of the spot that no later spot covers: the nearest, if that will do."""
    rect = spots[name]
    last_x, last_y = rect.right - 1, rect.bottom - 1
    nearest = max(rect.x, min(near[0], last_x)), max(rect.y, min(near[1], last_y))
    for point in (nearest, rect.centre, (rect.x, rect.y), (last_x, last_y)):
        if next((n for n in reversed(spots) if spots[n].holds(*point)), None) == name:
            return point
    return None


class Finger:
    """Turns a finger's movements into a program's events.

    Nothing is pressed until the finger lifts or drags, since a second one may join it to zoom.
    Until then it points, as a mouse does, so sliding it shows what a screen says of each spot.
    """

    def __init__(self, program: Program) -> None:
        self._program = program
        self.choices: dict[str, Point] = {}  # The player is being asked which of these was meant.
        self._asked_at: object = None
        self._frame = 0
        self._fit = Fit(1, 1, Rect(0, 0, 0, 0))
        self._start: Point | None = None
        self._dragged_to: Point | None = None
        self._last_tap: tuple[Point, Point, float] = ((0, 0), (0, 0), 0)  # at, sent to, until

    def step(self) -> None:
        """Call it once a frame. A question is dropped when its spots change."""
        self._frame += 1
        if self.choices and self._situation() != self._asked_at:
            self.choices = {}

    def _situation(self) -> object:
        spots = self._program.spots()
        return self._program.target_at(-1, -1).screen, [spots.get(name) for name in self.choices]

    def land(self, point: Point, fit: Fit) -> list[Event]:
        events = self.cancel()
        self._start, self._fit, self.choices = point, fit, {}
        return [*events, Move(*point, touch=True)]

    def move(self, point: Point) -> list[Event]:
        start, events = self._start, []
        if self._dragged_to:
            self._dragged_to = point
        elif start and self._fit.is_near(start, point, _WOBBLE):
            return []
        elif start and (grip := self._grip(start)):
            self._dragged_to, events = point, _press(grip)
        elif start and not self._fit.is_near(start, point, _SLIDE):
            self._start = None
        return [*events, Move(*point, touch=True)]

    def _grip(self, point: Point) -> Point | None:
        """Where a drag from this point takes hold, if anything there can be dragged."""
        target_at = self._program.target_at
        if target_at(*point).spot:
            return point if target_at(*point).drags else None
        found, _ = meanings(self._program, point, self._fit)
        grips = [on for on in found.values() if target_at(*on).drags]
        return min(
            grips, key=lambda on: abs(on[0] - point[0]) + abs(on[1] - point[1]), default=None
        )

    def lift(self) -> list[Event]:
        tapped = None if self._dragged_to else self._start
        return self.cancel() + (self._tap(tapped) if tapped else [])

    def cancel(self) -> list[Event]:
        end, self._start, self._dragged_to = self._dragged_to, None, None
        return [Button(*end, down=False, touch=True)] if end else []

    def _tap(self, point: Point) -> list[Event]:
        earlier, aim, until = self._last_tap
        # The second half of a double tap goes where the first went, so that the guard knows it.
        if self._frame >= until or not self._fit.is_near(earlier, point, _SAME_PLACE):
            found, must_ask = meanings(self._program, point, self._fit)
            if must_ask:
                self.choices = found
                self._asked_at = self._situation()
                return []
            earlier, aim = point, next(iter(found.values()), point)
        elif self._program.target_at(*point).drags:  # In a drawing, the exact place matters.
            earlier = aim = point
        self._last_tap = earlier, aim, self._frame + DOUBLE_PRESS * self._program.machine.fps
        return _click(aim)

    def choose(self, name: str) -> list[Event]:
        """Answer the question. A name that was not offered only ends it."""
        point, self.choices = self.choices.get(name), {}
        return _click(point, deliberate=True) if point else []


def _press(point: Point, deliberate: bool = False) -> list[Event]:
    return [Move(*point, touch=True), Button(*point, down=True, deliberate=deliberate, touch=True)]


def _click(point: Point, deliberate: bool = False) -> list[Event]:
    return [*_press(point, deliberate), Button(*point, down=False, touch=True)]
