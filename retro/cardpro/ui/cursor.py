"""The pointer's position, and the keyboard's focus. Whichever moved last is in use."""

from retro.cardpro.graphics import Rect
from retro.cardpro.ui.spots import Spot
from retro.machines.amiga import HEIGHT, WIDTH

_FAST_DRAG = 48  # pixels that a pointer may travel in the frame of its press


class Cursor:
    def __init__(self) -> None:
        self.x, self.y = WIDTH - 24, HEIGHT - 60
        self.by_keys = self.by_touch = False
        self.held: str | None = None  # the button that the mouse is pressing
        self.focus: Rect | None = None  # a place, not a name: cards come and go beneath it
        self._frame_began_at = self.x, self.y
        self.offered_default: str | None = None

    def begin_frame(self) -> None:
        self._frame_began_at = self.x, self.y

    def reset(self) -> None:
        self.held = self.focus = self.offered_default = None

    def points_at(self, spot: Spot) -> bool:
        return spot.rect == self.focus if self.by_keys else spot.rect.holds(self.x, self.y)

    def just_left(self) -> tuple[int, int] | None:
        """Where a fast drag really began: Pyxel reports its press at the point moved to."""
        x, y = self._frame_began_at
        return (x, y) if 0 < abs(self.x - x) + abs(self.y - y) <= _FAST_DRAG else None
