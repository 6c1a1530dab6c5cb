"""Base class of Card Pro's screens, and what they may ask of the program."""

from abc import ABC, abstractmethod
from typing import Protocol

from retro.cardpro.graphics import Rect, palette as c
from retro.cardpro.graphics.deck import Deck
from retro.cardpro.graphics.pen import WHOLE_SCREEN, Pen
from retro.cardpro.ui.audio import Audio
from retro.cardpro.ui.cursor import Cursor
from retro.cardpro.ui.pace import Pace
from retro.cardpro.ui.routes import Routes
from retro.cardpro.ui.spots import Spot, draw_button
from retro.machines.program import Host
from retro.machines.reading import Section
from retro.play.announcer import Announcer
from retro.play.games import Games
from retro.store import Store

ANSWER = "answer"  # the topic of notices that reply to the player
_TOO_LOW_FOR_A_FINGER = 16


class Shell(Protocol):
    store: Store
    games: Games
    announcer: Announcer
    host: Host
    deck: Deck
    cursor: Cursor
    pace: Pace
    audio: Audio

    @property
    def router(self) -> Routes: ...
    def push(self, screen: "Screen") -> None: ...
    def pop(self) -> None: ...  # back to the screen below, or else to the menu
    def in_front(self, screen: "Screen") -> bool: ...
    def ask_to_leave(self) -> None: ...
    def notify(self, text: str, topic: str = "") -> None: ...


class InputHandler:
    """Raw input, offered before the spots. True means that it has been used."""

    def key(self, name: str, repeated: bool) -> bool:
        return False

    def press(self, x: int, y: int, right: bool) -> bool:
        return False

    def pointer_moved(self, x: int, y: int) -> None:
        pass

    def release(self, x: int, y: int, right: bool) -> None:
        pass

    def double_click(self, x: int, y: int) -> None:
        """The second click, on a spot that asks for it."""


class Screen(InputHandler, ABC):
    notice_top = 30  # below the heading
    covered = False  # another screen is open in front of it
    covers_all = True  # False for a requester, which stands in front of the screen below
    sets_game_aside = False  # While it is open, the game below does not follow other copies.

    def __init__(self, shell: Shell) -> None:
        self.shell = shell
        self.store = shell.store

    def spots(self) -> list[Spot]:
        """The screen's spots, including buttons that are greyed out just now."""
        return []

    def usable(self) -> list[Spot]:
        if self.input_locked:
            name = self.usable_while_locked
            return [spot for spot in self.spots() if spot.name == name] if name else []
        return [spot for spot in self.spots() if spot.enabled]

    def is_live(self, spot: Spot) -> bool:
        """Whether a button is drawn as in use."""
        return spot.enabled and (not self.greyed_out or spot.name == self.usable_while_locked)

    def only_selects(self, spot: Spot) -> bool:
        """Whether a click on it commits nothing, so that a finger need not be asked."""
        return False

    def pointed_spot(self) -> Spot | None:
        """The spot under the pointer or the keyboard's focus."""
        return next(filter(self.shell.cursor.points_at, self.spots()), None)

    def reveal(self, spot: str) -> str:
        """As Program.reveal."""
        return spot

    # In plain words

    @property
    @abstractmethod
    def title(self) -> str: ...
    @abstractmethod
    def tell(self) -> list[Section]:
        """All that it shows, apart from its spots. The first sentence is said when it opens."""

    def label(self, spot: Spot) -> tuple[str, str]:
        """The spot's group, and its own words."""
        return "Commands", spot.words or spot.label or ""

    def is_chosen(self, spot: Spot) -> bool:
        return spot.lit

    def state(self) -> list[str]:
        """Short sentences about what the buttons have set. Each is announced when it changes."""
        return []

    @property
    def asked(self) -> str:
        """What the player is to do now. It is announced whenever it changes."""
        return ""

    def small_buttons(self) -> list[Spot]:
        """Those that a phone should show again, larger."""
        buttons = [spot for spot in self.spots() if spot.label is not None]
        return [spot for spot in buttons if spot.rect.h <= _TOO_LOW_FOR_A_FINGER]

    @property
    def input_locked(self) -> bool:
        """Whether clicks and keys, apart from Esc, are dropped."""
        return False

    @property
    def usable_while_locked(self) -> str | None:
        """A button that can be clicked all the same. The keyboard has Esc."""
        return None

    @property
    def awaits_hint(self) -> bool:
        return False

    @property
    def is_ending(self) -> bool:
        """Whether a game's ending is on show."""
        return False

    @property
    def greyed_out(self) -> bool:
        """Whether the buttons are drawn as out of use."""
        return self.input_locked

    @property
    def default(self) -> str | None:
        """The spot that Return uses, and where the keyboard's focus starts."""
        return None

    @property
    def pointer(self) -> str | None:
        """The pointer's picture, or None to hide it."""
        return "arrow"

    def step(self) -> None:
        """Run one frame, while this screen is in front."""

    @abstractmethod
    def draw(self, pen: Pen) -> None: ...
    def draw_buttons(self, pen: Pen) -> None:
        cursor, in_front = self.shell.cursor, self.shell.in_front(self)
        for spot in self.spots():
            if spot.label is not None:
                usable = self.is_live(spot)
                pointed = usable and in_front and cursor.points_at(spot)
                draw_button(pen, spot, usable, pointed, pointed and cursor.held == spot.name)

    def shortcut(self) -> None:
        """The right button, or the gamepad's X. A button on screen must do the same."""

    def types(self, key: str) -> bool:
        """True if the key was taken as text, and so has none of its usual meanings."""
        return False

    def skips(self, key: str, deliberate: bool) -> bool:
        """Any key ends an animation that only entertains. True if the key should do no more."""
        return False

    def back(self) -> None:
        """Esc: go back one step."""
        self.shell.pop()

    def uncovered(self) -> None:
        """The screen in front has closed, and may have changed the settings."""

    def leave(self) -> None:
        """The screen is going away, or the window is closing: keep what must be kept."""

    def file_dropped(self, path: str) -> None:
        self.shell.notify("To use a picture as a card back, drop it on the paint program.", ANSWER)


def draw_wallpaper(pen: Pen, heading: str = "") -> None:
    """The background of every screen that is not a table."""
    pen.gradient(c.BACKDROP, 0, 256, 0x002, 0x125, 0x227, 0x326, 0x314)
    pen.tile(WHOLE_SCREEN, "wallpaper")
    if heading:
        pen.heading(heading, 160, 7)
        pen.fill(Rect(8, 26, 304, 1), c.BRONZE)
        pen.fill(Rect(9, 27, 304, 1), c.BLACK)
