"""A win on an empty table: cards leap up, wheel round a cup under fireworks, and drop again."""

from math import cos, sin, tau

from retro.cardpro.graphics import Pen
from retro.cardpro.graphics.deck import CARD_HEIGHT, CARD_WIDTH, Deck
from retro.cardpro.table.fireworks import Fireworks
from retro.cardpro.table.stage import Point
from retro.cards import shuffled
from retro.machines.amiga import HEIGHT

_CARDS = 20
_FLIGHT, _SETTING_OFF, _WHEELING = 24, 30, 140  # frames
_TURN = 260  # frames for the wheel to go round
_WIDTHS = (24, 14, 4, 4, 14, 24)


class Celebration:
    def __init__(self, deck: Deck, centre: Point, seed: int) -> None:
        self._deck, self._centre, self._fireworks = deck, centre, Fireworks(seed)
        self._flying = shuffled(seed)[:_CARDS]
        self._age = 0

    def step(self) -> bool:
        """False once every card is back."""
        self._age += 1
        return self._age < 2 * (_FLIGHT + _SETTING_OFF) + _WHEELING

    def draw(self, pen: Pen) -> None:
        pen.art("marks", "cup", self._centre[0], self._centre[1] + self._cup_drop())
        for number, card in enumerate(self._flying):
            share = number / len(self._flying)
            age = self._age - round(share * _SETTING_OFF)
            turning = (age - _FLIGHT - _WHEELING // 2 - round(share * _SETTING_OFF)) // 2
            width = _WIDTHS[turning] if 0 <= turning < len(_WIDTHS) else CARD_WIDTH
            self._deck.draw(pen, card, *self._place(share, age), width)
        self._fireworks.draw(pen, self._age)

    def _cup_drop(self) -> int:
        return round(-180 * (1 - _away(self._age - _SETTING_OFF // 2)))

    def _place(self, share: float, age: int) -> Point:
        home = self._centre[0], HEIGHT + 4
        angle, (middle, level), away = tau * (share + self._age / _TURN), self._centre, _away(age)
        x = middle - CARD_WIDTH / 2 + min(128, middle - 20) * cos(angle)
        y = level - CARD_HEIGHT / 2 + 66 * sin(angle)
        return round(home[0] + (x - home[0]) * away), round(home[1] + (y - home[1]) * away)


def _away(age: int) -> float:
    """From 0, at home, to 1 in the wheel, and back."""
    along = max(0, min(1, age / _FLIGHT, (2 * _FLIGHT + _WHEELING + _SETTING_OFF - age) / _FLIGHT))
    return along * along * (3 - 2 * along)
