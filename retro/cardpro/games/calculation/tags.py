"""A pencil mark as a coloured tag. Dots count the foundation, so its only number is the step."""

from functools import cache

from retro.cardpro.graphics import SMALL, palette as c
from retro.machines.bitmap import Bitmap
from retro.play.school.marks import Mark

COLOURS = {"1": c.SKY, "2": c.LIME, "3": c.ORANGE, "4": c.LILAC}
WIDTH, WIDEST = 9, 12  # A fan shows so much of a covered card.
BELOW_INDEX = 17

_Dots = list[tuple[int, int]]
_PIPS = {
    "1": [(2, 2)],
    "2": [(0, 2), (3, 2)],
    "3": [(2, 0), (0, 3), (4, 3)],
    "4": [(0, 0), (3, 0), (0, 3), (3, 3)],
}
_NARROW_ONE = [(0, 1), *((1, y) for y in range(6))]  # With it, two digits fit a tag.


def _pips(foundation: str) -> _Dots:
    return [(x + dx, y + dy) for x, y in _PIPS[foundation] for dx in (0, 1) for dy in (0, 1)]


def _digit(digit: str) -> _Dots:
    if digit == "1":
        return _NARROW_ONE
    rows = SMALL.glyph(digit).rows()
    return [(x, y) for y, row in enumerate(rows) for x, pixel in enumerate(row) if pixel]


def _number(step: int, top: int) -> _Dots:
    dots: _Dots = []
    left = 0
    for digit in str(step):
        dots += [(left + x, top + y) for x, y in _digit(digit)]
        left = max(x for x, _ in dots) + 2
    return [(x + (WIDTH + 2 - left) // 2, y) for x, y in dots]


def _bitmap(width: int, height: int, paper: int, ink: int, dots: _Dots) -> Bitmap:
    pixels = bytearray([paper]) * (width * height)
    for x, y in dots:
        pixels[y * width + x] = ink
    return Bitmap(width, height, bytes(pixels))


@cache
def tag(mark: Mark, width: int = WIDTH, *, is_free: bool = True) -> Bitmap:
    paper, ink = (COLOURS[mark.foundation], c.BLACK) if is_free else (c.CHARCOAL, c.GREY)
    edges = [(x, y) for x in range(width) for y in (0, 16)]
    edges += [(0, y) for y in range(17)] if width > WIDTH else []
    pips = [(x + 2, y + 2) for x, y in _pips(mark.foundation)]
    face = [(x + (width - WIDTH + 1) // 2, y) for x, y in pips + _number(mark.step, 9)]
    return _bitmap(width, 17, paper, ink, edges + face)


@cache
def low_tag(mark: Mark) -> Bitmap:
    """Where height is short, the dots are smaller and stand in a row."""
    count = int(mark.foundation)
    dots = [(5 - count + 2 * dot, 1) for dot in range(count)]
    return _bitmap(WIDTH, 10, COLOURS[mark.foundation], c.BLACK, dots + _number(mark.step, 3))


@cache
def pips(foundation: str) -> Bitmap:
    """The dots alone, in the foundation's colour."""
    return _bitmap(6, 5, c.BACKDROP, COLOURS[foundation], _pips(foundation))
