"""CALC as a program on the CGA: a stack of screens, and the keys that work on all of them."""

from functools import partial

from retro.calc import sounds
from retro.calc.attempt import CATEGORY, Attempt, Average
from retro.calc.boxes import DealBox, Menu, OptionsBox, ResumeBox
from retro.calc.mouse import Mouse, cell_at
from retro.calc.options import SWITCHES, Options
from retro.calc.page import Page, lines_of
from retro.calc.reading import Closing, Help, Opening
from retro.calc.screen import Screen
from retro.calc.solving import FindingDeal
from retro.calc.statistics import StatisticsBox
from retro.calc.table import Table
from retro.machines import cga
from retro.machines.bitmap import Bitmap, Rect
from retro.machines.cga_renderer import CgaRenderer
from retro.machines.events import ARROWS, Button, Event, Keyboard, Move, Typed
from retro.match import Match
from retro.notices import NoticeQueue
from retro.store import Session, Store

_KEYS_EVERYWHERE = {
    "F2": "mono",
    "PAD_BACK": "mono",
    "F3": "monitor",
    "F4": "mute",
    "F11": "fullscreen",
}
_NOTICE_FRAMES = 8 * cga.FPS


class Calc:
    title = "CALC - Calculation Solitaire"

    def __init__(
        self, store: Store, deal: int | None = None, mono: bool = False, can_quit: bool = True
    ) -> None:
        self.store = store
        self.machine = cga.Cga()
        self.display = CgaRenderer(self.machine)
        self._can_quit = can_quit
        self.options = Options(store, mono)
        self.mouse = Mouse()
        self.average = Average()
        self.finished = False
        self.on_gamepad = False
        self.screens: list[Screen] = []
        self._keyboard = Keyboard(cga.KEY_DELAY, cga.KEY_PERIOD)
        self._notices = NoticeQueue(_NOTICE_FRAMES)
        self._page: Page | None = None
        self._typed_at: Screen | None = None
        self._session: Session | None = None
        if deal is None:
            self.restart()
        else:
            self.deal(deal)
        self._take_notices()

    # What the screens ask for.

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def show(self, screen: Screen, alone: bool = False) -> None:
        self.screens = [screen] if alone else [*self.screens, screen]
        self.mouse.let_go()
        self.repaint()

    def back(self) -> None:
        self.screens.pop()
        self.mouse.let_go()
        self.repaint()

    def repaint(self) -> None:
        self._page = None

    def stop_key_repeat(self) -> None:
        """The key that is down will not repeat."""
        self._typed_at = None

    def restart(self) -> None:
        self.average = Average()
        self.show(Opening(self), alone=True)
        if session := self.store.unfinished(CATEGORY):
            self.show(ResumeBox(self, session.match, partial(self.play, session)))

    def new_game(self) -> None:
        if self.options["winnable-only"]:
            self.show(FindingDeal(self))
        else:
            self.deal(None)

    def deal(self, number: int | None, replays: int = 0) -> None:
        match = Match("calculation", number)
        self.play(self.store.start(CATEGORY, match, replay_is_assisted=False), replays)

    def play(self, session: Session, replays: int = 0) -> None:
        self._session = session
        self.show(Table(self, Attempt(session, self.average, replays)), alone=True)

    def run_command(self, command: str) -> None:
        if command in SWITCHES:
            self.options.toggle(command)
        elif command == "monitor":
            self.options.next_monitor()
        elif command == "notice":
            self._notices.dismiss()
        elif command == "closing":
            self.show(Closing(self, self._can_quit, self._leave), alone=True)
        elif box := self._box(command):
            if isinstance(self.screen, Menu):  # it gives way to what was chosen
                self.back()
            self.show(box)
        else:
            self.screen.do(command)

    def _box(self, command: str) -> Screen | None:
        match command:
            case "menu":
                return Menu(self, self.screen if isinstance(self.screen, Table) else None)
            case "statistics":
                return StatisticsBox(self, self.store)
            case "help":
                return Help(self)
            case "deal":
                return DealBox(self)
            case "options":
                return OptionsBox(self)
        return None

    def _leave(self) -> None:
        if self._can_quit:
            self.finished = True
        else:
            self.restart()

    def sound(self, name: str) -> None:
        if not self.options["mute"]:
            self.machine.voices.append(sounds.voice(name))

    def notify(self, text: str) -> None:
        """Show a notice across the top of whatever screen is up."""
        self._notices.add(text)
        self.repaint()

    def painted(self) -> Page:
        """The page as it stands. Text memory is written afresh only after a change."""
        if self._page is None:
            mono = self.options["mono"]
            page = self._page = Page(self.machine, mono, not self.options["no-flashing"])
            if self.mouse.dragged and self.machine.mouse:
                page.dragged = self.mouse.dragged, self.machine.mouse
            # A box stands on the table or the title; boxes between them would only be clutter.
            for screen in (
                [self.screen] if self.screen.covers_all else [self.screens[0], self.screen]
            ):
                page.spots, page.buttons, page.focus = {}, [], screen.focus
                page.in_front = screen is self.screen
                screen.paint(page)
            if notice := self._notices.current:
                page.notice(notice)
            self.machine.cursor = page.cursor
            self.machine.phosphor = self.options.phosphor if mono else None
        return self._page

    # What the host asks for.

    @property
    def fullscreen(self) -> bool:
        return self.options["fullscreen"]

    @property
    def pointer_shown(self) -> bool:
        return self.machine.mouse is not None

    def icon(self) -> tuple[Bitmap, list[int]]:
        rows = lines_of("icon")
        pixels = bytes(int(digit, 16) for digit in "".join(rows))
        return Bitmap(len(rows[0]), len(rows), pixels), list(cga.COLOURS)

    def step(self, events: list[Event]) -> None:
        self.machine.frame += 1
        for event in self._keyboard.read(events):
            if isinstance(event, Typed):
                self._type(*event)
            elif isinstance(event, Move):
                self._point(cell_at(*event))
            elif isinstance(event, Button) and not event.right:
                self.on_gamepad = False
                self.mouse.button(event, self.screen, self.spots())
                self.repaint()
        self.screen.tick()
        self._take_notices()
        if self._notices.tick():
            self.repaint()

    def _type(self, name: str, repeated: bool) -> None:
        if not repeated:
            self._typed_at = self.screen
        elif self.screen is not self._typed_at:  # a key held down does not follow to a new screen
            return
        if name not in ARROWS:
            self.on_gamepad = name.startswith("PAD_")
        self.machine.mouse = None
        self.mouse.let_go()
        if name not in _KEYS_EVERYWHERE:
            self.screen.key(name, repeated)
        elif not repeated:
            self.run_command(_KEYS_EVERYWHERE[name])
        self.repaint()

    def _point(self, cell: cga.Cell | None) -> None:
        if cell != self.machine.mouse:
            self.machine.mouse = cell
            self.mouse.move(cell)
            if self.mouse.dragged:
                self.repaint()

    def _take_notices(self) -> None:
        for text in self.store.take_notices():
            self.notify(text)

    def draw(self) -> None:
        self.painted()

    def text(self) -> list[str]:
        self.painted()
        return self.machine.text()

    def spots(self) -> dict[str, Rect]:
        return dict(self.painted().spots) if self.screen.accepts_input else {}

    def close(self) -> None:
        """Every move is saved as it is made, so this only retries a write that failed."""
        if self._session:
            self._session.save()
        self.store.flush()
