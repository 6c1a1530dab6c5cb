"""Shows a CGA's text memory on a terminal, sending only the cells that have changed."""

import unicodedata
from functools import cache
from math import dist

from retro.hosts.terminal_abilities import MANY_COLOURS, TRUE_COLOUR
from retro.machines import cga
from retro.machines.cga import BLINK, COLUMNS, ROW_BYTES, ROWS, Cell, Cga

LEAST_ROWS = ROWS - 1
_CSI = "\x1b["
_CHARACTERS = cga.CODE_PAGE.replace("\0", " ")
_NEAREST_ASCII = {
    **dict.fromkeys("┌┐└┘┬┴├┤┼╟╢", "+"),
    **dict.fromkeys("╔╗╚╝║", "#"),
    **dict(zip("─│═░▒▓♠♥♦♣↑↓←→▲▼◄►‼■·•√", "-|= :%shdc^v<>^v<>!x.*x", strict=True)),
}
_BLOCKS = "█▀▄"
_PAPER = 7  # the grey of cards and boxes, which is the lightest of the dim colours
_ANSI_ORDER = (0, 4, 2, 6, 1, 5, 3, 7)
_CUBE = (0, 95, 135, 175, 215, 255)
_SCENERY = " ░▀║│═"  # a row of nothing else can be left out

Look = tuple[str, str, str]  # the codes for ink, ground, and the other attributes
_PLAIN: Look = ("", "", "")


def _nearest_of_256(red: int, green: int, blue: int) -> int:
    """From the cube and the greys, which no theme changes."""
    levels = [min(_CUBE, key=lambda level: abs(level - part)) for part in (red, green, blue)]
    grey = max(0, min(23, round(((red + green + blue) / 3 - 8) / 10)))
    r, g, b = map(_CUBE.index, levels)
    choices = {16 + 36 * r + 6 * g + b: levels, 232 + grey: [8 + 10 * grey] * 3}
    return min(choices, key=lambda number: dist(choices[number], (red, green, blue)))


def _code(rgb: int, colours: int, base: int) -> str:
    """The base is 30 for ink, and 40 for ground."""
    parts = rgb.to_bytes(3)
    if colours == TRUE_COLOUR:
        return f"{base + 8};2;" + ";".join(map(str, parts))
    if colours == MANY_COLOURS:
        return f"{base + 8};5;{_nearest_of_256(*parts)}"
    index = cga.COLOURS.index(rgb)
    return str(base + 60 * (index > 7) + _ANSI_ORDER[index % 8])


@cache
def _look(attribute: int, colours: int, phosphor: str | None, dark: bool) -> Look:
    ink, ground, blinks = attribute & 15, attribute >> 4 & 7, attribute & BLINK
    if phosphor is None and colours:  # not every terminal blinks, so the colours do
        ink = ground if blinks and dark else ink
        return _code(cga.COLOURS[ink], colours, 30), _code(cga.COLOURS[ground], colours, 40), ""
    tinted = phosphor in ("green", "amber") and colours >= MANY_COLOURS
    tint = _code(cga.PHOSPHORS[phosphor][ink > 8], colours, 30) if phosphor and tinted else ""
    others = [code for code, wanted in (("1", ink > 8), ("5", blinks), ("7", ground)) if wanted]
    return tint, "", ";".join(others)


def _change(old: Look, new: Look) -> str:
    if old[2] != new[2] or any(was and not now for was, now in zip(old, new, strict=True)):
        codes = ["0", *filter(None, new)]
    else:
        codes = [now for was, now in zip(old, new, strict=True) if now != was]
    return f"{_CSI}{';'.join(codes)}m" if codes else ""


