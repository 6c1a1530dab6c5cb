"""Reads Pyxel's keyboard, mouse and gamepad as events."""

from collections.abc import Callable

import pyxel

from retro.machines.events import OTHER_LETTERS, Button, Event, Key, Move

_STICK_THRESHOLD = 16_000
_PAD = {
    pyxel.GAMEPAD1_BUTTON_A: "PAD_A",
    pyxel.GAMEPAD1_BUTTON_B: "PAD_B",
    pyxel.GAMEPAD1_BUTTON_X: "PAD_X",
    pyxel.GAMEPAD1_BUTTON_Y: "PAD_Y",
    pyxel.GAMEPAD1_BUTTON_LEFTSHOULDER: "PAD_L",
    pyxel.GAMEPAD1_BUTTON_RIGHTSHOULDER: "PAD_R",
    pyxel.GAMEPAD1_BUTTON_START: "PAD_START",
    pyxel.GAMEPAD1_BUTTON_BACK: "PAD_BACK",
    pyxel.GAMEPAD1_BUTTON_DPAD_UP: "UP",
    pyxel.GAMEPAD1_BUTTON_DPAD_DOWN: "DOWN",
    pyxel.GAMEPAD1_BUTTON_DPAD_LEFT: "LEFT",
    pyxel.GAMEPAD1_BUTTON_DPAD_RIGHT: "RIGHT",
}


class Controls:
    def __init__(self, to_machine: Callable[[int, int], tuple[int, int]]) -> None:
        self._to_machine = to_machine
        self._names = {code: n[4:] for n, code in sorted(vars(pyxel).items()) if n[:4] == "KEY_"}
        self._names |= OTHER_LETTERS
        self.touch = False  # the pointer is a finger
        self._held: dict[int, str] = {}
        self._position: tuple[int, int] | None = None
        self._stick: str | None = None
        self._buttons_down = [False, False]  # left and right

    def poll(self) -> list[Event]:
        events = [*self._keys(), *self._stick_moves(), *self._mouse()]
        if pyxel.btn(pyxel.KEY_ALT):  # Pyxel would restart the program at Alt+R, among other things
            pyxel.set_btn(pyxel.KEY_ALT, False)
        return events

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
        for code in [code for code in self._held if not pyxel.btn(code)]:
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
        return (
            {"TAB": "PRIOR", "F3": "F12"}.get(name, name) if shifted else name
        )  # F12 is a browser's

    def _stick_moves(self) -> list[Event]:
        x, y = pyxel.btnv(pyxel.GAMEPAD1_AXIS_LEFTX), pyxel.btnv(pyxel.GAMEPAD1_AXIS_LEFTY)
        tilt, direction = max((-x, "LEFT"), (x, "RIGHT"), (-y, "UP"), (y, "DOWN"))
        was, self._stick = self._stick, direction if tilt > _STICK_THRESHOLD else None
        if was == self._stick:
            return []
        return [Key(name, down) for name, down in ((was, False), (self._stick, True)) if name]

    def _mouse(self) -> list[Event]:
        was, self._position = self._position, self._to_machine(pyxel.mouse_x, pyxel.mouse_y)
        events: list[Event] = (
            [Move(*self._position, self.touch)] if was not in (None, self._position) else []
        )
        for code, right in ((pyxel.MOUSE_BUTTON_LEFT, False), (pyxel.MOUSE_BUTTON_RIGHT, True)):
            changes = [True] * pyxel.btnp(code) + [False] * pyxel.btnr(code)
            # A quick click brings both changes in one frame, and btn() does not tell their order.
            for down in reversed(changes) if self._buttons_down[right] else changes:
                self._buttons_down[right] = down
                events.append(Button(*self._position, down, right, touch=self.touch))
        return events


def _is_down(code: int) -> bool:
    return pyxel.btn(code) or pyxel.btnp(code) or pyxel.btnr(code)
