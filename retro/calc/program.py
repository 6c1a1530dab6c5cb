"""CALC as a program on the CGA: a stack of screens, and the keys that work on all of them."""

from datetime import date

from retro.calc import narration, sounds
from retro.calc.attempt import Attempt
from retro.calc.boxes import LeavingBox, Menu, ResumeBox
from retro.calc.console import PILES
from retro.calc.mouse import Mouse, cell_at, spot_at
from retro.calc.options import MONITOR_SPOT, PHOSPHOR_SPOT, SETTINGS, Options, applies
from retro.calc.page import Page, lines_of
from retro.calc.reading import Closing, Opening
from retro.calc.routes import box_for
from retro.calc.scoring import ScoringBox
from retro.calc.screen import Screen
from retro.calc.solving import FindingDeal
from retro.calc.table import Table
from retro.machines import cga
from retro.machines.bitmap import Bitmap, Rect
from retro.machines.cga_renderer import CgaRenderer
from retro.machines.events import ARROWS, Button, Event, Keyboard, Move, Typed
from retro.machines.guard import SlipGuard, Target
from retro.machines.program import DESKTOP, Host, SmallButton
from retro.machines.reading import Reading
from retro.play import settings
from retro.play.base_program import BaseProgram, Bookmark
from retro.play.categories import CALC
from retro.play.copies import Watcher
from retro.play.games import Offer
from retro.play.session import Session
from retro.store import Store
from retro.support.notices import NoticeQueue
from retro.support.words import sentence

_KEYS_EVERYWHERE = {"F2": "mono", "PAD_BACK": "mono", "F4": "mute", "F11": "fullscreen"}
_KEYS_EVERYWHERE |= {"F3": PHOSPHOR_SPOT, "F12": MONITOR_SPOT}
_NOT_IN_THE_MANUAL = {"hint", "demo", "undo", "redo", "finish", "review", "more"}
_NOT_IN_THE_MANUAL |= {"deal", "daily", "today", "share"}
_CANNOT_FILL = "No full screen: this screen is too small, or the browser does not allow it."
_WAY_TO_CARD_PRO = "in its link, change calc to cardpro"
_NOTICE_FRAMES = 8 * cga.FPS


