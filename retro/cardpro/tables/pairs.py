"""Pairs."""

from functools import partial

from retro.cardpro.deck import card_rect
from retro.cardpro.fittings import counter, plural
from retro.cardpro.pen import Pen
from retro.cardpro.screen import Flow
from retro.cardpro.spots import Spot
from retro.cardpro.stage import Place
from retro.cardpro.table import Table
from retro.games.pairs import COLUMNS, PLACES, View
from retro.hardware.bitmap import Rect

_MISS_SHOWN = 60  # frames; turning the next card cuts it short


class Pairs(Table[View]):
    asks_about_instructions = False
    _miss_frames = 0

    def places(self) -> list[Place]:
        seen = self.seen
        face_up = (*seen.matched, seen.first, *(seen.missed if self._miss_frames else ()))
        return [
            Place(
                place,
                card if place in face_up else None,
                12 + 38 * (place % COLUMNS),
                18 + 46 * (place // COLUMNS),
                (324, 150),
            )
            for place, card in enumerate(seen.seen)
        ]

    def card_spots(self) -> list[Spot]:
        return [
            Spot(str(card or place + 1), card_rect(x, y), partial(self._turn, place))
            for place, (_, card, x, y, _) in enumerate(self.places())
        ]

    def _turn(self, place: int) -> None:
        double_click = self._miss_frames > _MISS_SHOWN - 20 and place == self.seen.missed[-1]
        if not double_click:
            self.play(str(place + 1))

    def animate(self, before: View, move: str) -> Flow:
        self._miss_frames = _MISS_SHOWN if self.seen.missed else 0
        self.app.sound("flip")
        if self.seen.matched != before.matched:
            self.app.sound("good")
            self.say("A pair!")
        self.arrange(frames=8)
        yield from ()

    def step(self) -> None:
        if self._miss_frames:
            self._miss_frames -= 1
            if not self._miss_frames:
                self.arrange(frames=8)
        super().step()

    def describe(self, move: str) -> str:
        return f"Card {move}"

    def prompt(self) -> str:
        if self._miss_frames:
            return "No match. Remember them."
        return "Click a card." if self.seen.first is None else "Now find its partner."

    def summary(self) -> str:
        found, moves = len(self.seen.matched) // 2, self.seen.moves_taken
        return f"{plural(found, 'pair')} found in {plural(moves, 'move')}."

    def draw_under(self, pen: Pen) -> None:
        counter(pen, Rect(248, 20, 62, 32), "Moves", self.seen.moves_taken)
        counter(pen, Rect(248, 60, 62, 32), "Pairs to find", (PLACES - len(self.seen.matched)) // 2)
        found = (self.seen.seen[place] for place in self.seen.matched[::2])
        for number, card in enumerate(filter(None, found)):
            self.deck.draw_small(pen, card, 252 + 19 * (number % 3), 102 + 23 * (number // 3))


TABLE = Pairs
