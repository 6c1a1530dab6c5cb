"""Reads Pyxel's keyboard, mouse and gamepad as events."""

import math
from collections.abc import Callable

import pyxel

from retro.machines.events import ARROWS, OTHER_LETTERS, Button, Event, Key, Move

# A stick counts as pushed beyond the first tilt, and until it is back within the second.
_STICK_PUSHED, _STICK_RELEASED = 16_000, 8_000
_PAD_NAMES = {
    **{button: f"PAD_{button}" for button in ("A", "B", "X", "Y", "START", "BACK")},
    **{"LEFTSHOULDER": "PAD_L", "RIGHTSHOULDER": "PAD_R"},
    **{f"DPAD_{arrow}": arrow for arrow in ARROWS},
}
_GAMEPADS = [f"GAMEPAD{number}" for number in range(1, 5)]
_PAD = {
    getattr(pyxel, f"{pad}_BUTTON_{button}"): name
    for pad in _GAMEPADS
    for button, name in _PAD_NAMES.items()
}
_STICKS = [[getattr(pyxel, f"{pad}_AXIS_LEFT{axis}") for axis in "XY"] for pad in _GAMEPADS]
_FAR = 10_000_000  # pixels; no mouse is ever a hundredth as far away


class Controls:
    def __init__(self, to_machine: Callable[[int, int], tuple[int, int]]) -> None:
        self._to_machine = to_machine
        self._names = {code: n[4:] for n, code in sorted(vars(pyxel).items()) if n[:4] == "KEY_"}
        self._names |= OTHER_LETTERS
        self.touch = False  # the pointer is a finger
        self._held: dict[int, str] = {}
        self.position: tuple[int, int] | None = None  # on the machine's picture
        self._on_screen = 0, 0
        self._sticks: list[str | None] = [None] * len(_STICKS)
        self._buttons_down = [False, False]  # left and right

    def poll(self) -> list[Event]:
        events = [*self._keys(), *self._stick_moves(), *self._mouse()]
        if pyxel.btn(pyxel.KEY_ALT):  # Pyxel would restart the program at Alt+R, among other things
            pyxel.set_btn(pyxel.KEY_ALT, False)
        return events

    def show_system_pointer(self, shown: bool) -> None:
        """Pyxel shows it only while the mouse seems to be off its screen."""
        if shown:
            pyxel.set_btnv(pyxel.MOUSE_POS_X, -_FAR)
        elif _is_sent_away():
            origin, scale = screen_in_window(pyxel.MOUSE_POS_X)
            pyxel.set_btnv(pyxel.MOUSE_POS_X, math.ceil((self._on_screen[0] - origin) * scale))

    def _keys(self) -> list[Event]:
        # input_keys keeps the order within a frame. Typed text would play the pad's 2 twice.
        pressed = [(code, self._name(code)) for code in pyxel.input_keys]
        pressed += [(code, name) for code, name in _PAD.items() if pyxel.btnp(code)]
        events: list[Event] = []
        for code, name in pressed:
            if name == "F11":  # going full screen can lose the key's release
                events += [Key(name), Key(name, down=False)]
            elif name:
                self._held[code] = name
                events.append(Key(name))
        # macOS reports no release while Cmd is down, so no key counts as held under it.
        for code in [c for c in self._held if _is_down(pyxel.KEY_GUI) or not pyxel.btn(c)]:
            events.append(Key(self._held.pop(code), down=False))
        return events

    def _name(self, code: int) -> str | None:
        """None for a key pressed with Alt, Ctrl or Cmd, which belongs to the desktop."""
        name = self._names.get(code, "")
        shifted = _is_down(pyxel.KEY_SHIFT)
        if _is_down(pyxel.KEY_LALT) or _is_down(pyxel.KEY_RALT):
            return "F11" if name in ("RETURN", "F11") else None
        if _is_down(pyxel.KEY_CTRL) or _is_down(pyxel.KEY_GUI):
            return {"Z": "AGAIN" if shifted else "UNDO", "Y": "AGAIN"}.get(name)
        # Shift+F3 stands in for F12, which a browser keeps for itself.
        return {"TAB": "PRIOR", "F3": "F12"}.get(name, name) if shifted else name

    def _stick_moves(self) -> list[Event]:
        events: list[Event] = []
        for number, axes in enumerate(_STICKS):
            x, y = map(pyxel.btnv, axes)
            tilts, was = {"LEFT": -x, "RIGHT": x, "UP": -y, "DOWN": y}, self._sticks[number]
            if was and tilts[was] > _STICK_RELEASED:
                continue
            furthest = max(tilts, key=tilts.__getitem__)
            now = self._sticks[number] = furthest if tilts[furthest] > _STICK_PUSHED else None
            events += [Key(name, down) for name, down in ((was, False), (now, True)) if name]
        return events

    def _mouse(self) -> list[Event]:
        if not _is_sent_away():
            self._on_screen = pyxel.mouse_x, pyxel.mouse_y
        was, self.position = self.position, self._to_machine(*self._on_screen)
        has_moved = was not in (None, self.position)
        events: list[Event] = [Move(*self.position, self.touch)] if has_moved else []
        for code, right in ((pyxel.MOUSE_BUTTON_LEFT, False), (pyxel.MOUSE_BUTTON_RIGHT, True)):
            changes = [True] if pyxel.btnp(code) else []
            if pyxel.btnr(code):
                changes.append(False)
            # A quick click brings both changes in one frame, and btn() does not tell their order.
            for down in reversed(changes) if self._buttons_down[right] else changes:
                self._buttons_down[right] = down
                events.append(Button(*self.position, down, right, touch=self.touch))
        return events


def screen_in_window(axis: int) -> tuple[int, float]:
    """Where the window's edge lies among the screen's pixels, and how much they are enlarged.

    Pyxel does not tell these, but it uses them to place the mouse, so two made-up places do.
    """

    def on_screen(in_window: int) -> int:
        pyxel.set_btnv(axis, in_window)
        return pyxel.btnv(axis)

    mouse, origin = pyxel.btnv(axis), on_screen(0)
    scale = round(_FAR / (on_screen(_FAR) - origin), 3)
    on_screen(round((mouse - origin) * scale))
    return origin, scale


def _is_sent_away() -> bool:
    return pyxel.mouse_x < -_FAR // 100


def _is_down(code: int) -> bool:
    return pyxel.btn(code) or pyxel.btnp(code) or pyxel.btnr(code)
