"""Tiles."""

from retro.cardpro.graphics import Pen, Rect, palette as c
from retro.cardpro.graphics.widgets import caption, clock, counter, wooden_frame
from retro.cardpro.table import Flow, Place, Table, phrases, spots_on
from retro.cardpro.table.offers import Offers, Preset, SetupChoices
from retro.cardpro.ui import Spot
from retro.cards import BY_NAME
from retro.games.rules import TIMED, UNTIMED
from retro.games.tiles import COLUMNS, FULL, LEVELS, SHORT, SHORT_SLIDES, TARGET, View, step_towards
from retro.machines.reading import Section
from retro.support.words import counted, duration, plural

_TRAY = Rect(8, 20, 198, 180)
_BEGINNER = Preset("Beginner", {"shuffle": SHORT}, f"{SHORT_SLIDES} slides, no clock")
_TIMED = tuple(
    Preset(level.title(), {"seconds": time, "shuffle": FULL, "timing": TIMED}, duration(time))
    for level, time in LEVELS.items()
)
_NO_CLOCK = Preset("No clock", {"shuffle": FULL, "timing": UNTIMED}, "As long as you like")
_SETUP = SetupChoices("How hard a game?", (_BEGINNER, *_TIMED, _NO_CLOCK))
_WAYS = {1: "left", -1: "right", COLUMNS: "up", -COLUMNS: "down"}  # by the gap's step
_GOAL = (
    "Each row must run from the ace to the six: clubs in row 1, then diamonds, hearts and spades.",
    "The gap must end in the last place, after the five of spades.",
)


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

    # In plain words

    def label(self, name: str) -> tuple[str, str]:
        card, grid = BY_NAME[name], self.view.grid
        place = grid.index(card)
        group, told = phrases.grid_label(card.words, place, COLUMNS)
        if TARGET[place] == card:
            told += ", in place"
        if step := step_towards(grid.index(None), place):
            told += f", slides {_WAYS[step]}"
        return group, told

    def _gap_words(self) -> str:
        return f"The gap is in {phrases.grid_place(self.view.grid.index(None), COLUMNS)}."

    def tell(self) -> list[Section]:
        cells = [card.words if card else "the gap" for card in self.view.grid]
        moves = counted(self.view.moves_taken, "move")
        progress = f"You have {sum(self._in_place())} of the 23 cards in place, after {moves}."
        grid = [self._gap_words(), *phrases.grid_rows(cells, COLUMNS), progress]
        return [Section("The grid", grid), Section("The goal", list(_GOAL))]

    def tell_move(self, before: View, move: str) -> str:
        gap, place = before.grid.index(None), self.view.grid.index(None)
        step = step_towards(gap, place)
        slid = phrases.card_list(filter(None, (before.grid[p] for p in range(place, gap, -step))))
        return f"The {slid} slid {_WAYS[step]}. {self._gap_words()}"

    def tell_advice(self, view: View, move: str) -> str:
        card = BY_NAME[move]
        return f"slide the {card.words}, in {phrases.grid_place(view.grid.index(card), COLUMNS)}"

    def tell_prompt(self) -> str:
        waits = "" if self.match.history or self.match.ticks_left is None else f" {self.prompt()}"
        return f"Choose a card in line with the gap.{waits}"
