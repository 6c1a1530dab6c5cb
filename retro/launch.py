"""Starts a packed program: from a link in a browser, or under `pyxel play` on a desktop."""

import sys
from collections.abc import Callable
from importlib import import_module
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple
from urllib.parse import parse_qsl

from retro.cards import LAST_DEAL, parse_deal
from retro.games import TITLES
from retro.hardware import host, speed
from retro.hardware.events import Drop, Event
from retro.hardware.program import Program
from retro.store import Session, Store, open_store
from retro.store.backend import Memory
from retro.store.vault import Notices

if TYPE_CHECKING:
    from retro.calc.program import Calc
    from retro.cardpro.program import CardPro

_DROP_FOLDER = Path("/tmp/dropped")  # among the files that Pyodide keeps in memory
_SWITCH_WORDS = {
    **dict.fromkeys(("", "1", "true", "yes", "on"), True),
    **dict.fromkeys(("0", "false", "no", "off"), False),
}

# How each of a link's values is read, and what it must be.
_VALUES: dict[str, tuple[Callable[[str], Any], str]] = {
    "game": ({name: name for name in TITLES}.__getitem__, f"one of {', '.join(TITLES)}"),
    "deal": (parse_deal, f"a number from 1 to {LAST_DEAL:,}"),
    "speed": (
        {name: name for name in speed.BUILT_IN}.__getitem__,
        f"one of {', '.join(speed.BUILT_IN)}",
    ),
    "mono": (_SWITCH_WORDS.__getitem__, "yes or no"),
}


class Link(NamedTuple):
    game: str | None = None
    deal: int | None = None
    speed: str | None = None
    mono: bool = False
    notice: str | None = None  # why the link is not followed


def read_link(query: str, *names: str) -> Link:
    """The named values of a query. Others are passed over, as mail and chat add their own."""
    values = {}
    for written, text in parse_qsl(query.removeprefix("?"), keep_blank_values=True):
        if (name := written.lower()) in names:
            read, right = _VALUES[name]
            try:
                values[name] = read(text.strip().lower())
            except (KeyError, ValueError):
                # Without the value itself, so that a link cannot put words on the screen.
                return Link(notice=f"The link was not followed: its {name} must be {right}.")
    return Link(**values)


def calc(store: Store, query: str = "", reloaded: bool = False) -> "Calc":
    from retro.calc.attempt import SHELF
    from retro.calc.program import Calc

    link = read_link(query, "deal", "mono")
    session = _under_way(store, SHELF, link.deal) if reloaded else None
    program = Calc(store, link.deal, link.mono)
    if session:
        program.play(session)
    if link.notice:
        program.notify(link.notice)
    return program


def cardpro(store: Store, query: str = "", reloaded: bool = False) -> "CardPro":
    from retro.cardpro.program import CardPro

    link = read_link(query, "game", "deal", "speed")
    profile = speed.named(link.speed, None) if link.speed else None
    session = _under_way(store, link.game, link.deal) if reloaded and link.game else None
    if session:
        program = CardPro(store, profile=profile)
        program.router.resume(session)
    else:
        program = CardPro(store, link.game, link.deal, profile)
    if link.notice:
        program.notify(link.notice)
    return program


def _under_way(store: Store, shelf: str, deal: int | None) -> Session | None:
    """Phones reload pages unasked, which should not send a linked deal back to its start."""
    session = store.unfinished(shelf) if deal else None
    return session if session and session.match.deal == deal else None


def run(make_program: Callable[[Store, str, bool], Program]) -> None:
    """What a start script calls, with `calc` or `cardpro`."""
    if host.IN_BROWSER:
        page, store = import_module("js"), open_store()
        Tab(make_program(store, page.location.search, _was_reloaded(page)), store, page).run()
    else:
        _run_on_desktop(make_program)


def _run_on_desktop(make_program: Callable[[Store, str, bool], Program]) -> None:
    from retro.hardware.desktop import NoWindow

    try:
        store = open_store()
    except ImportError:  # an archive holds no libraries, and Pyxel may be all that is installed
        notices = Notices()
        notices.tell("Cannot save: install platformdirs, or set RETRO_HOME. Play goes on.")
        store = Store(Memory(), notices)
    try:
        host.Window(make_program(store, "", False)).run()
    except NoWindow as fault:
        sys.exit(f"retro: {str(fault).partition(', or use --script')[0]}")


def _was_reloaded(page: Any) -> bool:
    visits = page.performance.getEntriesByType("navigation")
    returned = any(visit.type in ("reload", "back_forward") for visit in visits)
    return returned or bool(getattr(page.document, "wasDiscarded", False))


class Tab(host.Window):
    """A window in a browser, which may be hidden, or closed without warning."""

    def __init__(self, program: Program, store: Store, page: Any) -> None:
        super().__init__(program)
        self._store, self._page = store, page
        self._dropped: list[Event] = []
        proxy = import_module("pyodide.ffi").create_proxy
        page.document.addEventListener("visibilitychange", proxy(self._save_if_hidden))
        page.addEventListener("pagehide", proxy(self._save))
        page.addEventListener("picturedrop", proxy(self._take_picture))

    def _save(self, _event: object) -> None:
        self._program.close()
        self._store.flush()

    def _save_if_hidden(self, event: object) -> None:
        if self._page.document.hidden:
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

    def fill_screen(self, wanted: bool) -> None:
        # A page straight from `pyxel app2html` lacks our script.
        if fill := getattr(self._page, "fillScreen", None):
            fill(wanted)

    def update(self) -> None:
        if not self._page.document.hidden:  # the clocks count frames, so this stops them
            super().update()
