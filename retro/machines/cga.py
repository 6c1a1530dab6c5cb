"""A CGA in 80x25 text mode: 4,000 bytes of memory. `cga_renderer` makes the picture."""

import codecs

from retro.machines.sound import Voice

COLUMNS, ROWS = 80, 25
CELL_WIDTH, CELL_HEIGHT = 8, 16  # 8x8 dots, each line shown twice
WIDTH, HEIGHT, FPS = COLUMNS * CELL_WIDTH, ROWS * CELL_HEIGHT, 60
ROW_BYTES = 2 * COLUMNS

NORMAL, BRIGHT, BLINK = 0x07, 0x0F, 0x80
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

Cell = tuple[int, int]  # column, row


def encode(text: str) -> bytes:
    """A character that the PC lacks becomes a question mark."""
    return codecs.charmap_encode(text, "replace", _ENCODING)[0]


class Cga:
    """A program writes `memory`, character then attribute."""

    width, height, fps = WIDTH, HEIGHT, FPS

    def __init__(self) -> None:
        self.memory = bytearray((ord(" "), NORMAL)) * (COLUMNS * ROWS)
        self.cursor: Cell | None = None
        self.focus: Cell | None = None  # where a terminal's own cursor should rest
        self.mouse: Cell | None = None
        self.frame = 0
        self.border = 0  # the overscan's colour
        self.phosphor: str | None = None  # a mono monitor, or with None the colour one
        self.voices: list[Voice] = []

    def text(self) -> list[str]:
        page = codecs.charmap_decode(self.memory[::2], "strict", CODE_PAGE)[0].replace("\0", " ")
        return [page[start : start + COLUMNS] for start in range(0, len(page), COLUMNS)]
