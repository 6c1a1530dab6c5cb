"""News that belongs to no screen, such as a full disk: shown at the top, one at a time."""

from retro.calc.page import Page, wrapped
from retro.hardware.bitmap import Rect
from retro.hardware.cga import COLUMNS, FPS

_FRAMES_SHOWN = 8 * FPS
_MOST_LINES = 6


class Notices:
    def __init__(self) -> None:
        self._waiting: list[str] = []
        self._frames = 0

    def add(self, text: str) -> None:
        if text.strip() and text not in self._waiting:
            self._waiting.append(text)

    def dismiss(self) -> None:
        del self._waiting[:1]
        self._frames = 0

    def tick(self) -> bool:
        """Whether a notice has just run out."""
        self._frames += bool(self._waiting)
        expired = self._frames >= _FRAMES_SHOWN
        if expired:
            self.dismiss()
        return expired

    def paint(self, page: Page) -> None:
        if self._waiting:
            lines = wrapped(self._waiting[0], COLUMNS - 4)[:_MOST_LINES]
            for y, line in enumerate(lines):
                page.write(0, y, f" {' ' if y else '‼'} {line}".ljust(COLUMNS), "notice")
            page.spot("notice", Rect(0, 0, COLUMNS, len(lines)))
