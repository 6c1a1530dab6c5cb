"""Takes the player's count of a hand: one click on a number, or its digits and Return."""

from collections.abc import Callable
from functools import partial
from typing import Any

from retro.cardpro.graphics import Pen, Rect, palette as c
from retro.cardpro.table import Table
from retro.cardpro.ui import Spot, button, in_a_grid
from retro.cardpro.ui.screen import InputHandler
from retro.games.cribbage import COUNTS

_PANEL = Rect(152, 55, 164, 155)
_FIELD = Rect(264, 61, 46, 17)


class CountEntry(InputHandler):
    def __init__(
        self, table: Table[Any], is_wanted: Callable[[], bool], review: Callable[[], bool]
    ) -> None:
        self._is_wanted, self._review = is_wanted, review
        self._table, self._cursor = table, table.shell.cursor
        self._digits = ""

    @property
    def default(self) -> str:
        """Never a number that was not typed, or a hasty Return would claim it."""
        return f"count-{self._digits}" if self._digits else "count"

    def clear(self) -> None:
        self._digits = ""

    def spots(self) -> list[Spot]:
        keys, by_touch = [], self._cursor.by_touch
        for move, points in COUNTS.items():
            press, lit = partial(self._press, move), move == self.default
            keys.append(button(str(points), press, name=move, lit=lit, repeats=by_touch))
        explain = partial(self._table.refuse, "type or pick a count from 0 to 29")
        return [Spot("count", _FIELD, explain), *in_a_grid(keys, Rect(158, 82, 24, 23), 6)]

    def _press(self, move: str) -> None:
        """The keys are small for a finger, so its first tap picks one and its second claims it."""
        if self._cursor.by_touch and move != self.default:
            self._digits = str(COUNTS[move])
            self._table.feedback.say(f"Tap {self._digits} again to claim it.", c.CREAM)
        else:
            self._table.play(move)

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
        return True

    def draw(self, pen: Pen, is_crib: bool) -> None:
        pen.panel(_PANEL._replace(w=_PANEL.w + 2, h=_PANEL.h + 1))
        pen.text(f"Your {'crib' if is_crib else 'hand'} is", 161, 66, c.GOLD)
        pen.bevel(_FIELD, c.BLACK, c.BLACK, c.BLUE)
        pen.centred(self._digits or "?", _FIELD.centre[0], _FIELD.y + 5, c.LIME)
