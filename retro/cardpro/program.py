"""Card Pro 2 as a program: its stack of screens, fades, notices and sound."""

from functools import partial
from itertools import chain
from pathlib import Path

from retro.cardpro.graphics import SMALL, Pen, art, palette as c
from retro.cardpro.graphics.deck import Deck
from retro.cardpro.router import Router
from retro.cardpro.ui.audio import Audio
from retro.cardpro.ui.cursor import Cursor
from retro.cardpro.ui.input import SpotInput
from retro.cardpro.ui.narrator import Narrator
from retro.cardpro.ui.pace import Pace
from retro.cardpro.ui.requesters import Leaving
from retro.cardpro.ui.screen import ANSWER, Screen
from retro.cards import spoken
from retro.games import TITLES
from retro.machines import speed
from retro.machines.amiga import FADE_STEPS, FPS, WIDTH, Amiga, true_colour
from retro.machines.bitmap import Bitmap, Rect
from retro.machines.events import Button, Drop, Event, Input, Keyboard, Move, Typed
from retro.machines.guard import SlipGuard, Target
from retro.machines.images import Images
from retro.machines.program import DESKTOP, Host, SmallButton
from retro.machines.reading import Control, Reading, Section
from retro.match import Match
from retro.play import settings
from retro.play.base_program import BaseProgram, Bookmark
from retro.play.copies import Watcher
from retro.play.session import Session
from retro.store import Store
from retro.support.notices import NoticeQueue

_NOTICE_FRAMES = 6 * FPS
_COMPARE_AFTER = FPS  # frames
_SAME_KEYS = {
    "PAD_A": "RETURN",
    "PAD_B": "ESCAPE",
    "PAD_Y": "I",
    "PAD_L": "PRIOR",
    "PAD_R": "TAB",
    "PAD_START": "H",
    "PAD_BACK": "U",
    "F1": "H",
    "HELP": "H",
    "UNDO": "U",
    "AGAIN": "R",
}


