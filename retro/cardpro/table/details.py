"""All that an ending leaves out, one click away."""

from typing import Any

from retro.bots.replay import HintsReplay
from retro.cardpro.graphics import RIGHT, SMALL, Pen, fitting, palette as c
from retro.cardpro.table.table import Table
from retro.cardpro.ui import Spot, button, in_a_row
from retro.cardpro.ui.aloud import aloud
from retro.cardpro.ui.requesters import Report
from retro.machines.reading import Section
from retro.play import coaching, endings
from retro.support.words import sentence

_ROW = 11


class Details(Report):
    def __init__(self, table: Table[Any], more: list[Spot]) -> None:
        session, match = table.session, table.match
        self._summary, self._more = table.summary(), more
        self._adding = endings.Figures(table.shell.games, session)
        self._figures = self._adding.shown
        # Against an opponent, another line of play meets other cards, and so proves nothing.
        self._compares = table.offers.hints and match.rules.seats == 1
        self._hints = HintsReplay(match)
        self._game = match.game
        rows = len(self._figures) + self._compares
        super().__init__(table.shell, "Details", 300, 72 + _ROW * rows)

    def spots(self) -> list[Spot]:
        return in_a_row([*self._more, button("Close", self.back)], 160, self.box.bottom - 21)

    def state(self) -> list[str]:
        return [coaching.hints_words(self._game, self._hints.played)] if self._compares else []

    def tell(self) -> list[Section]:
        figures = [f"{label}: {figure}" for label, figure in self._figures.items()]
        told = [sentence(aloud(each)) for each in (self._summary, *figures) if each]
        return [Section("Figures", told + self.state())]

    def label(self, spot: Spot) -> tuple[str, str]:
        if spot.name == "their-cards":
            return "Commands", "The last hands dealt"
        return super().label(spot)

    def step(self) -> None:
        self._adding.step()
        if self._compares:
            self._hints.step()

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        y = self.box.y + 27
        pen.centred(self._summary, 160, y, c.CREAM, fitting(self._summary, self.box.w - 12))
        y += 15
        for label, figure in self._figures.items():
            pen.text(label, 72, y, c.SKY)
            pen.text(figure, 248, y, align=RIGHT)
            y += _ROW
        if self._compares:
            words = coaching.hints_words(self._game, self._hints.played)
            pen.centred(words, 160, y + 3, c.CYAN, SMALL)
