"""Starts a packed program: from a link in a browser, or under `pyxel play` on a desktop."""

import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from retro.export.links import read_link
from retro.hosts.images import IMAGES
from retro.machines import speed
from retro.machines.program import Program
from retro.store import Session, Store, open_store
from retro.store.backend import Memory
from retro.store.safe_storage import Notices

if TYPE_CHECKING:
    from retro.calc.program import Calc
    from retro.cardpro.program import CardPro

IN_BROWSER = sys.platform == "emscripten"


def calc(store: Store, query: str = "", reloaded: bool = False) -> "Calc":
    from retro.calc.attempt import CATEGORY
    from retro.calc.program import Calc

    link = read_link(query, "deal", "mono")
    session = _unfinished(store, CATEGORY, link.deal) if reloaded else None
    program = Calc(store, link.deal, link.mono, can_quit=not IN_BROWSER)
    if session:
        program.play(session)
    if link.notice:
        program.notify(link.notice)
    return program


def cardpro(store: Store, query: str = "", reloaded: bool = False) -> "CardPro":
    from retro.cardpro.program import CardPro

    link = read_link(query, "game", "deal", "speed")
    profile = speed.named(link.speed, None) if link.speed else None
    session = _unfinished(store, link.game, link.deal) if reloaded and link.game else None
    if session:
        program = CardPro(IMAGES, store, profile=profile, can_quit=not IN_BROWSER)
        program.router.resume(session)
    else:
        program = CardPro(IMAGES, store, link.game, link.deal, profile, can_quit=not IN_BROWSER)
    if link.notice:
        program.notify(link.notice)
    return program


def _unfinished(store: Store, category: str, deal: int | None) -> Session | None:
    """Phones reload pages unasked, which should not send a linked deal back to its start."""
    session = store.unfinished(category) if deal else None
    return session if session and session.match.deal == deal else None


def run(make_program: Callable[[Store, str, bool], Program]) -> None:
    """What a start script calls, with `calc` or `cardpro`."""
    if IN_BROWSER:
        from retro.hosts import tab

        tab.Tab(make_program(open_store(), tab.query(), tab.was_reloaded())).run()
    else:
        _run_on_desktop(make_program)


def _run_on_desktop(make_program: Callable[[Store, str, bool], Program]) -> None:
    from retro.hosts.desktop import DesktopWindow
    from retro.hosts.system import NoWindow

    try:
        store = open_store()
    except ImportError:  # an archive holds no libraries, and Pyxel may be all that is installed
        notices = Notices()
        notices.add("Cannot save: install platformdirs, or set RETRO_HOME. Play goes on.")
        store = Store(Memory(), notices)
    try:
        DesktopWindow(make_program(store, "", False)).run()
    except NoWindow as fault:
        sys.exit(f"retro: {fault}")