class TerminalScreen:
    def __init__(self, machine: Cga, colours: int, may_tint: bool = True) -> None:
        self._machine, self._colours, self._may_tint = machine, colours, may_tint
        self.has_unicode = True  # call forget() after a change
        self._size = self._corner = 0, 0
        self._rows = list(range(ROWS))  # those on show
        self._shown: list[list[tuple[str, Look]]] = []
        self._source: object = None
        self._sources: list[object] = []
        self._look = _PLAIN
        self._rest = ""  # what last put the cursor in its place

    def forget(self) -> None:
        """Something else has written on the terminal."""
        self._size = 0, 0

    @property
    def fits(self) -> bool:
        return self._size[0] >= COLUMNS and self._size[1] >= LEAST_ROWS

    def cell_at(self, x: int, y: int) -> Cell | None:
        x, y = x - self._corner[0], y - self._corner[1]
        return (x, self._rows[y]) if 0 <= x < COLUMNS and 0 <= y < len(self._rows) else None

    def update(self, columns: int, rows: int, hold_rows: bool = False) -> str:
        """What brings a terminal of this size up to date."""
        machine = self._machine
        start = "" if (columns, rows) == self._size else self._clear(columns, rows)
        if not self.fits:
            return start
        dark = bool(machine.frame // cga.BLINK_FRAMES % 2)
        phosphor = machine.phosphor and (machine.phosphor if self._may_tint else "white")
        cursor = machine.cursor or machine.focus
        source = bytes(machine.memory), dark, phosphor, cursor
        if source == self._source:
            return ""
        self._source = source
        if rows < ROWS and not (hold_rows and len(self._rows) < ROWS):
            self._rows = self._all_but_the_emptiest()
        cells = "".join(self._row(y, row, phosphor, dark) for y, row in enumerate(self._rows))
        rest = ""
        if cursor and cursor[1] in self._rows:
            rest = self._go_to(cursor[0], self._rows.index(cursor[1])) + f"{_CSI}?25h"
        if not (start or cells) and rest == self._rest:
            return ""
        self._rest = rest
        return f"{start}{_CSI}?25l{cells}{rest}"

    def _clear(self, columns: int, rows: int) -> str:
        self._size, self._source, self._look, self._rest = (columns, rows), None, _PLAIN, ""
        self._corner = (columns - COLUMNS) // 2, max(0, (rows - ROWS) // 2)
        self._rows, self._sources = list(range(ROWS)), [None] * ROWS
        self._shown = [[("", _PLAIN)] * COLUMNS for _ in range(ROWS)]
        cleared = f"{_CSI}0m{_CSI}2J{_CSI}H"
        if self.fits:
            return cleared
        needed = f"CALC needs {COLUMNS}x{LEAST_ROWS}."
        lines = "The terminal is too small.", needed, "Enlarge it to play on."
        return cleared + "\r\n".join(line[:columns] for line in lines[:rows])

    def _all_but_the_emptiest(self) -> list[int]:
        def content(text: str) -> tuple[int, int]:
            return sum(map(str.isalnum, text)), sum(sign not in _SCENERY for sign in text)

        text = self._machine.text()
        spare = min(reversed(range(ROWS)), key=lambda row: content(text[row]))
        return [row for row in range(ROWS) if row != spare]

    def _go_to(self, x: int, y: int) -> str:
        return f"{_CSI}{self._corner[1] + y + 1};{self._corner[0] + x + 1}H"

    def _in_ascii(self, character: str, attribute: int, look: Look) -> tuple[str, Look]:
        """Block letters and bars become coloured spaces. Shadows are left out."""
        if character not in _BLOCKS:
            plain = unicodedata.normalize("NFD", character)[0]  # a letter loses its accent
            return _NEAREST_ASCII.get(character, plain if plain.isascii() else "?"), look
        if not look[1]:  # in mono
            return {"█": "#", "▀": '"', "▄": "."}[character], look
        ink, is_on_paper = attribute & 15, attribute >> 4 & 7 == _PAPER
        if ink > _PAPER or (character == "█" and (ink or is_on_paper)):
            return " ", ("", _code(cga.COLOURS[ink], self._colours, 40), "")
        return ("=" if ink and not is_on_paper and character == "▀" else " "), look

    def _row(self, y: int, row: int, phosphor: str | None, dark: bool) -> str:
        memory = self._machine.memory[row * ROW_BYTES : (row + 1) * ROW_BYTES]
        source = memory, phosphor, dark and max(memory[1::2]) >= BLINK
        if source == self._sources[y]:
            return ""
        self._sources[y], shown, sent, at = source, self._shown[y], [], -1
        for x, (code, attribute) in enumerate(zip(memory[::2], memory[1::2], strict=True)):
            character, look = _CHARACTERS[code], _look(attribute, self._colours, phosphor, dark)
            if not self.has_unicode:
                character, look = self._in_ascii(character, attribute, look)
            if character == " " and look[1]:  # its ink does not show
                look = "", look[1], ""
            if shown[x] == (character, look):
                continue
            shown[x] = character, look
            if character == " " and look[1]:
                look = self._look[0], look[1], ""
            move = "" if x == at else f"{_CSI}{x - at}C" if at >= 0 else self._go_to(x, y)
            sent += [move, _change(self._look, look), character]
            self._look, at = look, x + 1
        return "".join(sent)
