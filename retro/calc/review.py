"""After a loss: the table as it stood before the move that lost, and what to make of it."""

from collections.abc import Callable, Mapping

from retro.bots.remarks import Loss
from retro.calc import layout, message, school_words, table_words
from retro.calc.layout import Board
from retro.calc.page import Page
from retro.calc.screen import BACK_KEYS, Screen, Shell
from retro.calc.words import heard
from retro.games import calculation
from retro.machines.reading import Section
from retro.match import Match
from retro.support.words import sentence


class Review(Screen):
    covers_all = True
    notice_row = 1
    keys = BACK_KEYS
    labels: Mapping[str, str] = {"go-on": "Play on from here"}

    def __init__(
        self, shell: Shell, match: Match, loss: Loss, go_on: Callable[[Loss], None]
    ) -> None:
        super().__init__(shell)
        self.focus = "go-on" if loss.can_go_on else "back"
        self._loss, self._go_on, self._deal = loss, go_on, match.deal
        view, target = calculation.view(match.states[loss.kept]), loss.move[1:] or None
        self._board = Board(
            view, None, target, layout.TALL, loss.shown_marks or None, loss.verdict.cards
        )

    def do(self, command: str) -> None:
        if command == "go-on" and self._loss.can_go_on:
            self._go_on(self._loss)
        else:
            super().do(command)

    def paint(self, page: Page) -> None:
        loss, pad = self._loss, self.shell.on_gamepad
        page.title = "Where did I lose it?"
        layout.paint(page, self._board)
        layout.caption(page, page.title, f"Deal *{self._deal}* │ Before move *{loss.kept + 1}*")
        page.spots.clear()
        area, title = layout.TALL.message, f"[{loss.heading}]"
        message.paint(page, area, title, loss.verdict.text, loss.advice.text)
        keys = [("B" if pad else "Esc", "Back", "back")]
        if loss.can_go_on:
            page.button(70, 22, 9, "Play on", "go-on")
            keys.insert(0, ("A" if pad else "Enter", "Play on from here", "go-on"))
        else:
            page.button(70, 22, 9, "Back", "back")
        self.key_bar(page, keys)

    def _findings(self) -> list[str]:
        loss = self._loss
        return [
            *map(heard, (sentence(loss.heading), *loss.verdict.sentences, *loss.advice.sentences))
        ]

    def tell(self, page: Page) -> list[Section]:
        when = f"This is deal {self._deal}, before move {self._loss.kept + 1}."
        table = [*table_words.piles(self._board.view), *school_words.sections(self._board)]
        return [Section("Review", [*self._findings(), when]), *table]

    def asked(self, page: Page) -> str:
        choice = "Play on from here, or go back." if self._loss.can_go_on else "Choose Back."
        return " ".join([*self._findings(), choice])
