"""What the four tables against the computer add: its turns, and telling what happened."""

from abc import abstractmethod
from importlib import import_module
from typing import TYPE_CHECKING, Any, ClassVar, Protocol, TypeVar

from retro import bots
from retro.bots.thinking import advance
from retro.cardpro import palette as c
from retro.cardpro import preferences
from retro.cardpro.console import Console
from retro.cardpro.fittings import caption
from retro.cardpro.pen import Pen
from retro.cardpro.screen import Flow, pause
from retro.cardpro.screens.requesters import Report
from retro.cardpro.spots import Spot, button
from retro.cardpro.stage import Place, Point
from retro.cardpro.table import Table
from retro.cards import Cards
from retro.games import module_name
from retro.games.cutting import Cut
from retro.hardware.bitmap import Rect
from retro.match import PLAYER

if TYPE_CHECKING:
    from retro.cardpro.program import CardPro

COMPUTER = 1
_DEMO_WAIT = 130  # frames for which the demo leaves up what a player would click away


class _Eventful(Protocol):
    @property
    def events(self) -> tuple[Any, ...]: ...


View = TypeVar("View", bound=_Eventful)


class _TwoLines(Console):
    """What just happened, or a hint or refusal, above whose turn it is."""

    top = 217

    def draw_lines(self, pen: Pen) -> None:
        table = self.table
        assert isinstance(table, Versus)
        text, colour = self.words() if table.message else (table.news, c.CREAM)
        self.line(pen, text, self.top + 4, colour)
        self.line(pen, self.prompt(), self.top + 14, c.WHITE)

    def prompt(self) -> str:
        table = self.table
        assert isinstance(table, Versus)
        if table.waiting:
            return "Click to go on."
        if table.mover is None or table.mover == PLAYER:
            return super().prompt() if table.mover == PLAYER or table.coach.playing else ""
        return f"{table.names[table.mover]}'s turn."


class Versus(Table[View]):
    """The rules never wait, so the table keeps its own picture, and moves it on event by event."""

    gives_hints = True
    console_type = _TwoLines
    names: ClassVar[tuple[str, ...]] = ("You", "Computer")
    worth_retelling: ClassVar[tuple[type, ...]] = ()  # events that leaving must not skip
    news = ""
    mover: int | None = None  # whose turn the table is showing
    _going_on: tuple[Spot, ...] = ()

    @abstractmethod
    def catch_up(self) -> None:
        """Set the table's picture to the view."""

    @abstractmethod
    def tell(self, event: Any) -> Flow: ...

    def own_actions(self) -> list[Spot]:
        return []

    def thinking_time(self) -> int:
        """The least number of frames that the computer seems to think."""
        return 25

    @property
    def thinking(self) -> bool:
        return super().thinking or self.mover not in (None, PLAYER)

    def does(self, seat: int, verb: str) -> str:
        """'You play', 'Computer plays'."""
        ending = "" if seat == PLAYER else "es" if verb.endswith("s") else "s"
        return f"{self.names[seat]} {verb}{ending}"

    def opening(self) -> Flow:
        yield from self.animate(self.seen, "")

    def resumption(self) -> Flow:
        now = self.seen
        retell = any(isinstance(event, self.worth_retelling) for event in now.events)
        if retell:
            self.seen = self.match.rules.view(self.match.states[-2], PLAYER)
        self.catch_up()
        self.news = "The game goes on where you left it."
        yield from super().resumption()
        if retell:
            before, self.seen = self.seen, now
            yield from self.animate(before, self.match.history[-1])

    def animate(self, before: View, move: str) -> Flow:
        self.mover = None
        for event in self.seen.events:
            yield from self.tell(event)
        self._going_on = ()
        if self.match.turn is not None:
            self.catch_up()
            self.arrange()

    def others_play(self) -> Flow:
        level = "gentle" if preferences.GENTLE.get(self.store) else "best"
        while (seat := self.match.turn) not in (None, PLAYER):
            assert seat is not None
            self.mover, began = seat, self.app.frame
            yield
            move = self.coach.recorded_move()
            if move is None:
                thought = bots.think(self.match.game, self.match.view(seat), level)
                move = (yield from advance(thought)).move
            yield from pause(began + self.app.paced(self.thinking_time()) - self.app.frame)
            yield from self.make(move)
        self.mover = self.match.turn

    def show_cut(self, cut: Cut, pack: Point, y: int, result: str) -> Flow:
        self.news = "Cutting the pack."
        cards = [Place(card, card, 124 + 40 * seat, y, pack) for seat, card in enumerate(cut.cards)]
        self.stage.show(cards, self.app.paced(16), stagger=self.app.paced(14))
        self.app.sound("flip")
        yield from self.cards_at_rest()
        yours, theirs = (card.label for card in cut.cards)
        outcome = "cut again" if cut.winner is None else self.does(cut.winner, result).lower()
        self.news = f"Your {yours}, its {theirs}: {outcome}."
        yield from pause(80)
        self.stage.show([], self.app.paced(10), exit_to=pack)
        yield from self.cards_at_rest()

    def go_on(self, label: str = "Go on", *others: Spot) -> Flow:
        """Leave everything up until the player has read it."""
        yield from self.cards_at_rest()
        for _ in range(_DEMO_WAIT):
            if not self.coach.playing:
                break
            yield
        self._going_on = (button(label, self._release, name="go-on"), *others)
        self.waiting = not self.coach.playing
        while self.waiting:
            yield

    def _release(self) -> None:
        self.waiting = False

    @property
    def default(self) -> str | None:
        return "go-on" if self.waiting else super().default

    def press(self, x: int, y: int, right: bool) -> bool:
        if self.waiting and (right or 14 <= y < _TwoLines.top):
            self._release()
            return True
        return super().press(x, y, right)

    @property
    def in_interlude(self) -> bool:
        return bool(self._going_on)

    def actions(self) -> list[Spot]:
        return list(self._going_on) or self.own_actions()

    def ending_actions(self) -> list[Spot]:
        return [button("Cards", self._show_held, "C", name="their-cards")]

    def _show_held(self) -> None:
        rules = import_module(f"retro.games.{module_name(self.match.game)}")
        # Resigning between rounds leaves the next one dealt, but never seen.
        state = self.match.states[-3 if self.in_interlude else -1]
        hands = dict(zip(self.names, rules.held(state), strict=True))
        self.app.push(_Held(self.app, dict(reversed(hands.items()))))

    def draw_portrait(self, pen: Pen, seat: int, x: int, y: int) -> None:
        """A computer player, lit up on its turn."""
        box = Rect(x, y, 28, 28)
        if self.mover == seat:
            pen.bevel(box, c.GOLD, c.CREAM, c.BRONZE)
        else:
            pen.well(box)
        pen.art("faces", "computer" if seat == COMPUTER else "robot", *box.centre)
        caption(pen, self.names[seat], box.centre[0], box.bottom + 2)


class _Held(Report):
    def __init__(self, app: "CardPro", hands: dict[str, Cards]) -> None:
        super().__init__(app, "The last hands dealt", 300, 48 + 58 * len(hands))
        self._hands = hands

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        for row, (name, cards) in enumerate(self._hands.items()):
            y, pitch = self.box.y + 25 + 58 * row, min(35, 248 // max(1, len(cards) - 1))
            pen.centred(name, 160, y, c.CREAM)
            for place, card in enumerate(cards):
                self.app.deck.draw(
                    pen, card, 144 - pitch * (len(cards) - 1) // 2 + pitch * place, y + 10
                )
