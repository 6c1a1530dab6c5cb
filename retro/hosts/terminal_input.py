"""Finds what a person has typed among all that a terminal sends.

A terminal's replies and a paste arrive as characters too, and may be cut anywhere between two
reads. prompt_toolkit's parser gives what it does not know as single keys, so only its table of
keys is used here.
"""

import re

from prompt_toolkit.input.ansi_escape_sequences import ANSI_SEQUENCES
from prompt_toolkit.key_binding import KeyPress
from prompt_toolkit.keys import Keys

ESC, _CTRL_C = "\x1b", "\x03"
_ESC_ALONE = 0.05  # seconds after which an Esc that nothing has followed is the key
_LATE_LETTER = 1.0  # seconds for which a capital letter may still continue such an Esc
_PATIENCE = 5.0  # seconds of silence, after which an unfinished reply or paste is given up
_PASTE_GAP = 0.05  # seconds within which more characters belong to an unmarked paste
_PASTE_START, _PASTE_END = "\x1b[200~", "\x1b[201~"
_SIGNS, _LETTERS = "[]_^", "OPX"  # which begin a sequence when they follow Esc
_EIGHT_BITS = {
    code: ESC + chr(code % 256 - 64) for n in range(128, 160) for code in (n, 0xDC00 + n)
}
_STRING = re.compile(r"\x1b[]PX^_]")
_UNFINISHED = re.compile(r"\x1b(?:\[(?:M.{0,2}|\[|[ -?]*)|O[0-9;]*|[ -/]*)", re.DOTALL)
_MOUSE = re.compile(r"\x1b\[(?:<\d+;\d+;\d+[mM]|M...)", re.DOTALL)
_KEYPAD = {f"\x1bO{letter}": str(digit) for digit, letter in enumerate("pqrstuvwxy")}
_KEYS = {**ANSI_SEQUENCES, **_KEYPAD, "\x1bOM": Keys.Enter}


class TerminalInput:
    def __init__(self) -> None:
        self.replies: list[str] = []  # for the host to take
        self._sequence = ""  # so far; of a long string or a paste, only its two ends
        self._in_paste = False
        self._was_esc = False  # the last thing was an Esc, which has been given as the key
        self._heard = 0.0
        self._pasting_until = 0.0

    def feed(self, text: str, now: float) -> list[KeyPress]:
        """Call it with no text too, so that a lone Esc is noticed."""
        silence = now - self._heard
        if silence > _PATIENCE:
            self._in_paste, self._sequence = False, ESC if self._sequence == ESC else ""
        if not text:
            return self._lone_esc() if silence > _ESC_ALONE else []
        self._heard = now
        if self._was_esc and text[0] in _SIGNS + (_LETTERS if silence < _LATE_LETTER else ""):
            self._sequence = ESC
        self._was_esc = False
        presses = [press for sign in text.translate(_EIGHT_BITS) if (press := self._take(sign))]
        if _is_prose(presses) or now < self._pasting_until:
            self._pasting_until = now + _PASTE_GAP
            return [press for press in presses if press.data == _CTRL_C]
        return presses

    def _lone_esc(self) -> list[KeyPress]:
        if self._sequence != ESC or self._in_paste:
            return []
        self._sequence, self._was_esc = "", True
        return [KeyPress(Keys.Escape, ESC)]

    def _take(self, sign: str) -> KeyPress | None:
        before, sequence = self._sequence, self._sequence + sign
        self._sequence = ""
        if self._in_paste:
            self._in_paste = not sequence.endswith(_PASTE_END)
            self._sequence = sequence[-len(_PASTE_END) :] if self._in_paste else ""
        elif sign == _CTRL_C:
            return _press(sign)
        elif _STRING.match(sequence):
            if not sequence.endswith(("\a", ESC + "\\")):
                self._sequence = sequence[:2] + sequence[2:][-1:]
        elif sign == ESC:
            self._sequence = ESC
            return KeyPress(Keys.Escape, ESC) if before == ESC else None
        elif not before:
            return _press(sign)
        elif sequence == _PASTE_START:
            self._in_paste = True
        elif _MOUSE.fullmatch(sequence):
            return KeyPress(Keys.Vt100MouseEvent, sequence)
        elif sequence in _KEYS:
            return _press(sequence)
        elif _UNFINISHED.fullmatch(sequence):
            self._sequence = sequence[:3] + sequence[3:][-64:]
        else:  # a reply, or a key with Alt, which belongs to the desktop
            self.replies.append(sequence)
        return None


def _press(data: str) -> KeyPress | None:
    key = _KEYS.get(data, data)
    return None if isinstance(key, tuple) else KeyPress(key, data)


def _is_prose(presses: list[KeyPress]) -> bool:
    """Not every terminal marks a paste. No hand types several different letters in an instant."""
    return len({press.data for press in presses if press.data.isalpha()}) >= 3
