"""Tiles."""

from retro.cardpro.graphics import Pen, Rect, palette as c
from retro.cardpro.graphics.widgets import caption, clock, counter, wooden_frame
from retro.cardpro.table import Flow, Place, Table, spots_on
from retro.cardpro.table.offers import Offers, Preset, SetupChoices
from retro.cardpro.ui import Spot
from retro.games.tiles import COLUMNS, FULL, LEVELS, SHORT, SHORT_SLIDES, TARGET, View
from retro.support.words import plural

_TRAY = Rect(8, 20, 198, 180)
_BEGINNER = Preset("Beginner", {"shuffle": SHORT}, f"{SHORT_SLIDES} slides, no clock")
_TIMED = tuple(
    Preset(level.title(), {"seconds": seconds, "shuffle": FULL}, f"{seconds // 60} minutes")
    for level, seconds in LEVELS.items()
)
_SETUP = SetupChoices("How hard a game?", (_BEGINNER, *_TIMED))


class Tiles(Table[View]):
    offers = Offers(instructions=False, hints=True, setup=_SETUP)

    def places(self) -> list[Place]:
        x, y, _, _ = _TRAY
        return [
            Place(card, card, x + 33 * (p % COLUMNS), y + 45 * (p // COLUMNS), (90, 230))
            for p, card in enumerate(self.view.grid)
            if card
        ]

    def card_spots(self) -> list[Spot]:
        return spots_on(self.places(), lambda card: self.play(str(card)))

    def animate(self, before: View, move: str) -> Flow:
        self.sound("deal")
        self.arrange(frames=6)
        yield from ()

    def describe(self, view: View, move: str) -> str:
        return f"Slide {super().describe(view, move)}"

    def prompt(self) -> str:
        if not self.match.history and self.match.ticks_left is not None:
            return "The clock starts on your first move."
        return "Click a card in line with the gap."

    def _in_place(self) -> list[bool]:
        return [card == home for card, home in zip(self.view.grid, TARGET, strict=True) if home]

    def summary(self) -> str:
        if self.view.grid == TARGET:
            return f"In order after {plural(self.view.moves_taken, 'move')}."
        return f"{sum(self._in_place())} of 23 in place."

    def draw_under(self, pen: Pen) -> None:
        wooden_frame(pen, _TRAY, c.UMBER)
        pen.inset(Rect(215, 17, 102, 95))
        caption(pen, "Make it look like this", 266, 20, pen.theme.label)
        for place, card in enumerate(filter(None, TARGET)):
            row, column = divmod(place, COLUMNS)
            self.deck.draw_small(pen, card, 219 + 16 * column, 30 + 20 * row)
        y = 118
        if self.match.ticks_left is not None:
            clock(pen, Rect(215, y, 102, 34), self.match)
            y += 40
        counter(pen, Rect(215, y, 50, 34), "Moves", self.view.moves_taken)
        counter(pen, Rect(267, y, 50, 34), "In place", sum(self._in_place()))
