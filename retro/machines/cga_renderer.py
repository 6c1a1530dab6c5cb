"""Makes the CGA's picture from its text memory. Only the rows that have changed are made again."""

from functools import cache

from retro.machines import cga
from retro.machines.bitmap import Bitmap
from retro.machines.cga import BLINK, CELL_WIDTH, ROW_BYTES, ROWS, WIDTH, Cga
from retro.machines.geometry import Signal
from retro.machines.images import Image
from retro.support import assets

CELL_LINES = 8
_CURSOR_LINES = (6, 7)
_MOUSE_MASK = 0x77  # as a DOS mouse driver inverts the cell under it
# What each attribute comes to in the two phases of the blink.
_LIT = bytes(attribute & ~BLINK for attribute in range(256))
_DARK = bytes((a >> 4 & 7) * 0x11 if a & BLINK else a for a in range(256))
_BACKGROUND = bytes(attribute >> 4 for attribute in range(256))
_CONTRAST = bytes(attribute >> 4 ^ attribute & 15 for attribute in range(256))
# For each dot of a glyph's line, from the left, whether it is lit.
_DOTS = [bytes(15 * (row >> 7 - dot & 1) for row in range(256)) for dot in range(CELL_WIDTH)]
_HEX_DIGITS = b"0123456789abcdef".ljust(256)


@cache
def _font() -> list[bytes]:
    """For each line of a cell, the dots of the 256 characters."""
    glyphs = assets.read_text("fonts/cp437-8x8.hex").split()
    rows = bytes.fromhex("".join(glyph.partition(":")[2] for glyph in glyphs))
    return [rows[line::CELL_LINES] for line in range(CELL_LINES)]


def _row_lines(cells: bytes, cursor: tuple[int, int] | None) -> list[bytes]:
    """The same dot of every cell and line is worked out at once, as one long number."""
    characters, attributes = cells[::2], cells[1::2] * CELL_LINES
    glyphs = b"".join([characters.translate(line) for line in _font()])
    background = int.from_bytes(attributes.translate(_BACKGROUND))
    contrast = int.from_bytes(attributes.translate(_CONTRAST))
    pixels = bytearray(WIDTH * CELL_LINES)
    for dot, lit in enumerate(_DOTS):
        colours = background ^ contrast & int.from_bytes(glyphs.translate(lit))
        pixels[dot::CELL_WIDTH] = colours.to_bytes(len(glyphs))
    lines = Bitmap(WIDTH, CELL_LINES, bytes(pixels)).rows()
    if cursor:
        x, bar = cursor[0] * CELL_WIDTH, bytes([cursor[1]]) * CELL_WIDTH
        for line in _CURSOR_LINES:
            lines[line] = lines[line][:x] + bar + lines[line][x + CELL_WIDTH :]
    return lines


class CgaRenderer:
    signal = Signal(WIDTH, cga.HEIGHT, ROWS * CELL_LINES)

    def __init__(self, machine: Cga) -> None:
        self._machine = machine
        self._lines = [bytes(WIDTH)] * (ROWS * CELL_LINES)
        self._source: object = None
        self._rows: list[object] = [None] * ROWS
        self._drawn: list[bytes] = [b""] * len(self._lines)

    @property
    def is_mono(self) -> bool:
        return self._machine.phosphor is not None

    def borders(self) -> bytes:
        return bytes([self._machine.border]) * self.signal.lines

    @property
    def palette(self) -> list[int]:
        if self._machine.phosphor is None:
            return list(cga.COLOURS)
        normal, bright = cga.PHOSPHORS[self._machine.phosphor]
        return [0, *[normal] * 7, 0, *[bright] * 7]

    def scanlines(self) -> list[bytes]:
        machine = self._machine
        dark = machine.frame // cga.BLINK_FRAMES % 2
        cursor = None if machine.frame // cga.CURSOR_FRAMES % 2 else machine.cursor
        source = (bytes(machine.memory), dark, cursor, machine.mouse)
        if source == self._source:
            return self._lines
        self._source, self._lines, page = source, list(self._lines), machine.memory[:]
        if machine.mouse:
            page[machine.mouse[1] * ROW_BYTES + 2 * machine.mouse[0] + 1] ^= _MOUSE_MASK
        page[1::2] = page[1::2].translate(_DARK if dark else _LIT)
        for row in range(ROWS):
            start, bar = row * ROW_BYTES, None
            if cursor and cursor[1] == row:
                bar = cursor[0], machine.memory[start + 2 * cursor[0] + 1] & 15
            wanted = bytes(page[start : start + ROW_BYTES]), bar
            if wanted != self._rows[row]:
                self._rows[row] = wanted
                self._lines[row * CELL_LINES : (row + 1) * CELL_LINES] = _row_lines(*wanted)
        return self._lines

    def draw_on(self, screen: Image) -> None:
        lines = self.scanlines()
        if lines is not self._drawn:
            for y, (line, drawn) in enumerate(zip(lines, self._drawn, strict=True)):
                if line != drawn:
                    screen.set(0, 2 * y, [line.translate(_HEX_DIGITS).decode()] * 2)
            self._drawn = lines
