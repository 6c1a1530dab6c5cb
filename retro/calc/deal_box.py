"""The box that asks for a deal number."""

from collections.abc import Mapping

from retro.calc.page import Page
from retro.calc.screen import BACK_KEYS, Screen, Shell, centred
from retro.calc.words import sentences
from retro.cards import LAST_DEAL, parse_deal
from retro.machines.reading import Section

_LIMITS = f"from 1 to {LAST_DEAL:,}"
_PROMPT, _REFUSAL = f"Type a number {_LIMITS}.", f"A deal is a number {_LIMITS}."


class DealBox(Screen):
    """A number is typed, or picked from a keypad by finger or gamepad."""

    _DIGITS = tuple("1234567890")
    repeating = (*_DIGITS, "erase")
    keys = BACK_KEYS | {digit: digit for digit in _DIGITS} | {"PAD_START": "play"}
    keys |= dict.fromkeys(("BACKSPACE", "DELETE", "PAD_X"), "erase")
    labels: Mapping[str, str] = {"erase": "Erase the last digit", "play": "Play this deal"}

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.focus = "1" if shell.on_gamepad else "play"
        self._typed = ""
        self._refused = False

    def key(self, name: str, repeated: bool) -> None:
        if name in self._DIGITS:
            self.focus = "play"  # so that Enter ends the number
        super().key(name, repeated and name != "BACKSPACE")

    def do(self, command: str) -> None:
        if command in self._DIGITS and len(self._typed) < len(str(LAST_DEAL)):
            self._typed, self._refused = (self._typed + command).lstrip("0") or "0", False
        elif command in self._DIGITS:
            self._refuse()
        elif command == "erase":
            self._typed, self._refused = self._typed[:-1], False
        elif command == "play":
            try:
                number = parse_deal(self._typed)
            except ValueError:
                self._refuse()
            else:
                self.shell.typed_deal(number)
        else:
            super().do(command)

    def _refuse(self) -> None:
        self._refused = True
        self.shell.sound("beep")
        self.shell.announcer.say(_REFUSAL, urgent=True)

    def paint(self, page: Page) -> None:
        box = centred(48, 16)
        page.panel(box, "Deal number", "box")
        page.prose(box.y + 2, [f"[{_REFUSAL}]" if self._refused else _PROMPT])
        field = box.centre[0] - 7
        page.write(field, box.y + 4, f"  {self._typed:<12}", "field")
        if page.flashing:
            page.cursor = field + 2 + len(self._typed), box.y + 4
        else:
            page.write(field + 2 + len(self._typed), box.y + 4, "_", "field")
        for index, digit in enumerate(self._DIGITS):
            page.button(box.x + 3 + 9 * (index % 5), box.y + 6 + 2 * (index // 5), 6, digit, digit)
        page.button(box.x + 3, box.y + 11, 11, "Erase", "erase")
        page.button(box.x + 17, box.y + 11, 14, "Play", "play")
        page.button(box.x + 34, box.y + 11, 11, "Back", "back")
        page.prose(box.y + 13, ["An unfinished game is kept for later."])
        self.choice_bar(page)

    def tell(self, page: Page) -> list[Section]:
        typed = [self.asked(page)] if self._typed else []
        return [Section("Now", [*typed, *sentences(page.lines)])]

    def asked(self, page: Page) -> str:
        return f"The number is {self._typed}." if self._typed else _PROMPT

    def label(self, spot: str) -> tuple[str, str] | None:
        return ("Digits", spot) if spot in self._DIGITS else None
