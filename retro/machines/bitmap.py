"""Pictures as plain data, and the shape of a place on the screen."""

from typing import NamedTuple


class Bitmap(NamedTuple):
    """One colour register a pixel, in reading order. In a sprite, register 0 is transparent."""

    width: int
    height: int
    pixels: bytes

    def rows(self) -> list[bytes]:
        width, _, pixels = self
        return [pixels[start : start + width] for start in range(0, len(pixels), width)]


class Rect(NamedTuple):
    x: int
    y: int
    w: int
    h: int

    @property
    def right(self) -> int:
        return self.x + self.w

    @property
    def bottom(self) -> int:
        return self.y + self.h

    @property
    def centre(self) -> tuple[int, int]:
        return self.x + self.w // 2, self.y + self.h // 2

    def holds(self, x: int, y: int) -> bool:
        return self.x <= x < self.x + self.w and self.y <= y < self.y + self.h

    def grown(self, margin: int) -> "Rect":
        return Rect(self.x - margin, self.y - margin, self.w + 2 * margin, self.h + 2 * margin)