class Calc(BaseProgram):
    name = "calc"
    title = "CALC - Calculation Solitaire"
    awaits_hint = False  # a move cancels it instead

    def __init__(
        self,
        store: Store,
        deal: int | None = None,
        mono: bool = False,
        host: Host = DESKTOP,
        daily: bool = False,
        bookmark: Bookmark | None = None,
        challenge: str = "",
    ) -> None:
        super().__init__(store, host)
        self.machine = cga.Cga()
        self.display = CgaRenderer(self.machine)
        self.options = Options(store, mono)
        self.mouse = Mouse()
        self._fullscreen = self.fullscreen
        self.on_gamepad = False
        self.by_touch = self.by_pointer = False
        self.screens: list[Screen] = []
        self._keyboard = Keyboard(cga.KEY_DELAY, cga.KEY_PERIOD)
        self._notices = NoticeQueue(_NOTICE_FRAMES, store.notices.is_outdated)
        self._page: Page | None = None
        self._guard = SlipGuard(cga.WIDTH, cga.FPS, self.target_at)
        self._pointer: cga.Cell | None = None
        self._session: Session | None = None
        self._compared: Screen | None = None  # the last ending that brought up two results
        self._watcher = Watcher(self.games, [CALC], self.play)
        if session := self.restore(bookmark):
            self.play(session)
        elif challenge:
            self.show(Opening(self), alone=True)
            self.open_challenge(challenge)
        elif bookmark:
            self.restart()
        elif daily:
            self.daily(None)
        elif deal is None:
            self.restart()
        elif self.follows_links:
            self.show(Opening(self), alone=True)
            self.typed_deal(deal)
        else:
            self.deal(deal)
        self.take_notices()

    # What the screens ask for.

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def show(self, screen: Screen, alone: bool = False) -> None:
        self.screens = [screen] if alone else [*self.screens, screen]
        self._changed_screen()

    def back(self) -> None:
        self.screens.pop()
        self._changed_screen()

    def _changed_screen(self) -> None:
        self.mouse.let_go()
        self.stop_key_repeat()
        self.repaint()

    def repaint(self) -> None:
        self._page = None

    def stop_key_repeat(self) -> None:
        """The key that is down will not repeat."""
        self._keyboard.stop_repeat()

    def restart(self) -> None:
        self._session = None
        self.average.scores.clear()
        self.show(Opening(self), alone=True)
        self._offer_unfinished()

    def _offer_unfinished(self, deal: int | None = None, besides: Session | None = None) -> bool:
        games = Offer(self.games, CALC, deal, besides)
        if games.session:
            self.show(ResumeBox(self, games, self.play, deal))
        return games.session is not None

    def typed_deal(self, number: int) -> None:
        if not self._offer_unfinished(number):
            self.deal(number)

    def new_game(self) -> None:
        if search := self.games.search_for_deal(CALC):
            self.show(FindingDeal(self, search))
        else:
            self.deal(None)

    def deal(self, number: int | None, replays: int = 0) -> None:
        self.play(self.games.deal(CALC, number, replays=replays))

    def daily(self, day: date | None) -> None:
        self.play(self.games.daily(CALC, day))

    def play(self, session: Session) -> None:
        self._session, table = session, Table(self, Attempt(session))
        self.show(table, alone=True)
        if table.attempt.is_over:
            table.show_score()

    def open_challenge(self, text: str) -> None:
        """From a command or a link. A game on the table is left only for a good code."""
        from retro.calc.challenge import ChallengeBox, Refusal
        from retro.play import answering, challenges

        try:
            challenge = challenges.read(text)
            answering.check_belongs(challenge, CALC, _WAY_TO_CARD_PRO)
        except challenges.BadChallenge as fault:
            self.show(Refusal(self, sentence(str(fault))))
            return
        self.close()
        self._session, answer = None, answering.Answer(self.games, CALC, challenge)
        self.show(Opening(self), alone=True)
        self.show(ChallengeBox(self, answer, self._answer_with, self.play))

    def _compare(self) -> None:
        from retro.calc.challenge import ChallengeBox
        from retro.play import answering, challenges

        self._compared, session = self.screen, self.session
        if session and session.match.settled and (challenge := challenges.received(session)):
            answer = answering.Answer(self.games, session.category, challenge, session)
            self.show(ChallengeBox(self, answer, self._answer_with, None))

    def _compare_when_due(self) -> None:
        """A challenge's two results come up by themselves, once the scoring box listens."""
        screen, is_challenge = self.screen, self.session and self.session.notes.challenge
        is_new_ending = isinstance(screen, ScoringBox) and screen is not self._compared
        if is_challenge and is_new_ending and screen.accepts_input:
            self._compare()

    def _answer_with(self, session: Session) -> None:
        """The game may have ended long ago. Even "As the manual" answers a code it was given."""
        if box := box_for("share", self.screen, session):
            self.show(box)

    def run_command(self, command: str) -> None:
        if command in _NOT_IN_THE_MANUAL and self.options["as-manual"]:
            return
        if not applies(command, self.host):
            if command == "fullscreen" and self.host.kind == "browser":
                self.notify(_CANNOT_FILL)
            return
        if command in SETTINGS:
            self.options.change(command)
            self.announcer.say(f"{self.options.words(command)}.")
            if command == "volume":
                self.sound("beep")
        elif command == "notice":
            self._notices.dismiss()
        elif command == "saved":
            self.back()
            self._offer_unfinished(besides=self.session)
        elif command == "compare":
            self._compare()
        elif command == "today":
            self.daily(None)
        elif command == "closing":
            self._session = None
            self.show(Closing(self, self._leave), alone=True)
        elif box := box_for(command, self.screen, self.session):
            if isinstance(self.screen, Menu):  # it gives way to what was chosen
                self.back()
            self.show(box)
        else:
            self.screen.do(command)

    def _leave(self) -> None:
        if self.host.can_quit:
            self.ask_to_leave()
        else:
            self.restart()

    def ask_to_leave(self) -> None:
        self.close()
        if self.unsaved and not isinstance(self.screen, LeavingBox):
            self.show(LeavingBox(self, self.finish))
        else:
            self.finish()

    def sound(self, name: str) -> None:
        if not self.options["mute"]:
            volume = settings.volume(self.store)
            self.machine.voices.append(sounds.voice(name)._replace(volume=volume))

    def notify(self, text: str) -> None:
        """Show a notice across the top of whatever screen is up."""
        if text != self._notices.current:
            self.announcer.say(text, urgent=True)
        self._notices.add(text)
        self.repaint()

    def painted(self) -> Page:
        """The page as it stands. Text memory is written afresh only after a change."""
        if self._page is None:
            mono = self.options["mono"]
            page = self._page = Page(self.machine, mono, self.flashing, self.options["as-manual"])
            if self.mouse.dragged and self._pointer:
                page.dragged = self.mouse.dragged, self._pointer
            # A box stands on the table or the title; boxes between them would only be clutter.
            ground = next(screen for screen in reversed(self.screens) if screen.covers_all)
            for screen in dict.fromkeys((ground, self.screen)):
                page.begin(screen.focus, in_front=screen is self.screen)
                screen.paint(page)
            if notice := self._notices.current:
                page.notice(notice, self.screen.notice_row)
            self.machine.border = page.styles["border"] >> 4
            self.machine.cursor, self.machine.focus = page.cursor, page.current
            self.machine.phosphor = self.options.phosphor if mono else None
        return self._page

    # What the host asks for.

    @property
    def session(self) -> Session | None:
        return self._session

    @property
    def needs_system_pointer(self) -> bool:
        return not self.pointer_shown

    @property
    def pointer_shown(self) -> bool:
        return self.machine.mouse is not None

    @staticmethod
    def icon() -> tuple[Bitmap, list[int]]:
        rows = lines_of("icon")
        pixels = bytes(int(digit, 16) for digit in "".join(rows))
        return Bitmap(len(rows[0]), len(rows), pixels), list(cga.COLOURS)

    def step(self, events: list[Event]) -> None:
        self.machine.frame += 1
        is_apart = any(screen.is_apart for screen in self.screens)
        events = self._watcher.step(None if is_apart else self.session, events)
        for event in self._keyboard.read(self._guard.filter(events)):
            if isinstance(event, Typed):
                self._type(event.name, event.repeated)
            elif isinstance(event, Move):
                self._point(cell_at(event.x, event.y), event.touch)
            elif isinstance(event, Button) and event.right:
                if event.down and (spot := spot_at(self.spots(), event.x, event.y)):
                    self.mouse.let_go()
                    self.screen.right_click(spot)
                    self.repaint()
            elif isinstance(event, Button):
                self.on_gamepad, self.by_touch, self.by_pointer = False, event.touch, True
                self.mouse.button(event, self.screen, self.spots())
                self.repaint()
        self.screen.tick()
        self._compare_when_due()
        self.take_notices()
        was_fullscreen, self._fullscreen = self._fullscreen, self.fullscreen
        if self._notices.tick() or was_fullscreen != self._fullscreen:  # the host may change that
            self.repaint()

    def _type(self, name: str, repeated: bool) -> None:
        if name not in ARROWS:
            self.on_gamepad = name.startswith("PAD_")
        self.machine.mouse, self.by_touch, self.by_pointer = None, False, False
        self.mouse.let_go()
        if name not in _KEYS_EVERYWHERE:
            self.screen.key(name, repeated)
        elif not repeated:
            self.run_command(_KEYS_EVERYWHERE[name])
        self.repaint()

    def _point(self, cell: cga.Cell | None, touch: bool) -> None:
        moved, self._pointer = cell != self._pointer, cell
        self.machine.mouse = None if touch else cell
        self.mouse.move(cell)
        if moved and self.mouse.dragged:
            self.repaint()

    def target_at(self, x: int, y: int) -> Target:
        screen, spot = self.screen, spot_at(self.painted().spots, x, y)
        drags = isinstance(screen, Table) and spot in PILES
        return Target(screen, spot, spot in screen.repeating, screen.is_ending, drags=drags)

    def draw(self) -> None:
        self.painted()

    def text(self) -> list[str]:
        self.painted()
        return self.machine.text()

    def spots(self) -> dict[str, Rect]:
        return dict(self.painted().spots) if self.screen.accepts_input else {}

    def reading(self) -> Reading:
        return narration.reading(self.screen, self.painted(), self._notices.current)

    def take_news(self) -> list[str]:
        return self.announcer.take(self.screen.asked(self.painted()))

    def reveal(self, spot: str) -> str:
        return spot

    def small_buttons(self) -> list[SmallButton]:
        """The switches on the key bar are left to the options."""
        page = self.painted()
        left_out = {"mono", "mute", "down"} - {*page.buttons}
        return [SmallButton(n, *label) for n, label in page.labels.items() if n not in left_out]

    def close(self) -> None:
        """Every move is saved as it is made, so this only retries a write that failed."""
        if self.session:
            self.session.save()
        self.store.flush()
