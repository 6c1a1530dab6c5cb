"""A CGA in 80x25 text mode: 4,000 bytes of memory, and the picture that they make."""

import codecs
from functools import cache
from itertools import groupby

from retro import assets
from retro.hardware import host
from retro.hardware.bitmap import Bitmap
from retro.hardware.program import Image
from retro.hardware.sound import Voice

COLUMNS, ROWS = 80, 25
CELL_WIDTH, CELL_HEIGHT = 8, 16  # 8x8 dots, each line shown twice
WIDTH, HEIGHT, FPS = COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT, 60
ROW_BYTES = 2 * COLUMNS

NORMAL, BRIGHT, REVERSE, BLINK = 0x07, 0x0F, 0x70, 0x80
BLINK_FRAMES, CURSOR_FRAMES = 16, 8
KEY_DELAY, KEY_PERIOD = 30, 6  # frames: 500 ms, then every 100 ms

COLOURS = (
    *(0x000000, 0x0000AA, 0x00AA00, 0x00AAAA, 0xAA0000, 0xAA00AA, 0xAA5500, 0xAAAAAA),
    *(0x555555, 0x5555FF, 0x55FF55, 0x55FFFF, 0xFF5555, 0xFF55FF, 0xFFFF55, 0xFFFFFF),
)
PHOSPHORS = {  # normal and bright
    "white": (0xAAAAAA, 0xFFFFFF),
    "green": (0x08C62D, 0x35FF5D),
    "amber": (0xEF7900, 0xFFE335),
}

# Python's codec has control codes where the PC has pictures.
CODE_PAGE = (
    "\0☺☻♥♦♣♠•◘○◙♂♀♪♫☼►◄↕‼¶§▬↨↑↓→←∟↔▲▼"
    + bytes(range(32, 127)).decode()
    + "⌂"
    + bytes(range(128, 256)).decode("cp437")
)
_ENCODING = codecs.charmap_build(CODE_PAGE)

# What each attribute comes to in the two phases of the blink.
_LIT = bytes(attribute & ~BLINK for attribute in range(256))
_DARK = bytes((a >> 4 & 7) * 0x11 if a & BLINK else a for a in range(256))
_MOUSE_MASK = 0x77  # as a DOS mouse driver inverts the cell under it
_CURSOR_TOP, _CURSOR_HEIGHT = 12, 4  # lines 6 and 7

Cell = tuple[int, int]  # column, row


def encode(text: str) -> bytes:
    """A character that the PC lacks becomes a question mark."""
    return codecs.charmap_encode(text, "replace", _ENCODING)[0]


@cache
def _font() -> Image:
    """The 256 characters, one under another, in colours 0 and 1."""
    lines = assets.read_text("fonts/cp437-8x8.hex").split()
    rows = bytes.fromhex("".join(line.partition(":")[2] for line in lines))
    dots = {row: bytes(row >> 7 - x & 1 for x in range(8)) * 2 for row in set(rows)}
    pixels = b"".join(map(dots.__getitem__, rows))
    return host.image_of(Bitmap(CELL_WIDTH, 256 * CELL_HEIGHT, pixels))


@cache
def _strip(character: int) -> Image:
    """A whole row of one character, so that a rule or a shaded area takes one call."""
    strip = host.new_image(WIDTH, CELL_HEIGHT)
    for x in range(0, WIDTH, CELL_WIDTH):
        strip.blt(x, 0, _font(), 0, character * CELL_HEIGHT, CELL_WIDTH, CELL_HEIGHT)
    return strip


class Cga:
    """A program writes `memory`, character then attribute; display() makes the picture."""

    width, height, fps = WIDTH, HEIGHT, FPS

    def __init__(self) -> None:
        self.memory = bytearray((ord(" "), NORMAL)) * (COLUMNS * ROWS)
        self.cursor: Cell | None = None
        self.mouse: Cell | None = None
        self.frame = 0
        self.picture = host.new_image(WIDTH, HEIGHT)
        self.palette = list(COLOURS)
        self.voices: list[Voice] = []
        self._shown = bytearray(len(self.memory))  # black on black, as the picture starts
        self._source: object = None

    def connect(self, phosphor: str | None) -> None:
        """Plug in a mono monitor, or with None the colour one."""
        if phosphor is None:
            self.palette = list(COLOURS)
        else:
            normal, bright = PHOSPHORS[phosphor]
            self.palette = [0, *[normal] * 7, 0, *[bright] * 7]

    def text(self) -> list[str]:
        page = codecs.charmap_decode(self.memory[::2], "strict", CODE_PAGE)[0].replace("\0", " ")
        return [page[start : start + COLUMNS] for start in range(0, len(page), COLUMNS)]

    def display(self) -> None:
        dark = self.frame // BLINK_FRAMES % 2
        cursor = None if self.frame // CURSOR_FRAMES % 2 else self.cursor
        source = (bytes(self.memory), dark, cursor, self.mouse)
        if source == self._source:
            return
        self._source = source
        page = self.memory[:]
        if self.mouse:
            page[_attribute_at(self.mouse)] ^= _MOUSE_MASK
        page[1::2] = page[1::2].translate(_DARK if dark else _LIT)
        for row in range(ROWS):
            span = slice(row * ROW_BYTES, (row + 1) * ROW_BYTES)
            if page[span] != self._shown[span]:
                self._draw_row(row, page[span], self._shown[span])
        self.picture.pal()
        self._shown = page
        if cursor:
            self._draw_cursor(cursor)

    def _draw_row(self, row: int, new: bytearray, old: bytearray) -> None:
        """Draw the cells that differ, each run of equal ones at a stroke."""
        picture, font = self.picture, _font()
        pairs = zip(memoryview(new).cast("H"), memoryview(old).cast("H"), strict=True)
        changes = [cell if cell != was else None for cell, was in pairs]
        column, y, colours = 0, row * CELL_HEIGHT, None
        for cell, run in groupby(changes):
            length = len(list(run))
            if cell is not None:
                character, attribute = new[2 * column], new[2 * column + 1]
                if attribute != colours:
                    colours = attribute
                    picture.pal(0, attribute >> 4)
                    picture.pal(1, attribute & 15)
                x, width = column * CELL_WIDTH, length * CELL_WIDTH
                if character == ord(" "):
                    picture.rect(x, y, width, CELL_HEIGHT, 0)
                elif length == 1:
                    picture.blt(x, y, font, 0, character * CELL_HEIGHT, width, CELL_HEIGHT)
                else:
                    picture.blt(x, y, _strip(character), 0, 0, width, CELL_HEIGHT)
            column += length

    def _draw_cursor(self, cell: Cell) -> None:
        x, y = cell[0] * CELL_WIDTH, cell[1] * CELL_HEIGHT + _CURSOR_TOP
        self.picture.rect(x, y, CELL_WIDTH, _CURSOR_HEIGHT, self.memory[_attribute_at(cell)] & 15)
        self._shown[_attribute_at(cell)] |= BLINK  # equal to nothing shown, so it is redrawn


def _attribute_at(cell: Cell) -> int:
    return cell[1] * ROW_BYTES + 2 * cell[0] + 1
