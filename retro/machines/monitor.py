"""The monitor between a machine and a screen. It draws only the lines that have changed."""

from itertools import pairwise
from math import gcd, sqrt

from retro.machines import beam
from retro.machines.beam import CORE, SURROUND, Beam
from retro.machines.bitmap import Bitmap
from retro.machines.geometry import CELL, TUBE, Size, lay_out
from retro.machines.program import Display, Program

_BLACK = bytes([SURROUND])
# A row of the screen: the pixels under the picture, their shade, and the overscan's width beside.
_Row = tuple[slice, int, int]


class Monitor:
    """Draws on a screen of a byte a pixel, which indexes `palette`."""

    def __init__(
        self, display: Display, screen: memoryview, size: Size, mode: str, even_pixels: bool = True
    ) -> None:
        self.layout = lay_out(display.signal, size, mode, even_pixels)
        self.palette: list[int] = []
        self.lines_drawn = 0  # by the latest refresh
        self._display, self._screen, self._width, self._mode = display, screen, size[0], mode
        self._beam = Beam()
        self._beam_for: object = None
        self._source: object = None
        self._borders = b""
        self._shown: list[object] = []
        self._colours: list[int] = []
        picture, lines = self.layout.picture, display.signal.lines
        self._shades = beam.rows_of(self.layout.pitch) if self.layout.pitch else [CORE]
        tops = [line * picture.h // lines for line in range(lines + 1)]
        rows = [self._row(y) for y in range(picture.y, picture.bottom)]
        self._line_rows = [rows[top:bottom] for top, bottom in pairwise(tops)]
        cell = picture.w * CELL // display.signal.width
        # The shortest repeating pattern: so many dots, and which of them each pixel shows.
        self._period, cell = CELL // gcd(cell, CELL), cell // gcd(cell, CELL)
        self._dots = [(2 * pixel + 1) * self._period // (2 * cell) for pixel in range(cell)]
        screen[:] = _BLACK * len(screen)

    def _row(self, y: int) -> _Row:
        picture, (across, down) = self.layout.picture, self.layout.border
        start, shade = y * self._width + picture.x, (y - picture.y) % len(self._shades)
        # The overscan has round corners. With no room above the picture, they cut its sides.
        radius = max(down, 2 * across // 5)
        if (into := radius - min(y - picture.y, picture.bottom - 1 - y) - down - 0.5) > 0:
            across -= round(min(across, 2 * radius) * (1 - sqrt(1 - (into / radius) ** 2)))
        return slice(start, start + picture.w), self._shades[shade], across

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
        wanted: list[object] = list(zip(codes, looks, strict=True))
        changed = [y for y, line in enumerate(wanted) if line != self._shown[y]]
        self._shown, self.lines_drawn = wanted, len(changed)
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
        self._beam = beam.ColourBeam(few_colours=colours <= 16) if shaded else Beam()
        if glows:
            self._beam = beam.MonoBeam(has_lines, afterglow)
        self._beam_for, self._colours = source, []
        self._source, self._borders = None, b""
        self._shown = [None] * self._display.signal.lines

    def _draw_lines(self, changed: list[int], codes: list[bytes], look: int) -> None:
        """Widen and shade the lines together, since long operations cost less than short ones."""
        width, tables, screen = self.layout.picture.w, self._beam.tables(look), self._screen
        wide = self._widened(bytearray().join([codes[y] for y in changed]))
        shaded = {t: memoryview(wide.translate(t)) for t in {tables[s] for s in self._shades}}
        shades = [shaded.get(table, shaded[tables[CORE]]) for table in tables]
        for start, line in zip(range(0, len(wide), width), changed, strict=True):
            dots = slice(start, start + width)
            for pixels, shade, _ in self._line_rows[line]:
                screen[pixels] = shades[shade][dots]

    def _widened(self, dots: bytearray) -> bytearray:
        cell, period = len(self._dots), self._period
        columns = [dots[dot::period] for dot in range(period)] if period > 1 else [dots]
        wide = bytearray(len(dots) // period * cell)
        for pixel, dot in enumerate(self._dots):
            wide[pixel::cell] = columns[dot]
        return wide

    def _draw_overscan(self, borders: bytes) -> None:
        """Draw the border above, below, and beside each line where it has changed."""
        picture, screen, tables = self.layout.picture, self._screen, self._beam.tables(0)
        for line, border in enumerate(borders):
            if self._borders and self._borders[line] == border:
                continue
            code = self._beam.border(border)
            for pixels, shade, reach in self._line_rows[line]:
                side = tables[shade][code : code + 1] * reach
                screen[pixels.start - reach : pixels.start] = side
                screen[pixels.stop : pixels.stop + reach] = side
        for away in range(self.layout.border[1]):
            for y, line in ((picture.y - 1 - away, 0), (picture.bottom + away, -1)):
                (pixels, shade, reach), code = self._row(y), self._beam.border(borders[line])
                band = tables[shade][code : code + 1] * (picture.w + 2 * reach)
                screen[pixels.start - reach : pixels.stop + reach] = band


def photo(program: Program, size: Size, mode: str) -> tuple[Bitmap, list[int]]:
    """What a screen of this size would show, and its palette."""
    screen = bytearray(size[0] * size[1])
    program.draw()
    monitor = Monitor(program.display, memoryview(screen), size, mode)
    monitor.refresh()
    return Bitmap(*size, bytes(screen)), monitor.palette
