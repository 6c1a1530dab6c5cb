"""Drops the presses that are slips of the hand, before a program sees them."""

from collections.abc import Callable, Iterator
from typing import NamedTuple

from retro.machines.events import ARROWS, Button, Event, Key, Move

# In seconds.
DOUBLE_PRESS = 0.4
NEW_SPOT = 0.5  # Something that has appeared under the pointer takes no click for this long.
NEW_ENDING = 1.5
_NEAR = 26  # A double click's two places are within 1/26 of the screen's width.
_NAVIGATION = (*ARROWS, "ESCAPE", "PAD_B", "TAB")

Point = tuple[int, int]


class Target(NamedTuple):
    """What a click at some place would act on."""

    screen: object
    spot: str | None
    repeats: bool = False  # quick clicks are meant, as on a keypad or on Undo
    ending: bool = False  # a game's ending is on show, which a click might leave
    doubles: bool = False  # a double click means something of its own
    drags: bool = False  # Something here can be dragged, or drawn on.
    selects: bool = False  # A click here only selects, and another takes that back.


class SlipGuard:
    def __init__(self, width: int, fps: int, target_at: Callable[[int, int], Target]) -> None:
        self._reach, self._fps, self._target_at = width // _NEAR, fps, target_at
        self._frame = 0
        self._pointer: Point | None = None
        self._under_pointer: Target | None = None
        self._appeared: tuple[Point, float] | None = None  # where, and until when it is new
        self._clicked: tuple[Point, float] | None = None  # where, and until when a click is double
        self._typed: tuple[str, object, float] = ("", None, 0)  # a key, its screen, and until when
        self._dropped_buttons: set[bool] = set()  # True stands for the right button.

    def filter(self, events: list[Event]) -> Iterator[Event]:
        """One frame's events. The caller acts on each before it asks for the next."""
        self._frame += 1
        self._notice_change()
        for event in events:
            if isinstance(event, Move | Button):
                self._pointer = event.x, event.y
                self._under_pointer = self._target_at(event.x, event.y)
            if isinstance(event, Button) and self._is_double(event):
                self._clicked = None
                yield event._replace(double=True)
                self._dropped_buttons.add(False)
                self._notice_change()
            elif not self._is_slip(event):
                yield event
                self._notice_change()

    def _notice_change(self) -> None:
        """Notice what has changed under a pointer that has not moved."""
        if self._pointer is None:
            return
        target = self._target_at(*self._pointer)
        if target != self._under_pointer:
            seconds = NEW_ENDING if target.ending else NEW_SPOT
            self._appeared = self._pointer, self._frame_after(seconds)
        self._under_pointer = target

    def _is_double(self, press: Button) -> bool:
        point = press.x, press.y
        if not press.down or press.right or press.deliberate or not self._clicked:
            return False
        is_new = self._appeared and self._is_near(self._appeared, point)
        is_second = self._is_near(self._clicked, point) and not is_new
        return self._target_at(*point).doubles and is_second

    def _is_slip(self, event: Event) -> bool:
        if isinstance(event, Key):
            return event.down and self._is_second_key(event)
        if not isinstance(event, Button):
            return False
        if event.down:
            if not event.deliberate and self._is_stray_click((event.x, event.y)):
                self._dropped_buttons.add(event.right)
            else:
                self._dropped_buttons.discard(event.right)
                self._clicked = (event.x, event.y), self._frame_after(DOUBLE_PRESS)
        elif self._clicked and event.right not in self._dropped_buttons:
            self._clicked = (event.x, event.y), self._clicked[1]  # a drag ends elsewhere
        return event.right in self._dropped_buttons

    def _is_stray_click(self, point: Point) -> bool:
        target = self._target_at(*point)
        if self._appeared and self._is_near(self._appeared, point):
            if target.ending:  # An ending stays until the clicking has stopped.
                self._appeared = point, max(self._appeared[1], self._frame_after(DOUBLE_PRESS))
            return True
        return bool(self._clicked and not target.repeats and self._is_near(self._clicked, point))

    def _is_second_key(self, key: Key) -> bool:
        """A key that bounces is not meant for the screen that its first press opened."""
        name, was_on, until = self._typed
        screen = self._target_at(-1, -1).screen
        again = key.name == name and screen is not was_on and self._frame < until
        if again and not key.deliberate and name not in _NAVIGATION:
            return True
        self._typed = key.name, screen, self._frame_after(DOUBLE_PRESS)
        return False

    def _is_near(self, mark: tuple[Point, float], point: Point) -> bool:
        """Whether the mark is still fresh, and within reach of the point."""
        (x, y), until = mark
        return self._frame < until and max(abs(point[0] - x), abs(point[1] - y)) <= self._reach

    def _frame_after(self, seconds: float) -> float:
        return self._frame + seconds * self._fps
