"""Runs a program in a browser's tab."""

import gc
import json
from collections.abc import Callable
from contextlib import suppress
from functools import wraps
from pathlib import Path
from typing import Any, NamedTuple

import pyxel
from pyodide.ffi import create_proxy

from retro.hosts.narrator import Narrator
from retro.hosts.page import Page
from retro.hosts.touchscreen import Touchscreen
from retro.hosts.window import Window
from retro.machines.events import Button, Drop, Event, Move
from retro.machines.geometry import Size
from retro.machines.program import Program, Sent

_BOOKMARK_FRAMES = 15
_BUTTON_FRAMES = 5
_DROP_FOLDER = Path("/tmp/dropped")  # among the files that Pyodide keeps in memory


class _State(NamedTuple):
    hidden: bool
    size: list[int]
    even_pixels: bool
    fullscreen: bool | None
    touch: bool
    wants_buttons: bool


class PageTransfers:
    def __init__(self, page: Page) -> None:
        self._page = page

    def pick(self) -> None:
        self._page.pick()

    def open_backup(self) -> None:
        self._page.openBackup()

    def download(self, name: str, width: int, height: int, rgb: bytes) -> None:
        self._page.download(name, width, height, rgb.hex())


class _PageSharer:
    def __init__(self, page: Page) -> None:
        self._page = page

    def send(self, text: str) -> None:
        self._page.share(text)

    @property
    def outcome(self) -> Sent:
        return self._page.sent


def report_failure(page: Page) -> None:
    """Call it while handling the exception."""
    import traceback

    page.fail(traceback.format_exc())


class Tab(Window):
    """A window in a browser, which may be hidden, or closed without warning."""

    def __init__(self, program: Program, page: Page) -> None:
        self._page = page
        self._state = _State(**json.loads(page.state()))
        super().__init__(program, self.size())
        program.host = program.host._replace(sharer=_PageSharer(page), address=page.address)
        gc.freeze()  # or a full collection would go through every module, in some frame
        self._bookmark = self._buttons = ""
        self._narrator = Narrator(program, page)
        self._frames = 0
        self._is_shown = False
        self._dropped: list[Event] = []
        self._touchscreen = Touchscreen(program, page)
        page.start(create_proxy(self._guarded(self._save)), create_proxy(self._take_picture))

    def run(self) -> None:
        """This never returns: the engine hands control back to the browser."""
        pyxel.run(self._guarded(self.update), self._guarded(self.draw))

    def watch_fragment(self, follow: Callable[[str], None]) -> None:
        """`follow` is given what comes after the address's #, whenever that changes."""
        changed = self._guarded(lambda: follow(self._page.fragment()))
        self._page.watchFragment(create_proxy(changed))

    def _guarded(self, callback: Callable[[], None]) -> Callable[[], None]:
        @wraps(callback)
        def guarded() -> None:
            try:
                if not self._page.hasFailed:
                    callback()
            except Exception:
                with suppress(Exception):  # each move has been saved already, if it could be
                    self._save()
                self._page.unsaved = self.program.unsaved
                report_failure(self._page)

        return guarded

    def _save(self) -> None:
        self.program.close()
        self._keep_bookmark()  # which names the save as it has just been written
        self._page.unsaved = self.program.unsaved
        self.play_sounds()  # Closing stops a looping tune, and a hidden tab has no frame to do it.

    def _keep_bookmark(self) -> None:
        if (text := self.program.bookmark()) != self._bookmark:
            self._bookmark = text
            self._page.keepBookmark(text)

    def show_unsaved(self, cause: str) -> None:
        super().show_unsaved(cause)
        self._page.unsaved = cause

    def _take_picture(self, name: str, content: Any) -> None:
        """The page hands over a dropped file's bytes, and the program reads files."""
        _DROP_FOLDER.mkdir(exist_ok=True)
        for earlier in _DROP_FOLDER.iterdir():
            earlier.unlink()
        path = _DROP_FOLDER / (Path(name).name.strip(".")[-60:] or "picture")
        path.write_bytes(content.to_bytes())
        self._dropped = [Drop(str(path))]

    def events(self) -> list[Event]:
        self.controls.touch = self._state.touch
        dropped, self._dropped = self._dropped, []
        touches = self._touchscreen.events(self.layout())
        return super().events() + dropped + touches + self._taps() + self._narrator.presses()

    def _taps(self) -> list[Event]:
        """A tap on one of a phone's large buttons is a tap on its spot."""
        name = self._page.takeTap()
        if not (spot := self.program.spots().get(name) if name else None):
            return []
        press = Button(*spot.centre, down=True, touch=True)
        return [Move(*spot.centre, touch=True), press, press._replace(down=False)]

    def _show_buttons(self) -> None:
        if self._state.wants_buttons and self.monitor:
            buttons = json.dumps([self.monitor.layout.picture, self.program.small_buttons()])
            if buttons != self._buttons:
                self._buttons = buttons
                self._page.showButtons(buttons)

    def step(self, events: list[Event]) -> None:
        super().step(events)
        self._narrator.step(events, self.monitor.layout.picture if self.monitor else None)

    def size(self) -> Size:
        width, height = self._state.size
        return width, height

    def has_even_pixels(self) -> bool:
        return self._state.even_pixels

    def set_fullscreen(self, wanted: bool) -> None:
        self._page.setFullscreen(wanted)

    def is_fullscreen(self) -> bool | None:
        return self._state.fullscreen

    def update(self) -> None:
        self._state = _State(**json.loads(self._page.state()))
        if not self._state.hidden:  # the clocks count frames, so this stops them
            super().update()
            self._frames += 1
            if self._frames % _BUTTON_FRAMES == 0:
                self._show_buttons()
            if self._frames % _BOOKMARK_FRAMES == 0:  # in case the tab dies without a word
                self._keep_bookmark()

    def draw(self) -> None:
        super().draw()
        if not self._is_shown:
            self._is_shown = True
            self._page.shown()
