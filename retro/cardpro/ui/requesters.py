"""Requesters: the small windows that ask something in front of another screen."""

from collections.abc import Callable
from functools import partial
from typing import Generic

from retro.bots.thinking import Answer, Thinking, ThinkingTask
from retro.cardpro.graphics import SMALL, SYSTEM, Rect, palette as c
from retro.cardpro.graphics.pen import WHOLE_SCREEN, Pen
from retro.cardpro.ui.aloud import aloud
from retro.cardpro.ui.screen import Screen, Shell
from retro.cardpro.ui.spots import Spot, button, in_a_grid, in_a_row
from retro.cards import LAST_DEAL
from retro.machines.reading import Section
from retro.support.words import sentence

_KEPT = "A game in progress is kept for later."


class Requester(Screen):
    covers_all = False

    def __init__(self, shell: Shell, heading: str, width: int, height: int) -> None:
        super().__init__(shell)
        self.heading = heading
        self.box = Rect(160 - width // 2, 124 - height // 2, width, height)

    @property
    def title(self) -> str:
        return self.heading

    def _close_button(self) -> Spot:
        corner = Rect(self.box.x + 5, self.box.y + 5, 15, 14)
        return button("×", self.back, name="cancel", rect=corner, words="Cancel")

    def draw(self, pen: Pen) -> None:
        pen.tile(WHOLE_SCREEN, "shade")
        pen.panel(self.box)
        pen.fill(Rect(self.box.x + 4, self.box.y + 4, self.box.w - 8, 16), c.INDIGO)
        pen.fill(Rect(self.box.x + 4, self.box.y + 20, self.box.w - 8, 1), c.BLACK)
        pen.centred(self.heading, 160, self.box.y + 8, c.GOLD)
        self.draw_buttons(pen)

    def press(self, x: int, y: int, right: bool) -> bool:
        return right


class Report(Requester):
    """Shows something, and asks nothing."""

    default = "close"

    def spots(self) -> list[Spot]:
        return in_a_row([button("Close", self.back)], 160, self.box.bottom - 21)


class Question(Requester):
    """Any answer closes it and then acts."""

    def __init__(
        self, shell: Shell, heading: str, text: str, *answers: Spot, default: str = ""
    ) -> None:
        self._text = text
        self._lines = len(SYSTEM.wrapped(text, 256))
        super().__init__(shell, heading, 280, 60 + 10 * self._lines)
        self._default = default or answers[0].name
        closing = [spot._replace(action=partial(self._answer, spot.action)) for spot in answers]
        self._answers = in_a_row(closing, 160, self.box.bottom - 23, gap=8)

    def _answer(self, action: Callable[[], object]) -> None:
        self.shell.pop()
        action()

    @property
    def default(self) -> str:
        return self._default

    def spots(self) -> list[Spot]:
        return [*self._answers, self._close_button()]

    @property
    def asked(self) -> str:
        return aloud(self._text)

    def tell(self) -> list[Section]:
        return [Section("Question", [self.asked])]

    def label(self, spot: Spot) -> tuple[str, str]:
        return "Answers", super().label(spot)[1]

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        pen.paragraph(self._text, Rect(32, self.box.y + 29, 256, 10 * self._lines))


def ask(shell: Shell, heading: str, text: str, *answers: Spot, default: str = "") -> None:
    shell.push(Question(shell, heading, text, *answers, default=default))


def confirm(shell: Shell, heading: str, text: str, action: Callable[[], object]) -> None:
    ask(shell, heading, text, button("No", lambda: None, "N"), button("Yes", action, "Y"))


class Leaving(Question):
    """Before the program ends with something unsaved."""

    def __init__(self, shell: Shell, leave: Callable[[], None]) -> None:
        text = (
            f"Your latest play is not saved: {shell.store.unsaved}. "
            "If you leave before that is put right, it is lost."
        )
        answers = button("Stay", lambda: None, "S"), button("Leave", leave, "L")
        super().__init__(shell, "Not saved", text, *answers)


class BusyRequester(Requester, Generic[Answer]):
    """Thinks a little each frame, until it has the answer or is cancelled."""

    pointer = "busy"

    def __init__(
        self, shell: Shell, text: str, work: Thinking[Answer], then: Callable[[Answer], object]
    ) -> None:
        super().__init__(shell, "One moment", 280, 62)
        self.text, self._work, self._then = text, ThinkingTask(work), then

    def spots(self) -> list[Spot]:
        return [self._close_button()]

    def tell(self) -> list[Section]:
        return [Section("Now", [sentence(aloud(self.text))])]

    def step(self) -> None:
        if self._work.step():
            self.shell.pop()
            self._then(self._work.answer)

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        pen.centred(self.text, 160, self.box.y + 28)
        track = Rect(80, self.box.y + 43, 160, 8)
        pen.bevel(track, c.BLACK, c.BLACK, c.BLUE)
        along = abs(self.shell.pace.frame * 3 % 264 - 132)
        pen.bevel(Rect(track.x + 2 + along, track.y + 1, 24, 6), c.GOLD, c.CREAM, c.BRONZE)


class DealNumber(Requester):
    """Takes a deal number from the keys, or from its own keypad."""

    default = "play"
    asked = f"Type a number from 1 to {LAST_DEAL:,}."

    def __init__(self, shell: Shell, then: Callable[[int], object]) -> None:
        super().__init__(shell, "Deal number", 176, 146)
        self._then = then
        self._digits = ""
        self._note = _KEPT

    def spots(self) -> list[Spot]:
        keys = [button(n, partial(self._type, n), n, repeats=True) for n in "7894561230"]
        keys.insert(-1, button("←", self._erase, "BACKSPACE", name="erase", repeats=True))
        keys.append(button("Play", self._play))
        return [*in_a_grid(keys, Rect(92, self.box.y + 58, 44, 18), 3), self._close_button()]

    def state(self) -> list[str]:
        return [f"You have typed {self._digits or 'nothing'}."]

    def tell(self) -> list[Section]:
        return [Section("Now", [self.asked, *self.state(), _KEPT])]

    def label(self, spot: Spot) -> tuple[str, str]:
        if spot.name.isdecimal():
            return "Digits", spot.name
        words = {"erase": "Erase the last digit", "play": "Play this deal"}.get(spot.name)
        return ("Commands", words) if words else super().label(spot)

    def small_buttons(self) -> list[Spot]:
        spots = {spot.name: spot for spot in self.spots()}
        return [spots[name] for name in (*"1234567890", "erase", "play", "cancel")]

    def _type(self, digit: str) -> None:
        if int(self._digits + digit) <= LAST_DEAL:
            self._digits = (self._digits + digit).lstrip("0")

    def _erase(self) -> None:
        self._digits = self._digits[:-1]

    def _play(self) -> None:
        if self._digits:
            self.shell.pop()
            self._then(int(self._digits))
        else:
            self._note = self.asked
            self.shell.announcer.say(self.asked, urgent=True)
            self.shell.audio.play("refuse")

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        field = Rect(110, self.box.y + 27, 100, 15)
        pen.bevel(field, c.BLACK, c.BLACK, c.BLUE)
        pen.text(self._digits, field.x + 8, field.y + 4, c.LIME)
        if self.shell.pace.blink():
            pen.fill(Rect(field.x + 8 + 8 * len(self._digits), field.y + 3, 7, 9), c.ORANGE)
        pen.centred(self._note, 160, self.box.y + 46, c.SILVER, SMALL)
