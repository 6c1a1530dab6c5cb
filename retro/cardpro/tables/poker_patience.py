"""Poker Patience. Five rows of cards fill the screen's height, so its console is at the side."""

from typing import TYPE_CHECKING

from retro.bots.thinking import Thinking, Thought
from retro.cardpro import palette as c
from retro.cardpro.console import BAR_HEIGHT, Console
from retro.cardpro.fittings import caption
from retro.cardpro.font import SMALL, SYSTEM
from retro.cardpro.pen import RIGHT, Pen
from retro.cardpro.screen import Flow
from retro.cardpro.spots import Spot, button, in_a_grid
from retro.cardpro.stage import Place
from retro.cardpro.table import Table
from retro.games.poker_patience import POINTS, View, line_names
from retro.hardware.amiga import HEIGHT
from retro.hardware.bitmap import Rect

if TYPE_CHECKING:
    from retro.bots.solvers import Solution

_SIDE = Rect(218, BAR_HEIGHT, 102, HEIGHT - BAR_HEIGHT)
_MIDDLE = _SIDE.centre[0]
_SHORT_NAMES = {
    "royal flush": "royal",
    "straight flush": "st.flush",
    "four of a kind": "four",
    "full house": "house",
    "three of a kind": "three",
    "two pairs": "2 pairs",
    "nothing": "",
}


class _SideConsole(Console):
    def edge(self) -> int:
        return HEIGHT

    def place(self, own: list[Spot], common: list[Spot]) -> list[Spot]:
        return in_a_grid([*common, *own], Rect(_SIDE.x + 4, 160, 47, 16), 2, gap=1)

    def place_ending(self, buttons: list[Spot]) -> list[Spot]:
        return self.place([], buttons)  # which leaves nothing under a second click on Done

    def draw_words(self, pen: Pen) -> None:
        table = self.table
        pen.bevel(_SIDE, c.NAVY, c.BLUE, c.BLACK)
        for row, (name, points) in enumerate(list(POINTS.items())[:-1]):
            pen.text(name.capitalize(), _SIDE.x + 7, 20 + 9 * row, c.SKY, SMALL)
            pen.text(str(points), _SIDE.right - 7, 20 + 9 * row, c.WHITE, SMALL, RIGHT)
        words = Rect(_SIDE.x + 4, 104, 95, 52)
        pen.bevel(words, c.INK, c.BLACK, c.INDIGO)
        text, colour = (table.summary(), c.WHITE) if table.over else self.words()
        if table.over:
            pen.centred(
                "Resigned" if table.match.forfeit else table.verdict(), _MIDDLE, 109, c.GOLD
            )
            words = Rect(words.x, words.y + 13, words.w, words.h - 9)
        pen.paragraph(text, words.grown(-4), colour, SMALL)
        pen.bevel(Rect(_SIDE.x + 4, 214, 95, 38), c.INK, c.BLACK, c.INDIGO)
        pen.centred("Total", _MIDDLE, 219, c.SKY, SYSTEM)
        pen.heading(str(table.match.scores[0]), _MIDDLE, 232)


class PokerPatience(Table[View]):
    gives_hints = allows_undo = True
    console_type = _SideConsole

    def prepare(self) -> None:
        self._par: int | None = None
        self._par_search = Thought(self._solve(), slices=2)
        self._scored: tuple[object, list[str]] = (None, [])

    def _solve(self) -> "Thinking[Solution]":
        from retro.bots.solvers import solve

        return (yield from solve(self.match.game, self.match.states[0]))

    def _par_is_due(self) -> bool:
        """Par is worked out in odd moments, so that it is ready when the player is."""
        idle = self.app.frame % 3 == 0 and not (self.refusing or self.stage.moving)
        return self._par is None and (self.over or idle)

    @property
    def thinking(self) -> bool:
        return super().thinking or self._par_is_due()

    def step(self) -> None:
        super().step()
        if self._par_is_due() and self._par_search.step():
            self._par = self._par_search.answer.score

    def places(self) -> list[Place]:
        return [
            Place(card, card, 3 + 34 * (place % 5), 15 + 45 * (place // 5), (71, -44))
            for place, card in enumerate(self.seen.grid)
        ]

    def card_spots(self) -> list[Spot]:
        return self.spots_on(self.places(), self.pick_two)

    def actions(self) -> list[Spot]:
        return [button("Done", lambda: self.play("done"), "O")]

    def animate(self, before: View, move: str) -> Flow:
        yield from super().animate(before, move)
        gain = self.match.scores[0] - self.match.rules.scores(before)[0]
        if gain:
            self.say(f"That swap {'gained' if gain > 0 else 'lost'} {abs(gain)}.")
            self.app.sound("score" if gain > 0 else "place")

    def describe(self, move: str) -> str:
        return "Done" if move == "done" else f"Swap {super().describe(move)}"

    def prompt(self) -> str:
        if self.selected:
            return "Now click the card to swap it with."
        return "Click two cards to swap them. Click Done when you can do no better."

    def verdict(self) -> str:
        return "Finished"

    def summary(self) -> str:
        if self._par is None:
            return "Working out this deal's par..."
        over_par = self.match.scores[0] - self._par
        remark = "You beat it!" if over_par > 0 else f"You are {-over_par} short."
        return f"Par for this deal is {self._par}. {remark if over_par else 'You made it!'}"

    def draw_under(self, pen: Pen) -> None:
        if self._scored[0] is not self.seen:
            self._scored = self.seen, line_names(self.seen.grid)
        for line, name in enumerate(self._scored[1]):
            points, short = POINTS[name], _SHORT_NAMES.get(name, name)
            colour = c.GOLD if points else c.LIME
            if line < 5:
                pen.well(Rect(175, 24 + 45 * line, 40, 26))
                caption(pen, short, 195, 28 + 45 * line)
                pen.centred(str(points), 195, (38 if points else 33) + 45 * line, colour)
            else:
                caption(pen, short, 19 + 34 * (line - 5), 241)
                caption(pen, str(points), 19 + 34 * (line - 5), 249, colour)


TABLE = PokerPatience
