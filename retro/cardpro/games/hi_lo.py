"""Hi-Lo."""

from functools import partial

from retro.cardpro.graphics import Pen, Rect, counter, palette as c
from retro.cardpro.table import Flow, Offers, Parts, Place, Table, phrases
from retro.cardpro.ui import Spot, button
from retro.games.hi_lo import EQUAL, FREE, RIGHT, ROW, WRONG, View
from retro.machines.reading import Section

_LEFT, _PITCH, _ROW_Y = 21, 35, 128
_FAN = 15  # of the finished rows, each shows this much
_OUTCOMES = {
    RIGHT: ("tick", "score", "Right!", c.LIME),
    WRONG: ("cross", "bad", "Wrong.", c.PINK),
    EQUAL: ("equal", "flip", "A tie.", c.CREAM),
}
_TOLD = {RIGHT: "guessed right", WRONG: "guessed wrong", EQUAL: "a tie", FREE: "turned for you"}
_GUESSES = {"higher": ("UP", Rect(76, 190, 82, 30)), "lower": ("DOWN", Rect(162, 190, 82, 30))}


class HiLo(Table[View]):
    offers = Offers(instructions=False)
    _turning: View | None = None  # the view that stays on show until the card has turned

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._row = (len(self.view.turned) - 1) // ROW  # the row in play, as the table shows it

    def places(self) -> list[Place]:
        turned, places = self.view.turned, []
        for index in range(ROW * (self._row + 1)):
            row, column = divmod(index, ROW)
            card = turned[index] if index < len(turned) else None
            y = _ROW_Y if row == self._row else 18 + _FAN * row
            places.append(Place(index, card, _LEFT + _PITCH * column, y, (-34, _ROW_Y)))
        return places

    def card_spots(self) -> list[Spot]:
        cursor = self.shell.cursor
        # Up and Down guess, unless they are needed to bring the focus back from elsewhere.
        away = cursor.by_keys and cursor.focus not in (None, *(r for _, r in _GUESSES.values()))
        spots = []
        for guess, (key, rect) in _GUESSES.items():
            label, play = f"  {guess.title()}", partial(self.play, guess)
            spots.append(button(label, play, "" if away else key, name=guess, rect=rect))
        return spots

    def animate(self, before: View, move: str) -> Flow:
        _, sound, remark, colour = _OUTCOMES[self.view.outcomes[len(before.turned)]]
        self._turning = before
        yield from self.move_cards("flip", frames=10)
        self._turning = None
        self.sound(sound)
        row_goes_on = len(self.view.turned) % ROW and self.view.outcomes[-1] != FREE
        self.feedback.show(f"{remark} {self.prompt()}" if row_goes_on else remark, colour)
        if self.view.outcomes[-1] == FREE:
            yield from self.stage.wait(40)
            self._row += 1
            self.feedback.say("")
            yield from self.move_cards("swish", stagger=2)

    def prompt(self) -> str:
        return "" if self._turning else f"Higher or lower than {self.view.turned[-1].label}?"

    def verdict(self) -> str:
        return f"{self.view.percentage}% right"

    def summary(self) -> str:
        return f"You scored {self.view.outcomes.count(RIGHT)}."

    def draw_under(self, pen: Pen) -> None:
        outcomes = (self._turning or self.view).outcomes
        for column, outcome in enumerate(outcomes[ROW * self._row : ROW * (self._row + 1)]):
            if outcome != FREE:
                pen.art("marks", _OUTCOMES[outcome][0], _LEFT + 16 + _PITCH * column, _ROW_Y + 52)
        if not self.over:
            counter(pen, Rect(14, 190, 56, 30), "Score", outcomes.count(RIGHT))
            counter(pen, Rect(250, 190, 56, 30), "Row", f"{self._row + 1}/6")

    def draw_over(self, pen: Pen) -> None:
        for key, rect in () if self.over else _GUESSES.values():
            pen.art("marks", key.lower(), rect.x + 15, rect.centre[1])

    # In plain words

    def tell(self) -> list[Section]:
        first, (turned, outcomes) = ROW * self._row, self.view
        in_row = zip(turned[first : first + ROW], outcomes[first:], strict=False)
        row = [
            f"Card {number} is the {card.words}, {_TOLD[outcome]}."
            for number, (card, outcome) in enumerate(in_row, 1)
        ]
        score = f"Your score is {outcomes.count(RIGHT)}, in row {self._row + 1} of 6."
        earlier = phrases.grid_rows([card.words for card in turned[:first]], ROW)
        return [
            Section("Score", [score]),
            Section("This row", row),
            Section("Earlier rows", earlier),
        ]

    def tell_move(self, before: View, move: str) -> str:
        guessed = len(before.turned)
        card, outcome = self.view.turned[guessed], self.view.outcomes[guessed]
        score = f" Your score is {self.view.outcomes.count(RIGHT)}." if outcome == RIGHT else ""
        return f"{_OUTCOMES[outcome][2]} It is the {card.words}.{score}"

    def tell_prompt(self) -> str:
        turned = self.view.turned
        if self._turning or len(turned) > ROW * (self._row + 1):  # The next row is still to come.
            return ""
        begins = f"Row {self._row + 1} of 6 begins. " if self.view.outcomes[-1] == FREE else ""
        return f"{begins}Higher or lower than the {turned[-1].words}?"
