"""An Amiga's PAL low-resolution display: 32 registers, a copper, a pointer and four voices."""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import NamedTuple

from retro.machines.bitmap import Bitmap
from retro.machines.geometry import Signal
from retro.machines.images import Image, Images
from retro.machines.sound import Voice

WIDTH, HEIGHT, FPS = 320, 256, 50
REGISTERS = 32
FADE_STEPS = 15

# A copper list: (line, register, colour) sets a register from that line down.
Copper = tuple[tuple[int, int, int], ...]


def gradient(register: int, top: int, lines: int, *colours: int) -> Copper:
    """Copper moves that blend through 12-bit colours, a line at a time."""
    moves: list[tuple[int, int, int]] = []
    for line in range(lines):
        along = line * (len(colours) - 1) / max(1, lines - 1)
        stop = min(int(along), len(colours) - 2)
        start, end = _channels(colours[stop]), _channels(colours[stop + 1])
        colour = _packed([round(a + (b - a) * (along - stop)) for a, b in zip(start, end)])  # noqa: B905
        if not moves or moves[-1][2] != colour:
            moves.append((top + line, register, colour))
    return tuple(moves)


def _channels(colour: int) -> tuple[int, int, int]:
    return colour >> 8, colour >> 4 & 15, colour & 15


def _packed(channels: Sequence[int]) -> int:
    return channels[0] << 8 | channels[1] << 4 | channels[2]


def true_colour(colour: int) -> int:
    """12 bits as 24."""
    red, green, blue = _channels(colour)
    return (red << 16 | green << 8 | blue) * 17


@lru_cache(maxsize=512)
def _faded(colour: int, floor: int, ceiling: int) -> int:
    return true_colour(_packed([min(max(0, c - floor), ceiling) for c in _channels(colour)]))


class _Band(NamedTuple):
    top: int
    lines: int
    slots: Mapping[int, int]  # the palette entries that registers change to at its top


@lru_cache(maxsize=64)
def _compiled(copper: Copper) -> tuple[list[_Band], list[int]]:
    """Pyxel has one palette a frame, so each colour that the copper sets gets its own entry."""
    colours: list[int] = []
    changes: dict[int, dict[int, int]] = {0: {}}
    for line, register, colour in copper:
        if colour not in colours:
            colours.append(colour)
        changes.setdefault(line, {})[register] = REGISTERS + colours.index(colour)
    tops = sorted(line for line in changes if 0 <= line < HEIGHT)
    bottoms = [*tops[1:], HEIGHT]
    return [_Band(t, b - t, changes[t]) for t, b in zip(tops, bottoms, strict=True)], colours


@lru_cache(maxsize=64)
def _borders(copper: Copper) -> bytes:
    borders, slot = bytearray(), 0
    for _, lines, slots in _compiled(copper)[0]:
        slot = slots.get(0, slot)
        borders += bytes([slot]) * lines
    return bytes(borders)


class Amiga:
    """A program draws register numbers on `screen`; compose() makes the picture from them."""

    width, height, fps = WIDTH, HEIGHT, FPS
    signal, is_mono = Signal(WIDTH, HEIGHT, HEIGHT), False

    def __init__(self, images: Images, registers: Sequence[int]) -> None:
        self.images = images
        self.registers = list(registers)
        self.copper: Copper = ()
        self.screen = images.new(WIDTH, HEIGHT)
        self.picture = images.new(WIDTH, HEIGHT)
        self.palette = [0] * REGISTERS
        self.voices: list[Voice] = []
        # An AMOS fade steps each channel towards its target, so dark colours arrive first:
        # fading out lowers every channel by `faded_out`, and fading in caps it at `faded_in`.
        self.faded_out, self.faded_in = 0, FADE_STEPS
        self._palette_source: object = None
        self._picture_source: object = None
        self._lines: list[bytes] = []  # These are read from the picture when they are asked for.

    def compose(
        self, pointer: Bitmap | None = None, x: int = 0, y: int = 0, redrawn: bool = True
    ) -> None:
        """`redrawn` says whether `screen` has been drawn on since the last call."""
        (bands, copper_colours), picture = _compiled(self.copper), self.picture
        if redrawn or (self.copper, pointer, x, y) != self._picture_source:
            self._picture_source, self._lines = (self.copper, pointer, x, y), []
            for top, lines, slots in bands:
                for register, slot in slots.items():
                    picture.pal(register, slot)
                picture.blt(0, top, self.screen, 0, top, WIDTH, lines)
            picture.pal()
            if pointer:
                picture.blt(x, y, self.images.sprite(pointer), 0, 0, *pointer[:2], 0)
        source = (self.registers + copper_colours, self.faded_out, self.faded_in)
        if source != self._palette_source:
            self._palette_source = source
            self.palette = [_faded(colour, *source[1:]) for colour in source[0]]

    def scanlines(self) -> list[bytes]:
        if not self._lines:
            self._lines = Bitmap(WIDTH, HEIGHT, self.images.pixels(self.picture)).rows()
        return self._lines

    def borders(self) -> bytes:
        """Register 0 shows there, with whatever the copper does to it."""
        return _borders(self.copper)

    def draw_on(self, screen: Image) -> None:
        screen.blt(0, 0, self.picture, 0, 0, WIDTH, HEIGHT)
