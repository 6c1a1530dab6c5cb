"""Shows Whist's last trick again."""

from retro.cardpro.graphics import Pen, caption, palette as c
from retro.cardpro.ui import Shell
from retro.cardpro.ui.requesters import Report
from retro.cards import Card
from retro.machines.reading import Section


class LastTrick(Report):
    def __init__(self, shell: Shell, cards: dict[str, Card], outcome: str, told: list[str]) -> None:
        super().__init__(shell, "The last trick", 170, 124)
        self._cards, self._outcome, self._told = cards, outcome, told

    def tell(self) -> list[Section]:
        return [Section(self.heading, self._told)]

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        for place, (label, card) in enumerate(self._cards.items()):
            x = 124 + 72 * place
            caption(pen, label, x, self.box.y + 27)
            self.shell.deck.draw(pen, card, x - 16, self.box.y + 38)
        pen.centred(self._outcome, 160, self.box.y + 89, c.CREAM)
