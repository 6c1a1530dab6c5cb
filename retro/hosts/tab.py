"""Runs a program in a browser's tab."""

from pathlib import Path
from typing import Any

import js
from pyodide.ffi import create_proxy

from retro.hosts.window import Window
from retro.machines.events import Drop, Event
from retro.machines.program import Program

_DROP_FOLDER = Path("/tmp/dropped")  # among the files that Pyodide keeps in memory


def query() -> str:
    return str(js.location.search)


def was_reloaded() -> bool:
    visits = js.performance.getEntriesByType("navigation")
    returned = any(visit.type in ("reload", "back_forward") for visit in visits)
    return returned or bool(getattr(js.document, "wasDiscarded", False))


class Tab(Window):
    """A window in a browser, which may be hidden, or closed without warning."""

    def __init__(self, program: Program) -> None:
        super().__init__(program)
        self._dropped: list[Event] = []
        js.document.addEventListener("visibilitychange", create_proxy(self._save_if_hidden))
        js.addEventListener("pagehide", create_proxy(self._save))
        js.addEventListener("picturedrop", create_proxy(self._take_picture))

    def _save(self, _event: object) -> None:
        self.program.close()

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
        dropped, self._dropped = self._dropped, []
        return super().events() + dropped

    def set_fullscreen(self, wanted: bool) -> None:
        # A page straight from `pyxel app2html` lacks our script.
        if fill := getattr(js, "fillScreen", None):
            fill(wanted)

    def update(self) -> None:
        if not js.document.hidden:  # the clocks count frames, so this stops them
            super().update()
