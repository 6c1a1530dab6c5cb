"""Writes text, frames and buttons into the CGA's memory, and notes what can be clicked."""

import re
import textwrap
from functools import cache, lru_cache

from retro.machines import cga
from retro.machines.bitmap import Rect
from retro.machines.cga import CELL_HEIGHT, CELL_WIDTH, COLUMNS, ROW_BYTES, ROWS, Cga
from retro.support import assets

SINGLE, DOUBLE = "┌─┐│└┘", "╔═╗║╚╝"
SCREEN = Rect(0, 0, COLUMNS, ROWS)
BAR_ROW = ROWS - 1
ABOVE_BAR = Rect(0, 0, COLUMNS, BAR_ROW - 1)  # It ends above the margin of the bar's spots.
BAR_COPY = "bar-"  # begins the name of a key-bar spot that repeats a button

_MAX_NOTICE_LINES = 6
_MARKED = re.compile(r"(\*.+?\*|\[.+?\]|\{.+?\})")
_MARKS = {"*": ".bright", "[": ".key", "{": ".head"}

BarItem = tuple[str, str, str]  # the key, its label, and the command; "" if a click does nothing


def lines_of(name: str) -> list[str]:
    """A resource's lines, less its comments."""
    lines = assets.read_text(f"calc/{name}.txt").splitlines()
    return [line for line in lines if not line.startswith("#")]


@cache
def _styles(mono: bool) -> dict[str, int]:
    rows = [line.split() for line in lines_of("colours") if line]
    return {name: int(attributes[mono], 16) for name, *attributes in rows}


@lru_cache(maxsize=1024)
def _cells(text: str, attribute: int) -> bytes:
    cells = bytearray((0, attribute)) * len(text)
    cells[::2] = cga.encode(text)
    return bytes(cells)


def length(marked: str) -> int:
    return len(marked) - 2 * len(_MARKED.findall(marked))


def unmarked(marked: str) -> str:
    return _MARKED.sub(lambda found: found[0][1:-1], marked)


def wrapped(text: str, width: int) -> list[str]:
    return textwrap.wrap(" ".join(text.split()), width, break_on_hyphens=False)


