"""Base class of the games' tables."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping
from functools import partial
from typing import ClassVar, Generic, TypeVar

from retro.bots.remarks import Hint
from retro.cardpro.graphics import Pen, card_rect, palette as c
from retro.cardpro.graphics.highlight import lit_face
from retro.cardpro.table.console import Console
from retro.cardpro.table.flow import Flow
from retro.cardpro.table.offers import Offers
from retro.cardpro.table.parts import Explanation, Parts
from retro.cardpro.table.stage import Place, Point
from retro.cardpro.ui.aloud import aloud
from retro.cardpro.ui.screen import InputHandler
from retro.cardpro.ui.spots import Spot
from retro.cards import BY_NAME, Card
from retro.machines.reading import Section
from retro.match import PLAYER, IllegalMove
from retro.support.words import capitalised, sentence

View = TypeVar("View")
SLIDE = 12  # frames
NOTHING_CHOSEN = "No card is chosen now."


class Table(ABC, Generic[View]):
    """Says where a game's cards lie and what clicking them does. A TableScreen runs it."""

    offers: ClassVar = Offers()
    console: ClassVar = Console()
    button_words: ClassVar[dict[str, str]] = {}  # They replace labels that are unclear by ear.
    explains_hints: ClassVar = False  # Its hints come from `coaching.explained_hint`.

    def __init__(self, parts: Parts) -> None:
        self.shell, self.session, self.stage, self.flows, self.feedback, self.autoplay = parts
        self.match, self.deck = self.session.match, self.shell.deck
        self.sound = self.shell.audio.play
        self.view: View = self.match.view(PLAYER)
        self.input = InputHandler()  # It is offered the keys and the mouse before the spots are.
        self.spare_work: Iterator[None] = iter(())  # Each step of it is given an idle frame.
        self.over = False  # The ending is on show.
        self.between_rounds = False  # The console offers only the game's own buttons.
        self.working = False  # The emulated processor is busy, and the pointer is gone.
        self.may_be_left = False  # Menu works although input is locked, since the wait is long.
        self.thinking = False  # A search is running in this frame.

    # Every table has these three.

    @abstractmethod
    def places(self) -> list[Place]: ...
    @abstractmethod
    def prompt(self) -> str: ...
    @abstractmethod
    def summary(self) -> str: ...

    # What the player can do

    def card_spots(self) -> list[Spot]:
        return []

    def actions(self) -> list[Spot]:
        """The game's own buttons, for the console, in play and when it is over."""
        return []

    def default_spot(self) -> str | None:
        return None

    def shortcut(self) -> None:
        """The right button, or the gamepad's X. A button on screen must do the same."""

    # What the player sees

    def draw_under(self, pen: Pen) -> None:
        """What is printed on the baize."""

    def draw_on_card(self, pen: Pen, card: Card, x: int, y: int) -> None:
        """What a card bears wherever it goes."""
        if card in self.feedback.lit:
            pen.picture(lit_face(card, self.deck.four_colour), x, y)

    def draw_over(self, pen: Pen) -> None:
        """What lies on top of the cards and the buttons."""

    def verdict(self) -> str:
        """The ending's heading, unless the player has won or forfeited."""
        return "You lose"

    def animate(self, before: View, move: str) -> Flow:
        """Show a move, after which `self.view` is the view. Input is locked while this yields."""
        self.sound("place")
        self.arrange()
        yield from ()

    def step(self) -> None:
        """Run one frame."""

    # The game in plain words, which name only cards that the player can see

    def tell(self) -> list[Section]:
        """The position."""
        return []

    def tell_move(self, before: View, move: str) -> str:
        """What a move did. It is announced as the move is made."""
        return ""

    def tell_prompt(self) -> str:
        """What the player is asked. It is announced whenever it changes."""
        return aloud(self.prompt())

    def tell_advice(self, view: View, move: str) -> str:
        """A move that has not been made: a hint, or one that was taken back."""
        return self.describe(view, move)

    def label(self, name: str) -> tuple[str, str]:
        """The group and the words of one of the `card_spots`."""
        return "Cards", BY_NAME[name].words if name in BY_NAME else name

    # What the coach needs

    def describe(self, view: View, move: str) -> str:
        """A move in a hint's words."""
        return " and ".join(BY_NAME[p].label if p in BY_NAME else p for p in move.split("-"))

    def show_hint(self, move: str) -> list[str]:
        """The spots that a hint lights up. A table may show it in other ways too."""
        return move.split("-")

    def adopt_plan(self, marks: Mapping[Card, str]) -> None:
        """Keep the pencil marks that the review of a loss speaks of."""

    def show_all_cards(self) -> None:
        """From now on, show any card that has been played and is buried."""

    def record_move(self, move: str) -> None:
        self.session.play(move)

    def prepare_move(self, move: str) -> Flow:
        """What the demo must do before it makes a move for the player."""
        yield from ()

    # Helpers, which no table overrides

    def arrange(self, frames: int = SLIDE, stagger: int = 0, exit_to: Point | None = None) -> None:
        pace = self.shell.pace
        self.stage.show(self.places(), pace.frames(frames), pace.frames(stagger), exit_to)

    def move_cards(self, sound: str, frames: int = SLIDE, stagger: int = 0) -> Flow:
        """Arrange the cards to a sound, and wait until they are at rest."""
        self.sound(sound)
        self.arrange(frames, stagger)
        yield from self.stage.wait()

    def explain_hint(self, hint: Hint) -> str:
        """Show the move and its reason until a move is made. Returns them in words."""
        view, remark = self.view, hint.remark
        text = f"{capitalised(self.describe(view, hint.move))}. {remark.text}"
        words = f"{sentence(self.tell_advice(view, hint.move))} {aloud(remark.text)}"
        self.feedback.explain(Explanation(text, c.CYAN, words, remark.cards))
        self.feedback.hinted = self.show_hint(hint.move)
        return words

    def selects_first(self) -> bool:
        """Whether the first click on a card only selects it."""
        return False

    def deselect(self) -> None:
        if self.feedback.selected:
            self.feedback.selected = None
            self.shell.announcer.say(NOTHING_CHOSEN)
            self.arrange()

    def pick_two(self, card: Card) -> None:
        """For moves that join two cards: the first click selects, and the second plays."""
        first, self.feedback.selected = self.feedback.selected, None
        if first is None:
            self.feedback.selected = str(card)
            self.feedback.say("")
            self.sound("click")
        elif first != str(card):
            self.play(f"{first}-{card}")
        else:
            self.shell.announcer.say(NOTHING_CHOSEN)

    def refuse(self, reason: str) -> None:
        self.feedback.say(sentence(reason), c.PINK, urgent=True)
        self.sound("refuse")

    def play(self, move: str) -> bool:
        """Make the player's move, or say why not."""
        try:
            self.flows.start(self.apply_move(move))
        except IllegalMove as refusal:
            self.refuse(str(refusal))
            return False
        return True

    def apply_move(self, move: str) -> Flow:
        """Make any seat's move, and return the flow that shows it."""
        self.record_move(move)
        before, self.view = self.view, self.match.view(PLAYER)
        self.feedback.clear()
        if not self.match.forfeit:
            self.shell.announcer.say(self.tell_move(before, move))
        return self.stage.wait() if self.match.forfeit else self.animate(before, move)

    def refresh_from_match(self) -> None:
        """Redraw from the match after undo, redo or rewind."""
        self.view, self.over = self.match.view(PLAYER), False
        self.feedback.clear()
        self.sound("swish")
        self.arrange()
        self.flows.start()


def spots_on(places: Iterable[Place], click: Callable[[Card], object]) -> list[Spot]:
    """A spot for each face-up card, bearing its name."""
    return [
        Spot(str(card), card_rect(x, y), partial(click, card))
        for _, card, x, y, _ in places
        if card
    ]