class CardPro(BaseProgram):
    name = "cardpro"
    title = "Card Pro 2"

    def __init__(
        self,
        images: Images,
        store: Store,
        game: str | None = None,
        deal: int | None = None,
        profile: speed.Profile | None = None,
        profiles_folder: Path | None = None,
        watch: Match | None = None,
        host: Host = DESKTOP,
        daily: bool = False,
        bookmark: Bookmark | None = None,
        challenge: str = "",
    ) -> None:
        super().__init__(store, host)
        self.machine = self.display = Amiga(images, c.COLOURS)
        self.deck = Deck(store)
        self.cursor = Cursor()
        self.pace = Pace(store, profiles_folder, partial(self.notify, topic=settings.SPEED.name))
        self.audio = Audio(self.machine.voices, store)
        self.screens: list[Screen] = []
        self.router: Router = Router(self)
        self._pen = Pen(self.machine)
        self._keyboard = Keyboard(delay=20, period=5)
        self._input = SpotInput(self.cursor, partial(self.audio.play, "click"))
        self._guard = SlipGuard(WIDTH, FPS, self.target_at)
        self._narrator = Narrator(self.announcer)
        self._fading: list[Screen] = []  # what is still on show while it fades out
        self._focus_below: list[Rect | None] = []
        self._notices = NoticeQueue(_NOTICE_FRAMES, store.notices.is_outdated)
        if profile or settings.SPEED.get(store) != speed.DEFAULT:
            self.pace.profile = profile or self.pace.profile  # Reading it reports a bad one now.
        self._watcher = Watcher(self.games, TITLES, self.router.resume)
        self._ending_frames = 0
        if session := self.restore(bookmark):
            self.router.resume(session)
        elif challenge:
            self.router.menu()
            self.open_challenge(challenge)
        else:
            self.router.start(game, deal, watch, daily)
        self.take_notices()

    # Screens

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def in_front(self, screen: Screen) -> bool:
        return screen is self.screen

    def go(self, screen: Screen) -> None:
        """Fade to another screen, leaving all that are open."""
        self.close()
        if self.pace.frame:
            self._fading = self._fading or self.screens
        else:
            self.machine.faded_in = 1
        self.screens, self._focus_below = [screen], []
        self._changed_screen()

    def push(self, screen: Screen) -> None:
        self.screen.covered = True
        self.screens.append(screen)
        self._focus_below.append(self.cursor.focus)
        self._changed_screen()

    def pop(self) -> None:
        if len(self.screens) == 1:
            self.router.menu()
            return
        self.screens.pop().leave()
        self.screen.covered = False
        self.screen.uncovered()
        self._changed_screen()
        self.cursor.focus = self._focus_below.pop()

    def _changed_screen(self) -> None:
        self.cursor.reset()
        self._keyboard.stop_repeat()
        self.notify("", ANSWER)

    def close(self) -> None:
        for screen in self.screens:
            screen.leave()
        self.store.flush()

    def open_challenge(self, text: str) -> None:
        self.router.challenge(text)

    def ask_to_leave(self) -> None:
        self.store.flush()
        if self.unsaved and not isinstance(self.screen, Leaving):
            self.push(Leaving(self, self.finish))
        else:
            self.finish()

    def notify(self, text: str, topic: str = "") -> None:
        self._notices.add(text, topic)
        self.announcer.say(text, urgent=True)

    # The frame

    def step(self, events: list[Event]) -> None:
        self.pace.frame += 1
        self.cursor.begin_frame()
        is_aside = any(screen.sets_game_aside for screen in self.screens)
        events = self._watcher.step(None if is_aside else self.session, events)
        for event in self._keyboard.read(self._guard.filter(events)):
            self._handle(event)
        if not self._fading:
            self.screen.step()
            self._compare_when_due()
        self._fade()
        if not self._fading:
            self._input.keep_focus(self.screen)
        self.take_notices()
        self._notices.tick()

    def _compare_when_due(self) -> None:
        """A challenge's two results come up by themselves, once its ending has been seen."""
        session = self.session
        if not (session and session.notes.challenge and self.screens[0].is_ending):
            self._ending_frames = 0
        elif len(self.screens) > 1:  # The player was quicker.
            self._ending_frames = _COMPARE_AFTER
        else:
            self._ending_frames += 1
            if self._ending_frames == _COMPARE_AFTER:
                self.router.compare(session)

    def target_at(self, x: int, y: int) -> Target:
        if self._fading:
            return Target(None, None)
        screen = self.screen
        spot = next((spot for spot in reversed(screen.spots()) if spot.rect.holds(x, y)), None)
        if spot is None:
            return Target(screen, None, ending=screen.is_ending)
        by_finger = spot.drags, screen.only_selects(spot)
        return Target(screen, spot.name, spot.repeats, screen.is_ending, spot.doubles, *by_finger)

    def _handle(self, event: Input) -> None:
        screen = self.screen
        if isinstance(event, Move):
            self._input.move(screen, *event)
        elif isinstance(event, Drop):
            screen.file_dropped(event.path)
        elif self._fading:
            pass
        elif isinstance(event, Button):
            self._input.button(screen, event)
        else:
            self._key(screen, event)

    def _key(self, screen: Screen, typed: Typed) -> None:
        if screen.types(typed.name):
            return
        name = _SAME_KEYS.get(typed.name, typed.name)
        if name in ("M", "F3", "F11", "F12", "ESCAPE", "PAD_X") and typed.repeated:
            return
        if typed.name == "AGAIN" and "redo" not in self.spots():  # R could mean Resign.
            return
        if name == "M":
            settings.toggle(self.store, settings.MUTE)
            muted = settings.MUTE.get(self.store)
            self._notices.add("Sound off" if muted else "Sound on", "sound", FPS)
            self.announcer.say("Sound: off." if muted else "Sound: on.")
            if muted:
                self.audio.stop()
        elif name in ("F3", "F12"):
            settings.next_monitor(self.store)
            self._notices.add(f"Monitor: {self.monitor}", "monitor", FPS)
            self.announcer.say(f"Monitor: {self.monitor}.")
        elif name == "F11":
            settings.toggle(self.store, settings.FULLSCREEN)
        elif screen.skips(name, typed.deliberate) or screen.key(name, typed.repeated):
            pass
        elif name == "ESCAPE":
            screen.back()
        elif name != "PAD_X":
            self._input.key(screen, name, typed.repeated)
        elif not screen.input_locked:
            screen.shortcut()

    def _fade(self) -> None:
        machine, steps = self.machine, FADE_STEPS // self.pace.frames(FADE_STEPS)
        if not self._fading:
            machine.faded_in = min(FADE_STEPS, machine.faded_in + steps)
        elif machine.faded_out + steps < FADE_STEPS:
            machine.faded_out += steps
        else:
            self._fading, machine.faded_out, machine.faded_in = [], 0, 0

    def draw(self) -> None:
        pen, screens = self._pen, self._fading or self.screens
        pen.clear()
        lowest = max(index for index, screen in enumerate(screens) if screen.covers_all)
        for screen in screens[lowest:]:
            screen.draw(pen)
        if not self._fading:
            self._input.draw_focus(pen, self.screen)
        if notice := self._notices.current:
            self._draw_notice(notice)
        name = None if self.cursor.by_keys or self.cursor.by_touch else screens[-1].pointer
        pointer = art.picture("pointer", name) if name else None
        hot_spot = pointer.width // 2 if pointer and name == "cross" else 0
        x, y = self.cursor.x - hot_spot, self.cursor.y - hot_spot
        self.machine.compose(pointer, x, y, redrawn=pen.finish())

    def _draw_notice(self, text: str) -> None:
        lines = SMALL.wrapped(text, 300)[:4]
        width = max(map(SMALL.width, lines)) + 12
        box = Rect(160 - width // 2, self.screens[0].notice_top, width, 9 * len(lines) + 4)
        self._pen.plaque(box.grown(1), c.CREAM, c.WHITE, c.BRONZE)
        for row, line in enumerate(lines):
            self._pen.text(line, box.x + 6, box.y + 3 + 9 * row, c.BLACK, SMALL, shadow=False)

    # What the host and scripts ask for

    @property
    def needs_system_pointer(self) -> bool:
        return self.cursor.by_keys and self.screen.pointer is not None

    @property
    def session(self) -> Session | None:
        return self.router.session

    @property
    def pointer_shown(self) -> bool:
        return self.screen.pointer is not None and not self.cursor.by_touch

    @property
    def awaits_hint(self) -> bool:
        return self.screen.awaits_hint

    def text(self) -> list[str]:
        return self._pen.written

    def spots(self) -> dict[str, Rect]:
        return {} if self._fading else {spot.name: spot.rect for spot in self.screen.usable()}

    def reading(self) -> Reading:
        screen, usable = self.screen, self.spots()
        groups: dict[str, list[Control]] = {}
        for spot in screen.spots():
            group, words = screen.label(spot)
            state = spot.name in usable, screen.is_chosen(spot)
            control = Control(spot.name, spoken(words), group, spot.rect, *state)
            groups.setdefault(group, []).append(control)
        told = [Section(heading, [*map(spoken, said)]) for heading, said in screen.tell() if said]
        return Reading(screen.title, told, [*chain(*groups.values())], screen.default or "")

    def take_news(self) -> list[str]:
        return [] if self._fading else self._narrator.take_news(self.screen)

    def reveal(self, spot: str) -> str:
        return self.screen.reveal(spot)

    def small_buttons(self) -> list[SmallButton]:
        screen = self.screen
        return [
            SmallButton(spot.name, spot.label or spot.name.title(), screen.is_live(spot), spot.lit)
            for spot in screen.small_buttons()
        ]

    def icon(self) -> tuple[Bitmap, list[int]]:
        icon = art.picture("window", "icon")
        used = sorted(set(icon.pixels))
        renumbered = icon._replace(pixels=bytes(map(used.index, icon.pixels)))
        return renumbered, [true_colour(c.COLOURS[register]) for register in used]
