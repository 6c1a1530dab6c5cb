"""The mechanism that every table shares: moves, their animation, the clock and the ending."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from functools import partial
from typing import TYPE_CHECKING, ClassVar, Generic, TypeVar

from retro.cardpro import palette as c
from retro.cardpro.coach import Coach
from retro.cardpro.console import Console
from retro.cardpro.deck import card_rect
from retro.cardpro.fittings import HURRY_SECONDS, ring
from retro.cardpro.pen import Pen
from retro.cardpro.screen import Flow, Screen, pause
from retro.cardpro.spots import Spot
from retro.cardpro.stage import Place, Point, Stage
from retro.cardpro.tables import Dial, Preset
from retro.cards import BY_NAME, Card
from retro.match import PLAYER, TICKS_A_SECOND, IllegalMove
from retro.store import Session

if TYPE_CHECKING:
    from retro.cardpro.program import CardPro

View = TypeVar("View")

SLIDE = 12  # frames
_GHOSTED_AFTER = 14  # frames of refusal; for fewer, the buttons would only flicker


def sentence(text: str) -> str:
    return text[:1].upper() + text[1:] + ("" if text.endswith((".", "!", "?")) else ".")


class Table(Screen, Generic[View]):
    """A game's table says where its cards lie and what clicking them does. The rest is here."""

    asks_about_instructions: ClassVar = True  # False: no question, and help includes the rules
    gives_hints: ClassVar = False
    allows_undo: ClassVar = False
    setup_question: ClassVar = ""
    presets: ClassVar[tuple[Preset, ...]] = ()
    dials: ClassVar[tuple[Dial, ...]] = ()
    console_type: ClassVar = Console

    def __init__(self, app: "CardPro", session: Session) -> None:
        super().__init__(app)
        self.session, self.match, self.deck = session, session.match, app.deck
        self.seen: View = self.match.view(PLAYER)
        self.stage = Stage(app.deck, partial(app.sound, "deal"))
        self.coach = Coach(self)
        self.console = self.console_type(self)
        self.message, self.message_colour = "", c.WHITE
        self.selected: str | None = None  # the spot chosen by the first of two clicks
        self.over = False  # the ending is on show
        self.waiting = False  # a flow is held until the player goes on
        self._flow: Flow | None = None
        self._refused_for = 0
        self.prepare()

    # What a game's table provides

    def prepare(self) -> None:
        """Set up whatever the table keeps besides the view."""

    @abstractmethod
    def places(self) -> list[Place]: ...

    def card_spots(self) -> list[Spot]:
        return []

    @property
    def in_interlude(self) -> bool:
        """Whether the console offers only the game's own buttons, as between two rounds."""
        return False

    def actions(self) -> list[Spot]:
        """The game's own buttons, for the console."""
        return []

    def ending_actions(self) -> list[Spot]:
        return []

    @abstractmethod
    def prompt(self) -> str: ...

    @abstractmethod
    def summary(self) -> str: ...

    def verdict(self) -> str:
        """The ending's heading, unless the player has won or forfeited."""
        return "You lose"

    def draw_under(self, pen: Pen) -> None:
        """What is printed on the baize."""

    def draw_over(self, pen: Pen) -> None:
        """What lies on top of the cards."""

    def opening(self) -> Flow:
        """The deal. Like every flow, it refuses input for as long as it yields."""
        self.app.sound("shuffle")
        self.arrange(stagger=2)
        yield from ()

    def resumption(self) -> Flow:
        self.arrange(frames=0)
        yield from ()

    def animate(self, before: View, move: str) -> Flow:
        """Show a move. `self.seen` is already the view after it."""
        self.app.sound("place")
        self.arrange()
        yield from ()

    def others_play(self) -> Flow:
        yield from ()

    def describe(self, move: str) -> str:
        """A move in a hint's words."""
        return " and ".join(BY_NAME[p].label if p in BY_NAME else p for p in move.split("-"))

    def spots_of(self, move: str) -> list[str]:
        """The spots that a hint lights up."""
        return move.split("-")

    def hint_given(self, move: str) -> None:
        """For a table that shows a hint by more than lighting spots."""

    def rehearse(self, move: str) -> Flow:
        """What the demo must do before it makes a move for the player."""
        yield from ()

    # What a game's table may use

    def arrange(self, frames: int = SLIDE, stagger: int = 0, exit_to: Point | None = None) -> None:
        self.stage.show(self.places(), self.app.paced(frames), self.app.paced(stagger), exit_to)

    def cards_at_rest(self) -> Flow:
        while self.stage.moving:
            yield

    def linger(self, frames: int) -> Flow:
        yield from self.cards_at_rest()
        yield from pause(self.app.paced(frames))

    def spots_on(self, places: Iterable[Place], click: Callable[[Card], object]) -> list[Spot]:
        """A spot for each face-up card, bearing its name."""
        return [
            Spot(str(card), card_rect(x, y), partial(click, card))
            for _, card, x, y, _ in places
            if card
        ]

    def pick_two(self, card: Card) -> None:
        """For moves that join two cards: the first click selects, and the second plays."""
        first, self.selected = self.selected, None
        if first is None:
            self.selected = str(card)
            self.say("")
            self.app.sound("click")
        elif first != str(card):
            self.play(f"{first}-{card}")

    def say(self, text: str, colour: int = c.WHITE) -> None:
        self.message, self.message_colour = text, colour

    def refuse(self, reason: str) -> None:
        self.say(sentence(reason), c.PINK)
        self.app.sound("refuse")

    def play(self, move: str) -> bool:
        """Make the player's move, or say why not."""
        try:
            self.take_over(self.make(move))
        except IllegalMove as refusal:
            self.refuse(str(refusal))
            return False
        return True

    # The mechanism

    def begin(self, to_watch: list[str] | None = None) -> None:
        if to_watch is not None:
            self.coach.watch(to_watch)
        self.take_over(self.resumption() if self.match.history else self.opening())

    def make(self, move: str) -> Flow:
        """Make any seat's move, and return the flow that shows it."""
        self.session.play(move)
        before, self.seen = self.seen, self.match.view(PLAYER)
        self.selected = None
        self.coach.forget_hint()
        self.say("")
        return self.linger(0) if self.match.forfeit else self.animate(before, move)

    def take_up(self) -> None:
        """Carry on from wherever undo, redo or a review has left the match."""
        self.seen, self.selected, self.over = self.match.view(PLAYER), None, False
        self.coach.forget_hint()
        self.say("")
        self.app.sound("swish")
        self.arrange()
        self.take_over(pause(0))

    def take_over(self, flow: Flow) -> None:
        """Run a flow, and then the game, until the player is wanted again."""
        self._flow, self.waiting = self._then_play_on(flow), False
        self._advance()

    def _advance(self) -> None:
        if self._flow and next(self._flow, True):
            self._flow = None

    def _then_play_on(self, flow: Flow) -> Flow:
        yield from flow
        yield from self.others_play()
        while self.match.turn is not None and (move := (yield from self.coach.next_move())):
            yield from self.make(move)
            yield from self.others_play()
        if self.match.turn is None:
            if self.match.history:
                yield from self.linger(15)
            self._end()

    def _end(self) -> None:
        self.over, self.selected = True, None
        self.coach.stop()
        self.say("")
        won = self.match.winner == PLAYER
        self.app.sound("win" if won else "lose" if self.match.rules.contest else "good")
        if won:
            self.console.celebrate()

    def step(self) -> None:
        self.stage.step()
        self.console.step()
        self._advance()
        self._refused_for = self._refused_for + 1 if self.refusing else 0
        if self.match.turn is not None and self.coach.to_watch is None:
            self._run_clock()

    def _run_clock(self) -> None:
        before = self.match.ticks_left
        self.session.tick()
        left = self.match.ticks_left
        if left is None or left == before:
            return
        if left == 0:
            self.coach.forget_hint()
            self.take_over(pause(0))
        elif left <= HURRY_SECONDS * TICKS_A_SECOND and left % TICKS_A_SECOND == 0:
            self.app.sound("tick")

    @property
    def refusing(self) -> bool:
        return self._flow is not None and not self.waiting

    @property
    def ghosted(self) -> bool:
        return self._refused_for > _GHOSTED_AFTER

    @property
    def thinking(self) -> bool:
        """Whether the computer is at work in this frame."""
        return self.coach.thinking

    @property
    def pointer(self) -> str | None:
        return "busy" if self.coach.thinking else "arrow"

    @property
    def default(self) -> str | None:
        return "new-deal" if self.over else None

    def offer(self) -> list[Spot]:
        return ([] if self.over or self.waiting else self.card_spots()) + self.console.buttons()

    def key(self, name: str, repeated: bool) -> bool:
        if self.console.swallows(name):
            return True
        return not repeated and self.coach.interrupt(leaving=name == "ESCAPE")

    def press(self, x: int, y: int, right: bool) -> bool:
        return self.coach.interrupt(leaving=False)

    def back(self) -> None:
        if self.selected:
            self.selected = None
            self.arrange()
        else:
            self.exit()

    def exit(self) -> None:
        """To the menu, unless a game has ended and the player has not been told yet."""
        if self.match.turn is not None or self.over:
            self.app.router.menu()
            return
        while self._flow:
            self.waiting = False
            self.stage.step()
            self._advance()
        del self.app.machine.voices[:-3]  # all but the ending's tune

    def shortcut(self) -> None:
        if self.selected:
            self.back()

    def leave(self) -> None:
        self.session.save()

    def draw(self, pen: Pen) -> None:
        self.console.draw_baize(pen)
        self.draw_under(pen)
        # A requester stops the clock, so it must not be a way to study the cards.
        if self.match.ticks_left is None or self.over or self not in self.app.screens[:-1]:
            self.stage.draw(pen)
        self.draw_over(pen)
        self.console.draw(pen)
        self.draw_buttons(pen)
        self._draw_marks(pen)

    def _draw_marks(self, pen: Pen) -> None:
        cursor = self.app.cursor
        hovering = not (self.ghosted or cursor.by_keys) and self.app.screen is self
        for spot in self.offer():
            if spot.name == self.selected:
                ring(pen, spot.rect, c.GOLD)
            elif spot.name in self.coach.hinted:
                ring(pen, spot.rect, c.CYAN if self.app.blink(10) else c.LILAC)
            elif hovering and spot.label is None and cursor.points_at(spot):
                pen.outline(spot.rect, c.GOLD)
