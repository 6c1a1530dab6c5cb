"""A table's surroundings: the baize, the title bar, and the console with its words and buttons."""

from functools import partial
from typing import TYPE_CHECKING, Any, ClassVar

from retro.cardpro import palette as c
from retro.cardpro import preferences
from retro.cardpro.fireworks import Fireworks
from retro.cardpro.font import SMALL, fitting
from retro.cardpro.pen import GOLD_SHINE, LEFT, RIGHT, Pen
from retro.cardpro.screens.reader import game_help
from retro.cardpro.screens.requesters import DealNumber, Question
from retro.cardpro.spots import Spot, button, in_a_row
from retro.games import TITLES
from retro.hardware.amiga import HEIGHT, WIDTH
from retro.hardware.bitmap import Rect
from retro.match import PLAYER

if TYPE_CHECKING:
    from retro.cardpro.table import Table

BAR_HEIGHT = 14
SILVER_SHINE = (0xFFF, 0xCDF, 0x89C)

_BUTTONS_Y, _ENDING_TOP = 241, 205
_DEAL_BUTTON = Rect(205, 0, 73, BAR_HEIGHT)
_QUIET = 30  # frames
_FORFEITS = {"resign": "You resigned", "timeout": "Time is up"}


class Console:
    """Along the bottom of the screen. It grows upwards to hold the ending."""

    top: ClassVar = 227

    def __init__(self, table: "Table[Any]") -> None:
        self.table, self.app = table, table.app
        self._fireworks: Fireworks | None = None
        self._layout_for: object = None
        self._layout: list[Spot] = []
        self._mashing_until = 0

    def swallows(self, key: str) -> bool:
        """An ending ignores Return until it has been let alone, or mashing would skip it."""
        if key not in ("RETURN", "SPACE"):
            self._mashing_until = 0
            return False
        mashing, self._mashing_until = self.app.frame < self._mashing_until, self.app.frame + _QUIET
        return mashing and self.table.over

    def buttons(self) -> list[Spot]:
        table, match = self.table, self.table.match
        own = table.ending_actions() if table.over else table.actions()
        # Laying out is the dearest part of a frame, so it is done only when something changed.
        facts = (
            table.over,
            table.in_interlude,
            table.coach.demo,
            len(match.history),
            len(match.undone),
        )
        source = (facts, [(spot.label, spot.lit, spot.enabled) for spot in own])
        if source != self._layout_for:
            self._layout_for = source
            if table.over:
                placed = self.place_ending([*self._ways_on(), *table.coach.ending_buttons(), *own])
            elif table.in_interlude:
                placed = self.place_ending(own)
            else:
                placed = self.place(
                    own, [*table.coach.buttons(), button("New", self._ask_new, "N")]
                )
            self._layout = placed + self._bar_buttons()
        return self._layout

    def place(self, own: list[Spot], common: list[Spot]) -> list[Spot]:
        return in_a_row(own, 2, _BUTTONS_Y, LEFT, 2) + in_a_row(common, 318, _BUTTONS_Y, RIGHT, 2)

    def place_ending(self, buttons: list[Spot]) -> list[Spot]:
        crowded = sum(len(spot.label or "") for spot in buttons) > 32
        return in_a_row(buttons, 160, _BUTTONS_Y, gap=2, padding=6 if crowded else 10)

    def _bar_buttons(self) -> list[Spot]:
        table, app = self.table, self.app
        game, label = table.match.game, f"Deal {table.match.deal}"
        ask_for_deal = partial(
            DealNumber, app, partial(app.router.typed_deal, game, table.match.options)
        )
        show_help = partial(game_help, app, game, not table.asks_about_instructions)
        spots = [
            button(label, lambda: app.push(ask_for_deal()), "G", name="deal", rect=_DEAL_BUTTON),
            button("Help", lambda: app.push(show_help()), "H", rect=Rect(278, 0, 42, BAR_HEIGHT)),
        ]
        menu = button("Menu", table.exit, rect=Rect(0, 0, 42, BAR_HEIGHT))
        return [menu._replace(name="exit") if table.over else menu, *spots]

    def _ways_on(self) -> list[Spot]:
        match = self.table.match
        return [
            button("New deal", self._new_deal, "N"),
            button("Same deal", partial(self._deal, match.game, match.deal), "S"),
            button("Menu", self.app.router.menu),
        ]

    def _deal(self, game: str, number: int) -> None:
        self.app.router.deal(game, number, self.table.match.options)

    def _new_deal(self) -> None:
        self.app.router.new_deal(self.table.match.game, self.table.match.options)

    def _ask_new(self) -> None:
        if not self.table.session.begun or self.table.coach.from_record:
            self._new_deal()
            return
        keep = button("Keep it", self._new_deal, "K")
        resign = button("Resign", partial(self.table.play, "resign"), "R")
        text = "Keep this game for later and deal a new one, or resign it?"
        self.ask("New deal", text, keep, resign, button("Play on", lambda: None, "P"))

    def ask_to_stop_watching(self) -> None:
        answers = button("Watch on", lambda: None, "W"), button("Menu", self.app.router.menu)
        self.ask("Record", "The record is paused.", *answers)

    def ask(self, heading: str, text: str, *answers: Spot) -> None:
        self.app.push(Question(self.app, heading, text, *answers))

    def celebrate(self) -> None:
        if not preferences.NO_FLASHING.get(self.app.store):
            self._fireworks = Fireworks(self.table.match.deal)

    def step(self) -> None:
        if self._fireworks and not (self.table.over and self._fireworks.step()):
            self._fireworks = None

    def heading(self) -> tuple[str, tuple[int, ...]]:
        match = self.table.match
        if match.winner == PLAYER:
            return "You win!", GOLD_SHINE
        if match.forfeit:
            return _FORFEITS[match.forfeit], SILVER_SHINE
        return self.table.verdict(), SILVER_SHINE if match.rules.contest else GOLD_SHINE

    def words(self) -> tuple[str, int]:
        table = self.table
        return (table.message, table.message_colour) if table.message else (self.prompt(), c.WHITE)

    def prompt(self) -> str:
        table = self.table
        if table.coach.thinking:
            return "Thinking..."
        if table.coach.playing:
            return "Demo: any key stops it." if table.coach.demo else "Watching a record."
        return table.prompt() if table.match.turn is not None else ""

    def edge(self) -> int:
        return _ENDING_TOP if self.table.over else self.top

    def draw_baize(self, pen: Pen) -> None:
        lines = self.edge() - BAR_HEIGHT
        pen.gradient(c.BACKDROP, 0, BAR_HEIGHT, 0x45B, 0x238, 0x114)
        pen.gradient(c.BACKDROP, BAR_HEIGHT, lines, 0x042, 0x074, 0x185, 0x074, 0x042)
        pen.weave(Rect(0, BAR_HEIGHT, WIDTH, lines), "baize")

    def draw(self, pen: Pen) -> None:
        if self._fireworks:
            self._fireworks.draw(pen)
        pen.fill(Rect(0, 0, WIDTH, BAR_HEIGHT), c.BACKDROP)
        pen.fill(Rect(0, BAR_HEIGHT - 1, WIDTH, 1), c.BLACK)
        pen.text(TITLES[self.table.match.game], 44, 3, c.GOLD)
        if self.table.coach.to_watch is not None or self.table.coach.demo:
            note = "demo" if self.table.coach.demo else "record"
        else:
            note = "assisted" if self.table.session.assisted else ""
        pen.text(note, _DEAL_BUTTON.x - 2, 4, c.SKY, SMALL, RIGHT)
        self.draw_words(pen)

    def draw_words(self, pen: Pen) -> None:
        top = self.edge()
        pen.gradient(c.BACKDROP, top, HEIGHT - top, 0x227, 0x114, 0x002)
        pen.fill(Rect(0, top, WIDTH, HEIGHT - top), c.BACKDROP)
        pen.fill(Rect(0, top - 1, WIDTH, 1), c.BLACK)
        pen.fill(Rect(0, top, WIDTH, 1), c.BLUE)
        if not self.table.over:
            self.draw_lines(pen)
            return
        heading, shine = self.heading()
        pen.heading(heading, 160, top + 5, shine)
        self.line(pen, self.table.summary(), top + 24, c.WHITE)
        if self.table.match.winner == PLAYER:
            for x in (18, WIDTH - 18):
                pen.art("marks", "trophy", x, top + 18)

    def draw_lines(self, pen: Pen) -> None:
        text, colour = self.words()
        self.line(pen, text, self.top + 4, colour)

    def line(self, pen: Pen, text: str, y: int, colour: int) -> None:
        pen.centred(text, 160, y, colour, fitting(text, WIDTH - 4))
