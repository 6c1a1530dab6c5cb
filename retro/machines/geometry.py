"""Where a monitor puts a machine's picture on a screen of any size."""

from typing import NamedTuple

from retro.machines.bitmap import Rect

TUBE, SHARP, FLAT = MODES = ("tube", "sharp", "flat")
CELL = 8  # a picture is widened this many dots at a time, so every character is widened alike
_NARROWEST, _WIDEST, _TRUE_SHAPE = 1.25, 1.4, 4 / 3
_LEAST_PITCH = 3  # rows to a line; with fewer, the gaps would dim the picture
_NEARLY = 0.85
_LEAST_FILL = 0.75  # Even lines are given up if they shrink the picture below this share.
_BORDER = 0.05  # of the picture's width or height

Size = tuple[int, int]


class Signal(NamedTuple):
    """The shape of what a machine sends."""

    width: int
    height: int  # as the programs count it
    lines: int  # the CGA's are half its height


class Layout(NamedTuple):
    picture: Rect
    pitch: int = 0  # rows to a scan line, or 0 where none are drawn
    border: Size = (0, 0)  # the overscan, at each side and at the top and bottom

    def to_machine(self, signal: Signal, x: float, y: float) -> tuple[int, int]:
        left, top, width, height = self.picture
        return int((x - left) * signal.width // width), int((y - top) * signal.height // height)


def next_mode(mode: str) -> str:
    return MODES[(MODES.index(mode) + 1) % len(MODES)]


def checked_mode(value: object) -> str:
    if value not in MODES:
        raise ValueError(f"monitor must be {TUBE}, {SHARP} or {FLAT}")
    return str(value)


def lay_out(signal: Signal, screen: Size, mode: str, even_pixels: bool = True) -> Layout:
    """Scan lines are left out unless they can be a whole number of the screen's pixels apart."""
    size, pitch = None, 0
    if mode != FLAT:
        size, even = _largest(signal, screen), _largest_even(signal, screen)
        is_upright = screen[1] > screen[0]  # Such a screen has no width to spare.
        fills = size and even and (even[0] >= size[0] or not is_upright)
        if size and even and fills and even[1] >= _LEAST_FILL * size[1]:
            size, pitch = even, even[1] // signal.lines
    width, height = size or _flat(signal, screen)
    picture = Rect((screen[0] - width) // 2, (screen[1] - height) // 2, width, height)
    if mode != TUBE or not size:
        return Layout(picture)
    if not pitch and height >= _NEARLY * _LEAST_PITCH * signal.lines:
        pitch = _LEAST_PITCH  # a few gaps fewer than there are lines, but evenly spaced
    pitch = pitch if pitch >= _LEAST_PITCH and even_pixels else 0
    above = min(picture.y, round(_BORDER * height))
    border = min(picture.x, round(_BORDER * width)), above - above % (pitch or 1)
    return Layout(picture, pitch, border)


def window_size(signal: Signal, room: Size, mode: str) -> Size:
    """The window to open in this much room."""
    even = None if mode == FLAT else _largest_even(signal, room)
    if even is None:
        scale = max(1, min(room[0] // signal.width, room[1] // signal.height))
        return scale * signal.width, scale * signal.height
    across, down = lay_out(signal, room, TUBE).border
    return min(room[0], even[0] + 2 * across), min(room[1], even[1] + 2 * down)


def _flat(signal: Signal, screen: Size) -> Size:
    cell = min(CELL * screen[0] // signal.width, CELL * screen[1] // signal.height)
    cell = max(CELL, cell)
    return signal.width * cell // CELL, signal.height * cell // CELL


def _width_for(signal: Signal, height: int, room: int) -> int | None:
    """A true shape: with all its dots alike if that can be, or else with the shortest pattern."""
    cells = signal.width // CELL
    fitting = [
        cell
        for cell in range(CELL, room // cells + 1)
        if _NARROWEST <= cell * cells / height <= _WIDEST
    ]

    def flaw(cell: int) -> tuple[bool, bool, float]:
        return cell % CELL > 0, cell % (CELL // 2) > 0, abs(cell * cells / height - _TRUE_SHAPE)

    return cells * min(fitting, key=flaw) if fitting else None


def _first_fit(signal: Signal, screen: Size, heights: range) -> Size | None:
    for height in heights:
        if width := _width_for(signal, height, screen[0]):
            return width, height
    return None


def _largest_even(signal: Signal, screen: Size) -> Size | None:
    tallest = screen[1] - screen[1] % signal.lines
    return _first_fit(signal, screen, range(tallest, signal.height - 1, -signal.lines))


def _largest(signal: Signal, screen: Size) -> Size | None:
    tallest = min(screen[1], int(screen[0] / _NARROWEST))
    return _first_fit(signal, screen, range(tallest, signal.height - 1, -1))
