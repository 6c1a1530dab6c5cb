"""Monte Carlo, with the 68030's vanishing pointer."""

from retro.cardpro.deck import card_rect
from retro.cardpro.fittings import counter
from retro.cardpro.pen import Pen
from retro.cardpro.screen import Flow, pause
from retro.cardpro.spots import Spot
from retro.cardpro.stage import Place
from retro.cardpro.table import SLIDE, Table
from retro.games.monte_carlo import COLUMNS, View
from retro.hardware.bitmap import Rect

_PACK, _TAKEN = (14, 20), (274, 20)


def working_frames(cards_left: int) -> int:
    """How long the 030 works after the cards stop: 15 frames with 50 left, up to 125 with 2."""
    return 15 + (50 - cards_left) * 110 // 48 if cards_left else 0


class MonteCarlo(Table[View]):
    gives_hints = allows_undo = True
    _working = False

    def prepare(self) -> None:
        self._profile = self.app.profile

    def _grid(self) -> list[Place]:
        return [
            Place(card, card, 66 + 39 * (place % COLUMNS), 18 + 46 * (place // COLUMNS), _PACK)
            for place, card in enumerate(self.seen.grid)
        ]

    def places(self) -> list[Place]:
        return [Place(card, card, *_TAKEN) for card in self.seen.removed[-4:]] + self._grid()

    def card_spots(self) -> list[Spot]:
        return self.spots_on(self._grid(), self.pick_two)

    def animate(self, before: View, move: str) -> Flow:
        profile = self._profile
        self.app.sound("score")
        frames, stagger = self.app.paced(profile.frames(SLIDE)), round(1 / profile.speed)
        self.stage.show(self.places(), frames, self.app.paced(stagger))
        if profile.pauses:
            self._working = True
            yield from self.cards_at_rest()
            if left := 52 - len(self.seen.removed):
                yield from pause(profile.frames(working_frames(left)))
            self._working = False

    @property
    def pointer(self) -> str | None:
        return None if self._working else super().pointer

    def prompt(self) -> str:
        if self._working:
            return "Working..."
        return (
            "Now click its partner." if self.selected else "Click two touching cards of one rank."
        )

    def verdict(self) -> str:
        return "Blocked"

    def summary(self) -> str:
        if not self.match.history:
            return "This deal has no pair to start with."
        taken = len(self.seen.removed)
        return (
            "You cleared the whole pack." if taken == 52 else f"You took {taken} of the 52 cards."
        )

    def draw_under(self, pen: Pen) -> None:
        self.deck.draw_pack(pen, self.seen.pack, *_PACK)
        pen.well(card_rect(*_TAKEN))
        counter(pen, Rect(8, 72, 44, 30), "Pack", self.seen.pack)
        counter(pen, Rect(268, 72, 44, 30), "Taken", len(self.seen.removed))


TABLE = MonteCarlo
