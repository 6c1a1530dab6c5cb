"""The monitor between a machine and a screen. It draws only the lines that have changed."""

from itertools import pairwise
from math import gcd, sqrt

from retro.machines import beam
from retro.machines.beam import CORE, SURROUND, Beam
from retro.machines.bitmap import Bitmap
from retro.machines.geometry import CELL, TUBE, Size, lay_out
from retro.machines.program import Display, Program

_BLACK = bytes([SURROUND])


class Monitor:
    """Draws on a screen of a byte a pixel, which indexes `palette`."""

    def __init__(
        self, display: Display, screen: memoryview, size: Size, mode: str, even_pixels: bool = True
    ) -> None:
        self.layout = lay_out(display.signal, size, mode, even_pixels)
        self.palette: list[int] = []
        self.lines_drawn = 0  # by the latest refresh
        self._display, self._screen, self._width, self._mode = display, screen, size[0], mode
        self._beam: Beam = beam.PlainBeam()
        self._beam_for: object = None
        self._source: object = None
        self._borders = b""
        self._shown: list[object] = []
        self._colours: list[int] = []
        picture, lines = self.layout.picture, display.signal.lines
        self._rows = beam.rows_of(self.layout.pitch) if self.layout.pitch else [CORE]
        tops = [picture.y + line * picture.h // lines for line in range(lines + 1)]
        self._line_rows = [range(top, bottom) for top, bottom in pairwise(tops)]
        cell = picture.w * CELL // display.signal.width
        # The shortest repeating pattern: so many dots, and which of them each pixel shows.
        self._period, cell = CELL // gcd(cell, CELL), cell // gcd(cell, CELL)
        self._dots = [(2 * pixel + 1) * self._period // (2 * cell) for pixel in range(cell)]
        screen[:] = _BLACK * len(screen)

    def refresh(self, afterglow: bool = False) -> None:
        display, colours = self._display, self._display.palette
        self._choose_beam(display.is_mono, len(colours), afterglow)
        if colours != self._colours:
            self._colours, self.palette = list(colours), self._beam.palette(colours)
        codes, borders = self._beam.codes(display.scanlines()), display.borders()
        self.lines_drawn = 0
        if (codes, borders) == self._source and not self._beam.is_fading():
            return
        self._source = codes, borders
        looks = self._beam.looks(len(codes))
        wanted = list(zip(codes, looks, strict=True))
        changed = [y for y, line in enumerate(wanted) if line != self._shown[y]]
        self._shown, self.lines_drawn = list(wanted), len(changed)
        for look in {looks[y] for y in changed}:
            self._draw_lines([y for y in changed if looks[y] == look], codes, look)
        if borders != self._borders:
            self._draw_overscan(borders)
            self._borders = borders

    def _choose_beam(self, mono: bool, colours: int, afterglow: bool) -> None:
        glows, has_lines = mono and self._mode == TUBE, bool(self.layout.pitch)
        shaded = has_lines and colours <= beam.MAX_COLOURS
        if (source := (glows, shaded, afterglow)) == self._beam_for:
            return
        self._beam = beam.ColourBeam(colours <= 16) if shaded else beam.PlainBeam()
        if glows:
            self._beam = beam.MonoBeam(has_lines, afterglow)
        self._beam_for, self._colours = source, []
        self._source, self._borders = None, b""
        self._shown = [None] * self._display.signal.lines

    def _draw_lines(self, changed: list[int], codes: list[bytes], look: int) -> None:
        """All at once, as a few long operations cost far less than many short ones."""
        (left, _, width, _), tables = self.layout.picture, self._beam.tables(look)
        wide = self._widened(bytearray().join([codes[y] for y in changed]))
        shaded = {t: memoryview(wide.translate(t)) for t in {tables[row] for row in self._rows}}
        shades = [shaded[tables[row]] for row in self._rows]
        screen, stride, top = self._screen, self._width, self.layout.picture.y
        for start, line in zip(range(0, len(wide), width), changed, strict=True):
            end = start + width
            for y in self._line_rows[line]:
                at = y * stride + left
                screen[at : at + width] = shades[(y - top) % len(shades)][start:end]

    def _widened(self, dots: bytearray) -> bytearray:
        cell, period = len(self._dots), self._period
        columns = [dots[dot::period] for dot in range(period)] if period > 1 else [dots]
        wide = bytearray(len(dots) // period * cell)
        for pixel, dot in enumerate(self._dots):
            wide[pixel::cell] = columns[dot]
        return wide

    def _draw_overscan(self, borders: bytes) -> None:
        """Beside each line whose border has changed, and above and below, with round corners."""
        picture, (across, down) = self.layout.picture, self.layout.border
        changed = [y for y, now in enumerate(borders) if self._borders[y : y + 1] != bytes([now])]
        for line in changed if across else ():
            for y in self._line_rows[line]:
                side = self._side(borders[line], y, across - self._corner_cut(y))
                at = y * self._width + picture.x
                self._screen[at - len(side) : at] = side
                self._screen[at + picture.w : at + picture.w + len(side)] = side
        for away in range(down):
            for y, border in (
                (picture.y - 1 - away, borders[0]),
                (picture.bottom + away, borders[-1]),
            ):
                beyond = across - self._corner_cut(y)
                at, width = y * self._width + picture.x - beyond, picture.w + 2 * beyond
                self._screen[at : at + width] = self._side(border, y, width)

    def _corner_cut(self, y: int) -> int:
        """How much of a row the round corners take. With no room above, they cut the sides."""
        picture, (across, down) = self.layout.picture, self.layout.border
        radius = max(down, 2 * across // 5)
        into = radius - min(y - picture.y, picture.bottom - 1 - y) - down - 0.5
        if into <= 0:
            return 0
        return round(min(across, 2 * radius) * (1 - sqrt(1 - (into / radius) ** 2)))

    def _side(self, border: int, y: int, width: int) -> bytes:
        row = self._rows[(y - self.layout.picture.y) % len(self._rows)]
        return bytes([self._beam.tables(0)[row][self._beam.border(border)]]) * width


def photo(program: Program, size: Size, mode: str) -> tuple[Bitmap, list[int]]:
    """What a screen of this size would show, and its palette."""
    screen = bytearray(size[0] * size[1])
    program.draw()
    monitor = Monitor(program.display, memoryview(screen), size, mode)
    monitor.refresh()
    return Bitmap(*size, bytes(screen)), monitor.palette
