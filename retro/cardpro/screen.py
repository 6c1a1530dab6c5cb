"""What every screen of Card Pro has in common."""

from abc import ABC, abstractmethod
from collections.abc import Generator
from typing import TYPE_CHECKING

from retro.cardpro import palette as c
from retro.cardpro.pen import WHOLE_SCREEN, Pen
from retro.cardpro.spots import Spot, draw_button
from retro.hardware.bitmap import Rect

if TYPE_CHECKING:
    from retro.cardpro.program import CardPro

# Something that takes time, written as straight code that yields once a frame.
Flow = Generator[None, None, None]


def pause(frames: int) -> Flow:
    for _ in range(frames):
        yield


class Screen(ABC):
    covers_all = True  # False for a requester, which stands in front of the screen below

    def __init__(self, app: "CardPro") -> None:
        self.app = app
        self.store = app.store

    def offer(self) -> list[Spot]:
        """The screen's spots, including buttons that are ghosted just now."""
        return []

    def usable(self) -> list[Spot]:
        return [] if self.refusing else [spot for spot in self.offer() if spot.enabled]

    @property
    def refusing(self) -> bool:
        """Whether clicks and keys, apart from Esc, are dropped."""
        return False

    @property
    def ghosted(self) -> bool:
        """Whether the buttons are drawn as out of use."""
        return self.refusing

    @property
    def default(self) -> str | None:
        """The spot that Return uses, and where the keyboard's focus starts."""
        return None

    @property
    def pointer(self) -> str | None:
        """The pointer's picture, or None to hide it."""
        return "arrow"

    def step(self) -> None:
        """Run one frame, while this screen is in front."""

    @abstractmethod
    def draw(self, pen: Pen) -> None: ...

    def draw_buttons(self, pen: Pen) -> None:
        cursor, in_front = self.app.cursor, self.app.screen is self
        live = not self.ghosted
        for spot in self.offer():
            if spot.label is not None:
                usable = live and spot.enabled
                pointed = usable and in_front and cursor.points_at(spot)
                draw_button(pen, spot, usable, pointed, pointed and cursor.held == spot.name)

    def back(self) -> None:
        """Esc: go back one step."""
        self.app.pop()

    def leave(self) -> None:
        """The screen is going away, or the window is closing: keep what must be kept."""

    # Raw input, offered before the spots. True means that the screen has used it.

    def key(self, name: str, repeated: bool) -> bool:
        return False

    def press(self, x: int, y: int, right: bool) -> bool:
        return False

    def pointer_moved(self, x: int, y: int) -> None:
        pass

    def release(self, x: int, y: int, right: bool) -> None:
        pass

    def shortcut(self) -> None:
        """The right button, or the gamepad's X. A button on screen must do the same."""

    def file_dropped(self, path: str) -> None:
        self.app.notify("To use a picture as a card back, drop it on the paint program.")


def draw_wallpaper(pen: Pen, heading: str = "") -> None:
    """The background of every screen that is not a table."""
    pen.gradient(c.BACKDROP, 0, 256, 0x002, 0x125, 0x227, 0x326, 0x314)
    pen.weave(WHOLE_SCREEN, "wallpaper")
    if heading:
        pen.heading(heading, 160, 7)
        pen.fill(Rect(8, 26, 304, 1), c.BRONZE)
        pen.fill(Rect(9, 27, 304, 1), c.BLACK)
