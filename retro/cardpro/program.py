"""Card Pro 2 as a program: its stack of screens, fades, notices and sound."""

from functools import cache, cached_property
from pathlib import Path

from retro import assets
from retro.cardpro import art, preferences
from retro.cardpro import palette as c
from retro.cardpro.cursor import Cursor
from retro.cardpro.deck import Deck
from retro.cardpro.font import SMALL
from retro.cardpro.pen import Pen
from retro.cardpro.router import Router
from retro.cardpro.screen import Screen
from retro.hardware import speed
from retro.hardware.amiga import FADE_STEPS, FPS, Amiga, true_colour
from retro.hardware.bitmap import Bitmap, Rect
from retro.hardware.events import Button, Drop, Event, Input, Keyboard, Move, Typed
from retro.hardware.sound import SILENCE, Voice, parse_sounds
from retro.match import Match
from retro.store import Store

_NOTICE_FRAMES = 6 * FPS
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


@cache
def _sounds() -> dict[str, list[Voice]]:
    return parse_sounds(assets.read_text("cardpro/sounds.txt"))


class CardPro:
    title = "Card Pro 2"

    def __init__(
        self,
        store: Store,
        game: str | None = None,
        deal: int | None = None,
        profile: speed.Profile | None = None,
        profiles_folder: Path | None = None,
        watch: Match | None = None,
    ) -> None:
        self.store = store
        self.machine = Amiga(c.COLOURS)
        self.deck = Deck(store)
        self.cursor = Cursor(lambda: self.sound("click"))
        self.router = Router(self)
        self.finished = False
        self.frame = 0
        self.screens: list[Screen] = []
        self.profiles_folder = profiles_folder
        self._pen = Pen(self.machine)
        self._keyboard = Keyboard(delay=20, period=5)
        self._fading: list[Screen] = []  # what is still on show while it fades out
        self._focus_below: list[Rect | None] = []
        self._notices: list[str] = []
        self._notice_age = 0
        if profile or preferences.SPEED.get(store) != speed.DEFAULT:
            self.profile = profile or self._remembered_profile()
        self.router.start(game, deal, watch)
        self._take_notices()

    @cached_property
    def profile(self) -> speed.Profile:
        """The default is read when first needed, as the TOML parser is slow to import."""
        return self._remembered_profile()

    def _remembered_profile(self) -> speed.Profile:
        try:
            return speed.named(preferences.SPEED.get(self.store), self.profiles_folder)
        except ValueError as fault:
            cause = str(fault).replace(f"{self.profiles_folder}", "profiles")
            self.notify(f"Using the {speed.DEFAULT}: {cause}")
            return speed.named(speed.DEFAULT, None)

    # Screens

    @property
    def screen(self) -> Screen:
        return self.screens[-1]

    def go(self, screen: Screen) -> None:
        """Fade to another screen, leaving all that are open."""
        self.close()
        if self.frame:
            self._fading = self._fading or self.screens
        else:
            self.machine.faded_in = 1
        self.screens, self._focus_below = [screen], []
        self.cursor.forget()

    def push(self, screen: Screen) -> None:
        self.screens.append(screen)
        self._focus_below.append(self.cursor.focus)
        self.cursor.forget()

    def pop(self) -> None:
        self.screens.pop().leave()
        self.cursor.forget()
        self.cursor.focus = self._focus_below.pop()

    def close(self) -> None:
        for screen in self.screens:
            screen.leave()
        self.store.flush()

    # What screens ask for

    def sound(self, name: str) -> None:
        if not preferences.MUTE.get(self.store):
            self.machine.voices += _sounds()[name]

    def hush(self) -> None:
        self.machine.voices += SILENCE

    def notify(self, text: str) -> None:
        if text not in self._notices:
            self._notices.append(text)

    def paced(self, frames: int) -> int:
        """A flourish's length, which the 'quicker animation' setting shortens."""
        return (frames + 2) // 3 if preferences.QUICK.get(self.store) else frames

    def blink(self, period: int = 16) -> bool:
        """True and False in turn, or always True for those who want no flashing."""
        return preferences.NO_FLASHING.get(self.store) or self.frame // period % 2 == 0

    # The frame

    def step(self, events: list[Event]) -> None:
        self.frame += 1
        self.cursor.begin_frame()
        for event in self._keyboard.read(events):
            self._handle(event)
        if not self._fading:
            self.screen.step()
        self._fade()
        if not self._fading:
            self.cursor.settle(self.screen)
        self._take_notices()

    def _handle(self, event: Input) -> None:
        screen = self.screen
        if isinstance(event, Move):
            self.cursor.move(screen, *event)
        elif isinstance(event, Drop):
            screen.file_dropped(event.path)
        elif self._fading:
            pass
        elif isinstance(event, Button):
            self.cursor.button(screen, event)
        else:
            self._key(screen, event)

    def _key(self, screen: Screen, typed: Typed) -> None:
        name = _SAME_KEYS.get(typed.name, typed.name)
        if name in ("M", "F11", "ESCAPE", "PAD_X") and typed.repeated:
            return
        if name == "M":
            self.toggle(preferences.MUTE)
            self._notices[:] = [note for note in self._notices if not note.startswith("Sound o")]
            self.notify("Sound off" if preferences.MUTE.get(self.store) else "Sound on")
            self._notice_age = _NOTICE_FRAMES - FPS if len(self._notices) == 1 else 0
        elif name == "F11":
            self.toggle(preferences.FULLSCREEN)
        elif screen.key(name, typed.repeated):
            pass
        elif name == "ESCAPE":
            screen.back()
        elif name != "PAD_X":
            self.cursor.key(screen, name, typed.repeated)
        elif not screen.refusing:
            screen.shortcut()

    def toggle(self, preference: preferences.Preference[bool]) -> None:
        preference.set(self.store, not preference.get(self.store))
        self.deck.refresh()
        if preferences.MUTE.get(self.store):
            self.hush()

    def _fade(self) -> None:
        machine, steps = self.machine, FADE_STEPS // self.paced(FADE_STEPS)
        if not self._fading:
            machine.faded_in = min(FADE_STEPS, machine.faded_in + steps)
        elif machine.faded_out + steps < FADE_STEPS:
            machine.faded_out += steps
        else:
            self._fading, machine.faded_out, machine.faded_in = [], 0, 0

    def _take_notices(self) -> None:
        for notice in self.store.take_notices():
            self.notify(notice)
        self._notice_age = self._notice_age + 1 if self._notices else 0
        if self._notice_age > _NOTICE_FRAMES:
            self._notices.pop(0)
            self._notice_age = 0

    def draw(self) -> None:
        pen, screens = self._pen, self._fading or self.screens
        pen.clear()
        lowest = max(index for index, screen in enumerate(screens) if screen.covers_all)
        for screen in screens[lowest:]:
            screen.draw(pen)
        if not self._fading:
            self.cursor.draw_focus(pen, self.screen)
        if self._notices:
            self._draw_notice(self._notices[0])
        name = None if self.cursor.by_keys else screens[-1].pointer
        pointer = art.picture("pointer", name) if name else None
        hot_spot = pointer.width // 2 if pointer and name == "cross" else 0
        self.machine.display(pointer, self.cursor.x - hot_spot, self.cursor.y - hot_spot)

    def _draw_notice(self, text: str) -> None:
        lines = SMALL.wrapped(text, 300)[:4]
        width = max(map(SMALL.width, lines)) + 12
        box = Rect(160 - width // 2, 1, width, 9 * len(lines) + 4)
        self._pen.outline(box.grown(1), c.BLACK)
        self._pen.bevel(box, c.CREAM, c.WHITE, c.BRONZE)
        for row, line in enumerate(lines):
            self._pen.text(line, box.x + 6, box.y + 3 + 9 * row, c.BLACK, SMALL, shadow=False)

    # What the host and scripts ask for

    @property
    def fullscreen(self) -> bool:
        return preferences.FULLSCREEN.get(self.store)

    @property
    def pointer_shown(self) -> bool:
        return self.screen.pointer is not None

    def text(self) -> list[str]:
        return self._pen.written

    def spots(self) -> dict[str, Rect]:
        return {} if self._fading else {spot.name: spot.rect for spot in self.screen.usable()}

    def icon(self) -> tuple[Bitmap, list[int]]:
        icon = art.picture("window", "icon")
        used = sorted(set(icon.pixels))
        renumbered = icon._replace(pixels=bytes(map(used.index, icon.pixels)))
        return renumbered, [true_colour(c.COLOURS[register]) for register in used]
