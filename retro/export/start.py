"""Starts a packed program: from a link in a browser, or under `pyxel play` on a desktop."""

import json
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from typing import TYPE_CHECKING

from retro.export.links import Link, read_link
from retro.hosts.images import IMAGES
from retro.settings import MONITOR
from retro.store import Session, Store, open_store
from retro.store.backend import Memory
from retro.store.safe_storage import Notices

if TYPE_CHECKING:
    from retro.calc.program import Calc
    from retro.cardpro.program import CardPro

    MakeProgram = Callable[[Store, str, str | None], Calc | CardPro]

IN_BROWSER = sys.platform == "emscripten"


def calc(store: Store, query: str = "", bookmark: str | None = None) -> "Calc":
    from retro.calc.program import Calc

    link, session = _follow(store, read_link(query, "deal", "daily", "mono", "monitor"), bookmark)
    program = Calc(store, link.deal, can_quit=not IN_BROWSER, daily=link.daily)
    if session:
        program.play(session)
    if link.notice:
        program.notify(link.notice)
    return program


def cardpro(store: Store, query: str = "", bookmark: str | None = None) -> "CardPro":
    from retro.cardpro.program import CardPro

    link = read_link(query, "game", "deal", "daily", "speed", "monitor")
    link, session = _follow(store, link, bookmark)
    program = CardPro(
        IMAGES, store, link.game, link.deal, can_quit=not IN_BROWSER, daily=link.daily
    )
    if IN_BROWSER:
        from retro.hosts import tab

        program.transfers = tab.transfers()
    if session:
        program.router.resume(session)
    if link.notice:
        program.notify(link.notice)
    return program


def bookmark_of(program: "Calc | CardPro") -> str:
    """A tab's own game and settings. Phones reload pages unasked, which must change neither."""
    session = program.session
    return json.dumps([session and session.snapshot(), program.store.settings.in_force()])


def _follow(store: Store, link: Link, bookmark: str | None) -> tuple[Link, Session | None]:
    """After a reload the link has been followed already, and the bookmark takes its place."""
    with suppress(ValueError, TypeError):  # none, or another version's
        game, settings = json.loads(bookmark or "")
        store.settings.override(settings)
        return Link(), game and store.restore(game)
    settings = {"calc.mono": link.mono, "cardpro.speed": link.speed, MONITOR: link.monitor}
    store.settings.override({name: value for name, value in settings.items() if value is not None})
    return link, None


def run(make_program: "MakeProgram") -> None:
    """What a start script calls, with `calc` or `cardpro`."""
    if IN_BROWSER:
        from retro.hosts import tab

        program = make_program(open_store(), tab.query(), tab.bookmark())
        tab.Tab(program, partial(bookmark_of, program)).run()
    else:
        _run_on_desktop(make_program)


def _run_on_desktop(make_program: "MakeProgram") -> None:
    from retro.hosts.desktop import DesktopWindow
    from retro.hosts.system import NoWindow

    try:
        store = open_store()
    except ImportError:  # an archive holds no libraries, and Pyxel may be all that is installed
        notices = Notices()
        notices.add("Cannot save: install platformdirs, or set RETRO_HOME. Play goes on.")
        store = Store(Memory(), notices)
    try:
        DesktopWindow(make_program(store, "", None)).run()
    except NoWindow as fault:
        sys.exit(f"retro: {fault}")
