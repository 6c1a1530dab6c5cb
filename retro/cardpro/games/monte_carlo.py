"""Monte Carlo, with the 68030's vanishing pointer."""

from retro.cardpro.graphics import Pen, Rect, card_rect, counter
from retro.cardpro.table import Flow, Offers, Place, pause
from retro.cardpro.table.table import SLIDE, Table, spots_on
from retro.cardpro.ui import Spot
from retro.games.monte_carlo import COLUMNS, View

_PACK, _TAKEN = (14, 20), (274, 20)


def working_frames(cards_left: int) -> int:
    """How long the 030 works after the cards stop: 15 frames with 50 left, up to 125 with 2."""
    return 15 + (50 - cards_left) * 110 // 48 if cards_left else 0


class MonteCarlo(Table[View]):
    offers = Offers(hints=True, undo=True, clears_table=True)

    def _grid(self) -> list[Place]:
        return [
            Place(card, card, 66 + 39 * (place % COLUMNS), 18 + 46 * (place // COLUMNS), _PACK)
            for place, card in enumerate(self.view.grid)
        ]

    def places(self) -> list[Place]:
        return [Place(card, card, *_TAKEN) for card in self.view.removed[-4:]] + self._grid()

    def card_spots(self) -> list[Spot]:
        return spots_on(self._grid(), self.pick_two)

    def animate(self, before: View, move: str) -> Flow:
        profile = self.shell.pace.profile
        self.sound("score")
        frames, stagger = self.shell.pace.frames(profile.frames(SLIDE)), round(1 / profile.speed)
        self.stage.show(self.places(), frames, self.shell.pace.frames(stagger))
        if profile.pauses:
            self.working = True
            yield from self.stage.wait()
            if left := 52 - len(self.view.removed):
                yield from pause(profile.frames(working_frames(left)))
            self.working = False

    def prompt(self) -> str:
        if self.working:
            return "Working..."
        if self.feedback.selected:
            return "Now click its partner."
        return "Click two touching cards of one rank."

    def verdict(self) -> str:
        return "Blocked"

    def summary(self) -> str:
        if not self.match.history:
            return "This deal has no pair to start with."
        if (taken := len(self.view.removed)) == 52:
            return "You cleared the whole pack."
        return f"You took {taken} of the 52 cards."

    def draw_under(self, pen: Pen) -> None:
        self.deck.draw_pack(pen, self.view.pack, *_PACK)
        pen.inset(card_rect(*_TAKEN))
        counter(pen, Rect(8, 72, 44, 30), "Pack", self.view.pack)
        counter(pen, Rect(268, 72, 44, 30), "Taken", len(self.view.removed))
