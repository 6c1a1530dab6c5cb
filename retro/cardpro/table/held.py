"""After a game with opponents: the cards that each seat was last dealt."""

from typing import NamedTuple

from retro.cardpro.graphics import Pen, palette as c
from retro.cardpro.table.phrases import the_cards
from retro.cardpro.ui import Shell
from retro.cardpro.ui.requesters import Report
from retro.cards import Cards
from retro.machines.reading import Section


class Hand(NamedTuple):
    name: str  # "King"
    subject: str  # "The King"
    cards: Cards


class Held(Report):
    def __init__(self, shell: Shell, hands: list[Hand]) -> None:
        super().__init__(shell, "The last hands dealt", 300, 48 + 58 * len(hands))
        self._hands = hands

    def tell(self) -> list[Section]:
        dealt = [f"{hand.subject} had {the_cards(hand.cards)}." for hand in self._hands]
        return [Section(self.heading, dealt)]

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        for row, (name, _, cards) in enumerate(self._hands):
            y, pitch = self.box.y + 25 + 58 * row, min(35, 248 // max(1, len(cards) - 1))
            pen.centred(name, 160, y, c.CREAM)
            left = 144 - pitch * (len(cards) - 1) // 2
            for place, card in enumerate(cards):
                self.shell.deck.draw(pen, card, left + pitch * place, y + 10)
