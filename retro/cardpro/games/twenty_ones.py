"""Twenty 1s."""

from functools import partial

from retro.cardpro.graphics import Pen, Rect, palette as c
from retro.cardpro.graphics.widgets import HURRY_SECONDS, clock, counter, seconds_left
from retro.cardpro.table import Flow, Place, Table, pause
from retro.cardpro.table.offers import Dial, Offers, Preset, SetupChoices
from retro.cardpro.ui import Spot
from retro.games.twenty_ones import COLUMNS, LEVELS, TARGET, View, totals
from retro.match import TICKS_A_SECOND
from retro.support.words import plural

_PACK, _TURNED, _AWAY = (70, 19), (110, 19), (170, -46)
_PASSES = Rect(162, 22, 82, 38)
_GAUGE = Rect(272, 62, 20, 136)
_TURN, _CLEARING_SHOWN = 9, 22  # frames
_PRESETS = tuple(
    Preset(level.title(), {"seconds": time, "passes": passes}, f"{time} seconds, {passes} passes")
    for level, (time, passes) in LEVELS.items()
)
_DIALS = Dial("seconds", range(30, 601, 10)), Dial("passes", range(21))
_SETUP = SetupChoices("How hard a game?", _PRESETS, _DIALS)


def _column(index: int) -> Rect:
    return Rect(8 + 48 * index, 70, 44, 131)


class TwentyOnes(Table[View]):
    offers = Offers(hints=True, setup=_SETUP)
    _clearing_frames = 0

    def _clearing(self) -> int | None:
        """The column that has just cleared, whose cards lie a moment longer."""
        return int(self.view.last_move or 0) - 1 if self._clearing_frames else None

    def places(self) -> list[Place]:
        view, places = self.view, []
        for index, column in enumerate(view.columns):
            box, cards = _column(index), view.cleared if index == self._clearing() else column
            for depth, card in enumerate(cards):
                places.append(Place(card, card, box.x + 6, box.y + 22 + 16 * depth))
        return [*places, Place(view.card, view.card, *_TURNED, _PACK)] if view.card else places

    def card_spots(self) -> list[Spot]:
        boxes = {str(index + 1): _column(index) for index in range(COLUMNS)} | {"pass": _PASSES}
        return [
            Spot(move, box, partial(self.play, move), key=move[0].upper())
            for move, box in boxes.items()
        ]

    def shortcut(self) -> None:
        self.play("pass")

    def animate(self, before: View, move: str) -> Flow:
        cleared = self.view.cleared
        self._clearing_frames = _CLEARING_SHOWN if cleared else 0
        self.sound("good" if cleared else "swish" if move == "pass" else "place")
        if cleared:
            self.feedback.say("Twenty-one!" if TARGET in totals(cleared) else "Five cards!", c.LIME)
        self.arrange(frames=_TURN, exit_to=_AWAY)
        yield from pause(_TURN)  # the next card must be seen before it is played

    def step(self) -> None:
        if self._clearing_frames:
            self._clearing_frames -= 1
            if not self._clearing_frames:
                self.arrange(exit_to=_AWAY)

    def describe(self, view: View, move: str) -> str:
        return move if move == "pass" else f"Column {move}"

    def prompt(self) -> str:
        if self.session.notes.daily and not self.match.history:
            return "Click a column to start the clock."
        return "Click a column, or pass." if self.view.passes else "Click a column."

    def verdict(self) -> str:
        return "No room"

    def summary(self) -> str:
        played = self.match.scores[0]
        if played == 52:
            return f"{plural(seconds_left(self.match), 'second')} to spare."
        return f"You played {played} of the 52 cards."

    def draw_under(self, pen: Pen) -> None:
        view = self.view
        counter(pen, Rect(8, 24, 56, 34), "In the pack", view.unturned)
        self.deck.draw_pack(pen, view.unturned, *_PACK)
        pen.plaque(_PASSES, c.INDIGO, c.SKY, c.NAVY)
        pen.centred("Pass", _PASSES.centre[0], _PASSES.y + 9, c.WHITE if view.passes else c.GREY)
        pen.centred(f"{view.passes} left", _PASSES.centre[0], _PASSES.y + 22, c.GOLD)
        for index, column in enumerate(view.columns):
            box, lit = _column(index), index == self._clearing()
            pen.inset(box)
            pen.centred(str(index + 1), box.centre[0], box.bottom - 12, pen.theme.label)
            head = Rect(box.x, box.y, box.w, 18)
            pen.bevel(head, *((c.GOLD, c.CREAM, c.BRONZE) if lit else (c.INDIGO, c.SKY, c.NAVY)))
            figures = totals(view.cleared)[-1:] if lit else totals(column)
            pen.centred("/".join(map(str, figures)), head.centre[0], head.y + 5)
        self._draw_countdown(pen)

    def _draw_countdown(self, pen: Pen) -> None:
        clock(pen, Rect(248, 24, 68, 34), self.match)
        pen.inset(_GAUGE)
        whole = int(self.match.options["seconds"]) * TICKS_A_SECOND
        height = (_GAUGE.h - 4) * (self.match.ticks_left or 0) // whole
        hurry = seconds_left(self.match) <= HURRY_SECONDS
        colours = (c.RED, c.PINK, c.MAROON) if hurry else (c.GOLD, c.CREAM, c.BRONZE)
        if height > 1:
            bar = Rect(_GAUGE.x + 2, _GAUGE.bottom - 2 - height, _GAUGE.w - 4, height)
            pen.bevel(bar, *colours)
