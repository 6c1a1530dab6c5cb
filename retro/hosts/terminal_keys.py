"""Turns what a terminal reports into keys and clicks."""

import re
from collections.abc import Callable

from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

from retro.machines.cga import CELL_HEIGHT, CELL_WIDTH, Cell
from retro.machines.events import ARROWS, OTHER_LETTERS, Button, Event, Key, Move

_NAMES: dict[str, str] = {
    **{Keys.Enter: "RETURN", Keys.ControlJ: "RETURN", Keys.Backspace: "BACKSPACE", " ": "SPACE"},
    **{Keys.Tab: "TAB", Keys.BackTab: "PRIOR", Keys.ControlZ: "UNDO", Keys.ControlY: "AGAIN"},
}
_NAMED_ALIKE = re.compile(r"[a-z0-9]|f\d+|up|down|left|right|home|end|page\w+|escape|delete|insert")
_MOUSE = re.compile(r"\x1b\[<(\d+);(\d+);(\d+)([mM])")
_RIGHT, _NO_BUTTON, _MOVING, _WHEEL = 2, 3, 32, 64
# A terminal tells of no release. A held key shows as a pause, then presses faster than fingers.
_DELAY, _REPEAT_GAP = (0.2, 1.1), (0.01, 0.1)  # the least and the most, in seconds
_MAY_REPEAT = (*ARROWS, "PAGEUP", "PAGEDOWN", "BACKSPACE", "F7", "F8", "U", "Y", "UNDO", "AGAIN")


def key_name(key: str) -> str | None:
    """Pyxel's name for it. A sign that CALC has no use for is still "any key"."""
    key = key.value if isinstance(key, Keys) else key
    if name := _NAMES.get(key):
        return name
    if _NAMED_ALIKE.fullmatch(key.lower()) and key.isascii():
        return key.upper()
    if len(key) == 1 and key.isprintable():
        return OTHER_LETTERS.get(ord(key.lower()[0]), "PERIOD")
    return None


class TerminalKeys:
    def __init__(self, cell_at: Callable[[int, int], Cell | None]) -> None:
        self.dragging = False
        self._cell_at = cell_at
        self._last: tuple[str | None, float] = None, 0
        self._may_be_held = False
        self._waiting: list[Event] = []  # a second press, until it proves to be no repeat

    def events(self, press: KeyPress, now: float) -> list[Event]:
        name = key_name(press.key)
        (last, then), self._last = self._last, (name, now)
        again, gap = bool(name) and name == last and name not in _MAY_REPEAT, now - then
        earlier, self._waiting = self._waiting, []
        self._may_be_held &= again and gap < _REPEAT_GAP[1]
        if self._may_be_held and (gap > _REPEAT_GAP[0] or not earlier):
            return []
        self._may_be_held = again and _DELAY[0] < gap < _DELAY[1]
        if self._may_be_held:
            self._waiting = self._translated(press, name)
            return earlier
        return earlier + self._translated(press, name)

    def overdue(self, now: float) -> list[Event]:
        """The press that was waiting, if no repeat has followed it."""
        if now - self._last[1] < _REPEAT_GAP[1]:
            return []
        waiting, self._waiting = self._waiting, []
        return waiting

    def _translated(self, press: KeyPress, name: str | None) -> list[Event]:
        if press.key == Keys.Vt100MouseEvent:
            if found := _MOUSE.fullmatch(press.data):
                (code, x, y), down = map(int, found.groups()[:3]), found[4] == "M"
            else:  # the old form, which GNU screen sends: three characters, counted from a space
                code, x, y = (ord(sign) % 256 - 32 for sign in press.data[-3:])
                down = code & _NO_BUTTON != _NO_BUTTON
            change = None if code & (_MOVING | _WHEEL) else down
            return self._mouse(x - 1, y - 1, change, code & _NO_BUTTON == _RIGHT)
        if press.key == Keys.WindowsMouseEvent:
            button, kind, column, row = press.data.split(";")
            change = {"MOUSE_DOWN": True, "MOUSE_UP": False}.get(kind)
            return self._mouse(int(column), int(row), change, button == "RIGHT")
        return [Key(name, deliberate=True), Key(name, down=False)] if name else []

    def _mouse(self, column: int, row: int, down: bool | None, right: bool) -> list[Event]:
        column, row = self._cell_at(column, row) or (-1, -1)
        x, y = column * CELL_WIDTH + CELL_WIDTH // 2, row * CELL_HEIGHT + CELL_HEIGHT // 2
        if down is None:
            return [Move(x, y)]
        self.dragging = down
        return [Move(x, y), Button(x, y, down, right)]
