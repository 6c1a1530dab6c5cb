"""What a window or a script tells a program."""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

# Gamepad buttons arrive as keys with these names; its cross and stick, as the arrow keys.
PAD_BUTTONS = ("PAD_A", "PAD_B", "PAD_X", "PAD_Y", "PAD_L", "PAD_R", "PAD_START", "PAD_BACK")
ARROWS = {"LEFT": (-1, 0), "RIGHT": (1, 0), "UP": (0, -1), "DOWN": (0, 1)}

# For other alphabets: the letters on the keys that a Latin keyboard has here.
_LATIN = "QWERTYUIOPASDFGHJKLZXCVBNM"
_ALPHABETS = (
    "йцукенгшщзфывапролдячсмить",
    "йцукенгшщзфівапролдячсмить",
    " ςερτυθιοπασδφγηξκλζχψωβνμ",
    "  קראטוןםפשדגכעיחלךזסבהנמצ",
)
OTHER_LETTERS = {
    ord(letter): latin
    for alphabet in _ALPHABETS
    for letter, latin in zip(alphabet, _LATIN, strict=True)
    if letter != " "
}

_SHIFTS = ("SHIFT", "CTRL", "ALT", "GUI")
_SILENT_KEYS = {
    *(side + shift for shift in _SHIFTS for side in ("", "L", "R")),
    *("CAPSLOCK", "NUMLOCKCLEAR", "SCROLLLOCK", "PRINTSCREEN", "PAUSE", "APPLICATION"),
    *("MUTE", "VOLUMEUP", "VOLUMEDOWN", "UNKNOWN", "NONE"),
}
_SAME_KEYS = {f"KP_{digit}": str(digit) for digit in range(10)} | {
    "KP_ENTER": "RETURN",
    "KP_PLUS": "PLUS",
    "KP_MINUS": "MINUS",
}


class Key(NamedTuple):
    name: str  # Pyxel's, without KEY_. Ctrl+Z, Ctrl+Y and Shift+Tab are UNDO, AGAIN and PRIOR.
    down: bool = True
    deliberate: bool = False  # a script's: never a slip, however soon it follows another


class Move(NamedTuple):
    x: int
    y: int
    touch: bool = False


class Button(NamedTuple):
    x: int
    y: int
    down: bool
    right: bool = False
    deliberate: bool = False
    touch: bool = False
    double: bool = False  # the second press of a double click, where that has a meaning


class Drop(NamedTuple):
    path: str


class Typed(NamedTuple):
    """A keystroke, as the keyboard hands it to a program."""

    name: str
    repeated: bool = False
    deliberate: bool = False


Event = Key | Move | Button | Drop
Input = Typed | Move | Button | Drop


class Keyboard:
    """Turns presses into keystrokes: the last key held repeats, and shift keys type nothing."""

    def __init__(self, delay: int, period: int) -> None:
        self._delay, self._period = delay, period
        self._held: str | None = None
        self._frames_held = 0

    def stop_repeat(self) -> None:
        self._held = None

    def read(self, events: Iterable[Event]) -> Iterator[Input]:
        """One frame's events, in order, with keys as keystrokes."""
        self._frames_held += 1
        for event in events:
            if not isinstance(event, Key):
                yield event
            elif event.name not in _SILENT_KEYS:
                name = _SAME_KEYS.get(event.name, event.name)
                if event.down:
                    self._held, self._frames_held = name, 0
                    yield Typed(name, deliberate=event.deliberate)
                elif name == self._held:
                    self._held = None
        overdue = self._frames_held - self._delay
        if self._held and overdue >= 0 and overdue % self._period == 0:
            yield Typed(self._held, repeated=True)
