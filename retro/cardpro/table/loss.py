"""After a lost game of patience: the table at the move that lost it."""

from collections.abc import Callable
from typing import Any

from retro.bots.remarks import Loss
from retro.cardpro.graphics import Pen, Rect, palette as c, ring
from retro.cardpro.table.board import BoardScreen, parts_for_study
from retro.cardpro.table.console import BAR_HEIGHT, MENU_BUTTON, TallConsole
from retro.cardpro.table.parts import Explanation
from retro.cardpro.table.table import Table
from retro.cardpro.ui import Spot, button
from retro.cardpro.ui.aloud import aloud
from retro.machines.amiga import HEIGHT
from retro.machines.reading import Section
from retro.play.playback import Playback
from retro.support.words import listed

# The buttons stand in the title bar, so that the verdict and the advice can be read together.
_PLAY_ON = Rect(256, 0, 64, BAR_HEIGHT)
_CONSOLE = TallConsole(bar_end=_PLAY_ON.x, bottom=HEIGHT)


class LossScreen(BoardScreen):
    """It shows a copy of the game, which is itself changed only by playing on."""

    def __init__(self, lost: Table[Any], loss: Loss, play_on: Callable[[], None]) -> None:
        super().__init__(lost.shell)
        self._loss, self._play_on = loss, play_on
        copy = Playback(lost.match)
        copy.go_to(loss.kept)
        self.table = table = type(lost)(parts_for_study(self.shell, copy.session))
        table.adopt_plan(loss.shown_marks)
        table.feedback.explain(Explanation(loss.verdict.text, c.GOLD, "", loss.verdict.cards))
        table.show_all_cards()
        table.arrange(frames=0)
        better = table.show_hint(loss.move) if loss.move else []
        self._better = [spot.rect for spot in table.card_spots() if spot.name in better]

    @property
    def default(self) -> str:
        return "go-back-there" if self._loss.can_go_on else "close"

    def spots(self) -> list[Spot]:
        back = button("Back", self.back, name="close", rect=MENU_BUTTON, words="Back to the result")
        play_on = button("Play on", self._go_on, "P", name="go-back-there", rect=_PLAY_ON)
        return (
            [back, play_on._replace(words="Play on from here")] if self._loss.can_go_on else [back]
        )

    def _go_on(self) -> None:
        self.shell.pop()
        self._play_on()

    @property
    def title(self) -> str:
        return self._loss.heading

    @property
    def asked(self) -> str:
        return aloud(f"{self._loss.verdict.text} {self._loss.advice.text}".strip())

    def tell(self) -> list[Section]:
        loss = self._loss
        shown = [f"The table is as it was before move {loss.kept + 1}."]
        if loss.verdict.cards:
            shown.append(f"The light is on the {listed(c.words for c in loss.verdict.cards)}.")
        return [Section("Review", [self.asked, *shown]), *self.table.tell()]

    def draw(self, pen: Pen) -> None:
        lines = (self._loss.verdict.text, c.GOLD), (self._loss.advice.text, c.CYAN)
        self.draw_study(pen, _CONSOLE, [line for line in lines if line[0]])
        for rect in self._better:
            ring(pen, rect, c.CYAN)
