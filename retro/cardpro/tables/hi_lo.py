"""Hi-Lo."""

from functools import partial

from retro.cardpro import palette as c
from retro.cardpro.fittings import counter, plural
from retro.cardpro.pen import Pen
from retro.cardpro.screen import Flow
from retro.cardpro.spots import Spot, button
from retro.cardpro.stage import Place
from retro.cardpro.table import Table
from retro.games.hi_lo import EQUAL, FREE, RIGHT, ROW, WRONG, View
from retro.hardware.bitmap import Rect

_LEFT, _PITCH, _ROW_Y = 12, 35, 126
_FAN = 13  # of the finished rows, each shows this much
_OUTCOMES = {
    RIGHT: ("tick", "score", "Right!", c.LIME),
    WRONG: ("cross", "bad", "Wrong.", c.PINK),
    EQUAL: ("equal", "flip", "A tie.", c.CREAM),
}
_GUESSES = {"higher": ("UP", Rect(76, 190, 82, 30)), "lower": ("DOWN", Rect(162, 190, 82, 30))}


class HiLo(Table[View]):
    asks_about_instructions = False
    _turning: View | None = None  # the view that stays on show until the card has turned

    def prepare(self) -> None:
        self._row = (len(self.seen.turned) - 1) // ROW  # the row in play, as the table shows it

    def places(self) -> list[Place]:
        turned = self.seen.turned
        return [
            Place(
                index,
                turned[index] if index < len(turned) else None,
                _LEFT + _PITCH * (index % ROW),
                _ROW_Y if index // ROW == self._row else 18 + _FAN * (index // ROW),
                (-34, _ROW_Y),
            )
            for index in range(ROW * (self._row + 1))
        ]

    def card_spots(self) -> list[Spot]:
        cursor = self.app.cursor
        # Up and Down guess, unless they are needed to bring the focus back from elsewhere.
        away = cursor.by_keys and cursor.focus not in (None, *(r for _, r in _GUESSES.values()))
        return [
            button(
                f"  {guess.title()}",
                partial(self.play, guess),
                "" if away else key,
                name=guess,
                rect=rect,
            )
            for guess, (key, rect) in _GUESSES.items()
        ]

    def animate(self, before: View, move: str) -> Flow:
        _, sound, remark, colour = _OUTCOMES[self.seen.outcomes[len(before.turned)]]
        self.app.sound("flip")
        self._turning = before
        self.arrange(frames=10)
        yield from self.cards_at_rest()
        self._turning = None
        self.app.sound(sound)
        row_goes_on = len(self.seen.turned) % ROW and self.seen.outcomes[-1] != FREE
        self.say(f"{remark} {self.prompt()}" if row_goes_on else remark, colour)
        if self.seen.outcomes[-1] == FREE:
            yield from self.linger(40)
            self._row += 1
            self.say("")
            self.app.sound("swish")
            self.arrange(stagger=2)
            yield from self.cards_at_rest()

    def prompt(self) -> str:
        return "" if self._turning else f"Higher or lower than {self.seen.turned[-1].label}?"

    def verdict(self) -> str:
        return f"{self.seen.percentage}% right"

    def summary(self) -> str:
        right, wrong, equal = map(self.seen.outcomes.count, (RIGHT, WRONG, EQUAL))
        return f"Score {right}, with {wrong} wrong and {plural(equal, 'tie')}."

    def draw_under(self, pen: Pen) -> None:
        outcomes = (self._turning or self.seen).outcomes
        for row in range(self._row):
            right = outcomes[ROW * row : ROW * (row + 1)].count(RIGHT)
            pen.text(str(right), 295, 20 + _FAN * row, c.GOLD)
            pen.art("marks", "tick", 310, 23 + _FAN * row)
        for column, outcome in enumerate(outcomes[ROW * self._row : ROW * (self._row + 1)]):
            if outcome != FREE:
                pen.art("marks", _OUTCOMES[outcome][0], _LEFT + 16 + _PITCH * column, _ROW_Y + 53)
        if not self.over:
            counter(pen, Rect(12, 190, 52, 30), "Score", outcomes.count(RIGHT))
            counter(pen, Rect(256, 190, 52, 30), "Row", f"{self._row + 1}/6")

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        for key, rect in () if self.over else _GUESSES.values():
            pen.art("marks", key.lower(), rect.x + 15, rect.centre[1])


TABLE = HiLo
