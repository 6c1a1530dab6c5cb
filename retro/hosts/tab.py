"""Runs a program in a browser's tab."""

import gc
import json
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import Any

import js
from pyodide.ffi import create_proxy

from retro.hosts.window import Window
from retro.machines.events import Button, Drop, Event, Move
from retro.machines.geometry import Size
from retro.machines.program import Program, Transfers

_BOOKMARK_FRAMES = 15
_BUTTON_FRAMES = 5
_DROP_FOLDER = Path("/tmp/dropped")  # among the files that Pyodide keeps in memory


def query() -> str:
    return str(js.location.search)


def bookmark() -> str | None:
    """What this tab showed before, if the page has been reloaded or returned to."""
    try:
        text = js.sessionStorage.getItem(_bookmark_key()) if _was_reloaded() else None
    except Exception:  # storage is refused; JavaScript's errors have no finer class in Python
        return None
    return text if isinstance(text, str) else None


def _bookmark_key() -> str:
    return f"retro/{js.location.pathname}{js.location.search}"


def _was_reloaded() -> bool:
    visits = js.performance.getEntriesByType("navigation")
    returned = any(visit.type in ("reload", "back_forward") for visit in visits)
    return returned or bool(getattr(js.document, "wasDiscarded", False))


class _PageTransfers:
    def pick(self) -> None:
        js.retroPage.pick()

    def download(self, name: str, width: int, height: int, rgb: bytes) -> None:
        js.retroPage.download(name, width, height, rgb.hex())


def transfers() -> Transfers | None:
    return _PageTransfers() if hasattr(js, "retroPage") else None


class Tab(Window):
    """A window in a browser, which may be hidden, or closed without warning."""

    def __init__(self, program: Program, make_bookmark: Callable[[], str]) -> None:
        super().__init__(program, self.size())
        gc.freeze()  # or a full collection would go through every module, in some frame
        self._make_bookmark, self._bookmark = make_bookmark, ""
        self._frames = 0
        self._buttons = ""
        # A page straight from `pyxel app2html` lacks our script.
        self._page = getattr(js, "retroPage", None)
        if self._page:
            self._page.started()
        self._dropped: list[Event] = []
        js.document.addEventListener("visibilitychange", create_proxy(self._save_if_hidden))
        js.addEventListener("pagehide", create_proxy(self._save))
        js.addEventListener("picturedrop", create_proxy(self._take_picture))

    def _save(self, _event: object) -> None:
        self.program.close()
        self._keep_bookmark()

    def _keep_bookmark(self) -> None:
        if (text := self._make_bookmark()) != self._bookmark:
            self._bookmark = text
            with suppress(Exception):  # storage is refused or full
                js.sessionStorage.setItem(_bookmark_key(), text)

    def _save_if_hidden(self, event: object) -> None:
        if js.document.hidden:
            self._save(event)

    def _take_picture(self, event: Any) -> None:
        """The page hands over a dropped file's bytes, and the program reads files."""
        _DROP_FOLDER.mkdir(exist_ok=True)
        for earlier in _DROP_FOLDER.iterdir():
            earlier.unlink()
        path = _DROP_FOLDER / (Path(event.detail.name).name.strip(".")[-60:] or "picture")
        path.write_bytes(event.detail.bytes.to_bytes())
        self._dropped = [Drop(str(path))]

    def events(self) -> list[Event]:
        self.controls.touch = bool(self._page and self._page.touch)
        dropped, self._dropped = self._dropped, []
        return super().events() + dropped + self._taps()

    def _taps(self) -> list[Event]:
        """A tap on one of the page's buttons is a tap on its spot."""
        name = self._page.takeTap() if self._page else ""
        if not (spot := self.program.spots().get(name) if name else None):
            return []
        press = Button(*spot.centre, down=True, touch=True)
        return [Move(*spot.centre, touch=True), press, press._replace(down=False)]

    def _show_buttons(self) -> None:
        if self._page and self._page.wantsButtons() and self._monitor:
            buttons = json.dumps([self._monitor.layout.picture, self.program.small_buttons()])
            if buttons != self._buttons:
                self._buttons = buttons
                self._page.showButtons(buttons)

    def size(self) -> Size:
        canvas = js.document.querySelector("canvas")
        if canvas and canvas.clientHeight:
            return canvas.clientWidth, canvas.clientHeight
        return js.innerWidth, js.innerHeight

    def has_even_pixels(self) -> bool:
        density = float(js.devicePixelRatio * js.visualViewport.scale)
        return density >= 1 and abs(density - round(density)) < 0.001

    def set_fullscreen(self, wanted: bool) -> None:
        if self._page:
            self._page.setFullscreen(wanted)

    def is_fullscreen(self) -> bool | None:
        if self._page and self._page.fullscreenPending:
            return None
        return bool(js.document.fullscreenElement)

    def update(self) -> None:
        if not js.document.hidden:  # the clocks count frames, so this stops them
            super().update()
            self._frames += 1
            if self._frames % _BUTTON_FRAMES == 0:
                self._show_buttons()
            if self._frames % _BOOKMARK_FRAMES == 0:  # in case the tab dies without a word
                self._keep_bookmark()
