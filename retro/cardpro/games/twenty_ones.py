"""Twenty 1s."""

from functools import partial

from retro.cardpro.graphics import Pen, Rect, palette as c
from retro.cardpro.graphics.widgets import HURRY_SECONDS, clock, counter, seconds_left
from retro.cardpro.table import Flow, Place, Table, pause, phrases
from retro.cardpro.table.offers import Dial, Offers, Preset, SetupChoices
from retro.cardpro.ui import Spot
from retro.cards import Cards
from retro.games.twenty_ones import COLUMNS, LEVELS, TARGET, View, totals
from retro.machines.reading import Section
from retro.match import TICKS_A_SECOND
from retro.support.words import capitalised, counted, plural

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


def _total_words(column: Cards) -> str:
    return " or ".join(map(str, totals(column)))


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
            self.feedback.show(
                "Twenty-one!" if TARGET in totals(cleared) else "Five cards!", c.LIME
            )
        self.arrange(frames=_TURN, exit_to=_AWAY)
        yield from pause(_TURN)  # the next card must be seen before it is played

    def step(self) -> None:
        if self._clearing_frames:
            self._clearing_frames -= 1
            if not self._clearing_frames:
                self.arrange(exit_to=_AWAY)

    def describe(self, view: View, move: str) -> str:
        return move if move == "pass" else f"Column {move}"

    @property
    def _clock_waits(self) -> bool:
        is_timed = self.match.ticks_left is not None
        return is_timed and bool(self.session.notes.daily) and not self.match.history

    def prompt(self) -> str:
        if self._clock_waits:
            return "Click a column to start the clock."
        return "Click a column, or pass." if self.view.passes else "Click a column."

    def verdict(self) -> str:
        return "No room"

    def summary(self) -> str:
        played = self.match.scores[0]
        if played == 52 and self.match.ticks_left is None:
            return f"{capitalised(counted(self.view.passes, 'pass', 'passes'))} to spare."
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
        if self.match.ticks_left is not None:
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

    # In plain words

    def _passes_words(self) -> str:
        return f"{counted(self.view.passes, 'pass', 'passes')} left"

    def label(self, name: str) -> tuple[str, str]:
        if name == "pass":
            return "Your move", f"pass, {self._passes_words()}"
        column = self.view.columns[int(name) - 1]
        holds = f"total {_total_words(column)}, {counted(len(column), 'card')}"
        return "Your move", f"column {name}, {holds if column else 'empty'}"

    def tell(self) -> list[Section]:
        view = self.view
        columns = [
            f"Column {number} makes {_total_words(column)}, with the {phrases.card_list(column)}."
            if column
            else f"Column {number} is empty."
            for number, column in enumerate(view.columns, 1)
        ]
        is_asked = self.match.turn is not None and not self.autoplay.active
        pack = [f"The turned card is the {view.card.words}."] if view.card and not is_asked else []
        pack.append(f"The pack has {counted(view.unturned, 'card')}.")
        pack.append(f"You have {self._passes_words()}.")
        return [Section("The columns", columns), Section("The pack", pack)]

    def tell_move(self, before: View, move: str) -> str:
        told, card = self._move_words(move), self.view.card
        if card and self.match.turn is None:
            return f"{told} The {card.words} comes next, and fits nowhere."
        if before.card and self.autoplay.unattended:  # No prompt has named the card.
            return f"{capitalised(before.card.words)}. {told}"
        return told

    def _move_words(self, move: str) -> str:
        if move == "pass":
            return f"You passed, and have {self._passes_words()}."
        if cleared := self.view.cleared:
            why = "makes 21" if TARGET in totals(cleared) else "has five cards"
            return f"Column {move} {why}, and is cleared."
        return f"Column {move} makes {_total_words(self.view.columns[int(move) - 1])}."

    def tell_prompt(self) -> str:
        card = self.view.card
        waits = " The clock starts on your first move." if self._clock_waits else ""
        return f"Where does the {card.words} go?{waits}" if card else ""