class Page:
    """Places are in cells, except spots, which are in pixels."""

    def __init__(self, machine: Cga, mono: bool, flashing: bool, as_manual: bool) -> None:
        self.as_manual = as_manual  # what the manual lacks is hidden
        self.mono = mono
        self.flashing = flashing
        self.styles = _styles(mono)
        self.spots: dict[str, Rect] = {}
        self.buttons: list[str] = []  # the spots that the focus can visit
        self.labels: dict[str, tuple[str, bool]] = {}  # of buttons, with whether each is on
        self.title = ""
        self.lines: list[str] = []  # of prose, which are told as they are written
        self.focus: str | None = None
        self.cursor: cga.Cell | None = None
        self.current: cga.Cell | None = None  # the current card, or the button in focus
        self.in_front = True  # The screen that is painting has no box over it.
        self.dragged: tuple[str, cga.Cell] | None = None  # a spot, and where it is held
        self._memory = machine.memory

    def begin(self, focus: str | None, in_front: bool) -> None:
        """Only the screen that is painted last can be used, or is told in words."""
        self.spots, self.buttons, self.labels, self.lines = {}, [], {}, []
        self.focus, self.in_front = focus, in_front

    def put(self, x: int, y: int, text: str, attribute: int) -> None:
        """Whatever falls off the screen is dropped."""
        if x < 0 or x + len(text) > COLUMNS:
            x, text = max(0, x), text[max(0, -x) : max(0, COLUMNS - x)]
        if text and 0 <= y < ROWS:
            start = y * ROW_BYTES + 2 * x
            self._memory[start : start + 2 * len(text)] = _cells(text, attribute)

    def write(self, x: int, y: int, text: str, style: str, blink: bool = False) -> None:
        self.put(x, y, text, self.styles[style] | (cga.BLINK if blink and self.flashing else 0))

    def say(self, x: int, y: int, marked: str, style: str) -> None:
        """Text in which *stars*, [brackets] and {braces} pick out words."""
        for index, part in enumerate(_MARKED.split(marked)):
            text, mark = (part[1:-1], _MARKS[part[0]]) if index % 2 else (part, "")
            self.put(x, y, text, self.styles[style + mark])
            x += len(text)

    def centre(self, y: int, marked: str, style: str, within: Rect = SCREEN) -> None:
        self.say(within.x + (within.w - length(marked)) // 2, y, marked, style)

    def prose(self, y: int, lines: list[str]) -> None:
        """Centred lines in a box, which a screen reader is told too."""
        self.lines += lines
        for down, line in enumerate(lines):
            self.centre(y + down, line, "box")

    def fill(self, area: Rect, style: str, character: str = " ") -> None:
        for y in range(area.y, area.bottom):
            self.put(area.x, y, character * area.w, self.styles[style])

    def frame(self, area: Rect, style: str, lines: str = SINGLE) -> None:
        """A box, emptied."""
        top_left, across, top_right, side, bottom_left, bottom_right = list(lines)
        x, inside = area.x, area.w - 2
        self.write(x, area.y, top_left + across * inside + top_right, style)
        for y in range(area.y + 1, area.bottom - 1):
            self.write(x, y, side + " " * inside + side, style)
        self.write(x, area.bottom - 1, bottom_left + across * inside + bottom_right, style)

    def panel(self, area: Rect, title: str, style: str) -> None:
        """A double frame with a margin, which casts a shadow on what is behind it."""
        outer = Rect(area.x - 1, area.y, area.w + 2, area.h)
        self._darken(Rect(outer.x + 2, outer.y + 1, outer.w, outer.h))
        self.fill(outer, style)
        self.frame(area, f"{style}.frame", DOUBLE)
        self.title = title
        if title:
            self.centre(area.y, f"[ {title} ]", style, area)

    def rule(self, area: Rect, y: int, style: str, title: str = "") -> None:
        """A line across a panel."""
        self.write(area.x, y, "╟" + "─" * (area.w - 2) + "╢", f"{style}.frame")
        if title:
            self.centre(y, f" {title} ", style, area)

    def _darken(self, area: Rect) -> None:
        if self.mono:  # there is no dim attribute
            self.fill(area, "shadow")
            return
        width = min(area.right, COLUMNS) - area.x
        for y in range(area.y, min(area.bottom, ROWS)):
            start = y * ROW_BYTES + 2 * area.x + 1
            self._memory[start : start + 2 * width : 2] = bytes((self.styles["shadow"],)) * width

    def background(self, x: int, y: int) -> int:
        return self._memory[y * ROW_BYTES + 2 * x + 1] >> 4 & 7

    def shadow(self, area: Rect, below: bool = True) -> None:
        """The slim shadow of a card or a button, on a plain ground."""
        if self.mono:
            return
        ground = self.background(area.right, area.y) << 4
        for y in range(area.y, area.bottom):
            self.put(area.right, y, "▄" if y == area.y else "█", ground)
        if below:
            self.put(area.x + 1, area.bottom, "▀" * area.w, ground)

    def spot(self, name: str, area: Rect, above: int = 0, below: int = 0) -> None:
        """The margins, in pixels, make room for a finger."""
        x, y = area.x * CELL_WIDTH, area.y * CELL_HEIGHT - above
        self.spots[name] = Rect(x, y, area.w * CELL_WIDTH, area.h * CELL_HEIGHT + above + below)

    def button(self, x: int, y: int, width: int, marked: str, name: str, on: bool = True) -> None:
        area = Rect(x, y, width, 1)
        style = "focus" if name == self.focus else "button"
        self.shadow(area)
        if on:
            self.fill(area, style)
            self.centre(y, marked, style, area)
        else:
            self.write(x, y, re.sub(r"[\[\]]", "", marked).center(width), "button.off")
        if name == self.focus:
            self.write(x, y, "►", "focus.key")
            self.current = x, y
            self.write(area.right - 1, y, "◄", "focus.key")
        elif self.mono and on:
            self.write(x, y, "[", style)
            self.write(area.right - 1, y, "]", style)
        self.spot(name, area, CELL_HEIGHT // 2, CELL_HEIGHT // 2)
        self.buttons.append(name)
        self.labels[name] = re.sub(r"\[.*?\]", "", marked).strip(), on

    def notice(self, text: str, top: int) -> None:
        lines = wrapped(text, COLUMNS - 4)[:_MAX_NOTICE_LINES]
        for y, line in enumerate(lines):
            self.write(0, top + y, f" {' ' if y else '‼'} {line}".ljust(COLUMNS), "notice")
        self.spot("notice", Rect(0, top, COLUMNS, len(lines)))

    def key_bar(self, keys: list[BarItem], extras: list[BarItem]) -> None:
        """The original's keys on the left; ours on the right, in another colour."""
        self.fill(Rect(0, BAR_ROW, COLUMNS, 1), "bar")
        if self.as_manual:  # Of our extras, only a way back to the options is kept.
            extras = [("F10", "Menu", "menu")] if any(item[2] == "deal" for item in extras) else []
        extras_width = sum(len(key) + len(label) + 3 for key, label, _ in extras)
        self._bar_items(0, keys, "bar", reach=CELL_HEIGHT)
        self._bar_items(COLUMNS - extras_width, extras, "extra", reach=CELL_HEIGHT // 2)

    def _bar_items(self, x: int, items: list[BarItem], style: str, reach: int) -> None:
        for key, label, command in items:
            text = f" [{key}] {label} "
            self.say(x, BAR_ROW, text, style)
            if command:
                name = BAR_COPY + command if command in self.spots else command
                self.spot(name, Rect(x, BAR_ROW, length(text), 1), above=reach)
                self.labels.setdefault(command, (label, True))
            x += length(text)
