"""Takes the player's count of a hand: one click on a number, or its digits and Return."""

from collections.abc import Callable
from functools import partial

from retro.cardpro.games.cribbage.club_show import cards_box, paper_box
from retro.cardpro.graphics import Rect
from retro.cardpro.table import Table
from retro.cardpro.ui import Spot, button, in_a_grid
from retro.cardpro.ui.screen import InputHandler
from retro.games.cribbage import COUNTS, View
from retro.games.cribbage_scoring import show_items, total
from retro.games.cribbage_words import meant

_LAST_ROW = 2  # There is no empty row below it, so its keys are smaller.


class CountEntry(InputHandler):
    def __init__(
        self, table: Table[View], is_wanted: Callable[[], bool], review: Callable[[], bool]
    ) -> None:
        self._is_wanted, self._review = is_wanted, review
        self._table = table
        self._digits = ""

    @property
    def default(self) -> str:
        """Never a number that was not typed, or a hasty Return would claim it."""
        return f"count-{self._digits}" if self._digits else "count"

    def clear(self) -> None:
        self._digits = ""

    def spots(self, row: int) -> list[Spot]:
        """The keys lie beside the hand, below the counts that have been made."""
        keys = []
        for move, points in COUNTS.items():
            press, lit = partial(self._claim, points), move == self.default
            keys.append(button(str(points), press, name=move, lit=lit))
        explain = partial(self._table.refuse, "type or pick a count from 0 to 29")
        x, y, _, _ = paper_box(row)
        if row < _LAST_ROW:
            keys = in_a_grid(keys, Rect(x + 1, y + 1, 28, 22), columns=6, gap=-1)
        else:
            keys = in_a_grid(keys, Rect(x - 1, y + 1, 17, 19), columns=10, gap=-1)
        return [Spot("count", cards_box(row), explain), *keys]

    def _claim(self, said: int) -> None:
        view = self._table.view
        if view.to_count and view.starter:
            true = total(show_items(view.to_count.cards, view.starter, view.to_count.is_crib))
            self._table.play(f"count-{meant(said, true)}")

    def key(self, name: str, repeated: bool) -> bool:
        if self._table.flows.running or repeated:
            return False
        if name == "A" or not self._is_wanted():
            return name == "A" and self._review()
        if name == "BACKSPACE":
            self._digits = self._digits[:-1]
        elif len(name) == 1 and name.isdecimal():
            typed = str(int(self._digits + name))
            self._digits = typed if f"count-{typed}" in COUNTS else ""
            if not self._digits:
                self._table.refuse(f"a count is from 0 to 29, not {typed}")
        else:
            return False
        if self._digits:
            self._table.shell.announcer.say(f"Press Return to claim {self._digits}.")
        return True
