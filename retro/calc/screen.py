"""What all of CALC's screens share. A key, a click or a gamepad button becomes a command."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from datetime import date
from typing import Protocol

from retro.calc.options import Options
from retro.calc.page import BarItem, Page
from retro.calc.words import sentences
from retro.machines.bitmap import Rect
from retro.machines.cga import COLUMNS, ROWS, Cell
from retro.machines.events import ARROWS
from retro.machines.program import Host
from retro.machines.reading import Section
from retro.play.announcer import Announcer
from retro.play.games import Games
from retro.play.progress import Average
from retro.play.session import Session
from retro.store import Store

ANY_KEY = "any-key"
CONFIRM_KEYS = ("RETURN", "SPACE", "PAD_A")
UNDO_KEYS = ("F7", "U", "BACKSPACE", "UNDO", "PAD_L")
BACK_KEYS = {"ESCAPE": "back", "PAD_B": "back"}
HELP_KEYS = {"H": "help", "F1": "help", "PAD_X": "help"}
MENU_KEYS = {"F9": "deal", "F10": "menu", "PAD_START": "menu"}


def is_any_key(name: str) -> bool:
    """Function keys and the shortcuts for undo and redo do not count. Shifts never get here."""
    return not (name[0] == "F" and name[1:].isdecimal()) and name not in ("UNDO", "AGAIN")


def centred(width: int, height: int) -> Rect:
    return Rect((COLUMNS - width) // 2, (ROWS - 1 - height) // 2, width, height)


class Shell(Protocol):
    """What a screen may ask of the program."""

    store: Store
    games: Games
    average: Average
    announcer: Announcer
    host: Host
    options: Options
    on_gamepad: bool  # the last press, arrows apart, was a gamepad's
    by_touch: bool  # the last input was a finger's
    by_pointer: bool  # the last input was a finger's or a mouse's

    @property
    def screen(self) -> "Screen": ...
    def show(self, screen: "Screen", alone: bool = False) -> None: ...
    def back(self) -> None: ...
    def repaint(self) -> None: ...
    def painted(self) -> Page: ...
    def run_command(self, command: str) -> None: ...
    def stop_key_repeat(self) -> None: ...
    def sound(self, name: str) -> None: ...
    def typed_deal(self, number: int) -> None: ...
    def new_game(self) -> None: ...
    def deal(self, number: int | None, replays: int = 0) -> None: ...
    def play(self, session: Session) -> None: ...
    def daily(self, day: date) -> None: ...
    def notify(self, text: str) -> None: ...


class Screen(ABC):
    """A command bears the name of the spot that gives it."""

    keys: Mapping[str, str] = {}
    covers_all = False  # or else it is a box, with the screen behind it showing
    repeating: tuple[str, ...] = ()  # spots on which quick clicks are meant
    is_ending = False
    is_apart = False  # While it is up, the game beneath does not follow another copy's moves.
    notice_row = 0  # A screen with a title bar has its notices under that.
    focus: str | None = None  # the button that the arrows have reached
    default = ""  # A screen reader starts at this spot, if no button has the focus.
    groups: tuple[str, ...] = ()  # These groups of spots are read first.
    labels: Mapping[str, str] = {}  # for spots whose written words are not plain enough

    def __init__(self, shell: Shell) -> None:
        self.shell = shell

    @property
    def accepts_input(self) -> bool:
        return True

    @abstractmethod
    def paint(self, page: Page) -> None: ...
    def tick(self) -> None:
        """Run one frame, while in front."""

    def key(self, name: str, repeated: bool) -> None:
        if self.focus and name in ARROWS:
            self.focus = _neighbour(self.shell.painted(), self.focus, *ARROWS[name])
        elif repeated:
            return
        elif self.focus and name in CONFIRM_KEYS:
            self.click(self.focus)
        elif name in self.keys:
            self.shell.run_command(self.keys[name])
        elif is_any_key(name):
            self.do(ANY_KEY)

    def click(self, spot: str) -> None:
        if self.focus and spot in self.shell.painted().buttons:
            self.focus = spot
        self.shell.run_command(spot)

    def click_at(self, spot: str, cell: Cell) -> None:
        self.click(spot)

    def right_click(self, spot: str) -> None:
        pass

    def drag(self, source: str, target: str) -> None:
        """The mouse travelled with its button down. Where nothing drags, that is still a click."""
        if source == target:
            self.click(source)

    def do(self, command: str) -> None:
        if command == "back":
            self.shell.back()

    def key_bar(self, page: Page, keys: list[BarItem], extras: list[BarItem] | None = None) -> None:
        colour = ("F2", "Colour" if page.mono else "Mono", "mono")
        page.key_bar(keys, [colour, *(extras or [])])

    def choice_bar(self, page: Page, *more: BarItem) -> None:
        choose, leave = ("A", "B") if self.shell.on_gamepad else ("Enter", "Esc")
        keys = [("↑↓←→", "Pick", ""), (choose, "Choose", ""), (leave, "Back", "back")]
        self.key_bar(page, [*keys, *more])

    # In plain words. The page is the one that the screen has just painted.

    def tell(self, page: Page) -> list[Section]:
        """All that the screen shows, apart from its spots."""
        return [Section("Now", sentences(page.lines))]

    def asked(self, page: Page) -> str:
        """What the player is to do now. It is announced whenever it changes."""
        return " ".join(line for section in self.tell(page) for line in section.sentences)

    def label(self, spot: str) -> tuple[str, str] | None:
        """The group and the words of a spot that is not just a command."""
        return None

    def is_usable(self, spot: str) -> bool:
        return self.accepts_input

    def is_chosen(self, spot: str) -> bool:
        return False


def _neighbour(page: Page, start: str, across: int, down: int) -> str:
    """The nearest button in a direction, or the same one at the edge."""
    here = page.spots[start].centre
    distances = {}
    for name in page.buttons:
        x, y = page.spots[name].centre
        ahead = (x - here[0]) * across + (y - here[1]) * down
        aside = abs((x - here[0]) * down + (y - here[1]) * across)
        if ahead > 0 and (down or not aside):
            distances[name] = (ahead, aside)
    return min(distances, key=distances.__getitem__, default=start)
