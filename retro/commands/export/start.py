"""Starts a packed program: from a link in a browser, or under `pyxel play` on a desktop."""

import sys
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING

from retro.commands.export.links import Link, challenge_in, read_link
from retro.hosts.images import IMAGES
from retro.machines.program import DESKTOP, Host
from retro.play.base_program import Bookmark, read_bookmark
from retro.play.games import Games
from retro.play.settings import MONITOR, prefer_no_flashing
from retro.store import Store, open_store
from retro.store.backends.base import Nowhere
from retro.store.backends.browser import Browser, PageStorage
from retro.store.safe_storage import Notices

if TYPE_CHECKING:
    from retro.calc.program import Calc
    from retro.cardpro.program import CardPro

    MakeProgram = Callable[[Store, str, str | None, Host], Calc | CardPro]


def calc(
    store: Store, query: str = "", bookmark: str | None = None, host: Host = DESKTOP
) -> "Calc":
    from retro.calc.program import Calc

    query, _, fragment = query.partition("#")
    link, place = _follow(store, read_link(query, "deal", "daily", "mono", "monitor"), bookmark)
    code = challenge_in(fragment)
    program = Calc(store, link.deal, host=host, daily=link.daily, bookmark=place, challenge=code)
    program.notify(link.notice)
    return program


def cardpro(
    store: Store, query: str = "", bookmark: str | None = None, host: Host = DESKTOP
) -> "CardPro":
    from retro.cardpro.program import CardPro

    query, _, fragment = query.partition("#")
    link = read_link(query, "game", "deal", "daily", "speed", "monitor")
    link, place = _follow(store, link, bookmark)
    game, deal, daily, code = link.game, link.deal, link.daily, challenge_in(fragment)
    program = CardPro(
        IMAGES, store, game, deal, host=host, daily=daily, bookmark=place, challenge=code
    )
    program.notify(link.notice)
    return program


def _follow(store: Store, link: Link, bookmark: str | None) -> tuple[Link, Bookmark | None]:
    """After a reload the link has been followed already, and the bookmark takes its place.

    A challenge is opened again unless a game was on the table, since opening it starts nothing.
    """
    if place := read_bookmark(bookmark):
        return Link(), place
    settings = {"calc.mono": link.mono, "cardpro.speed": link.speed, MONITOR: link.monitor}
    store.settings.override({name: value for name, value in settings.items() if value is not None})
    return link, None


def run(make_program: "MakeProgram") -> None:
    """What a start script calls, with `calc` or `cardpro`."""
    if sys.platform == "emscripten":
        _run_in_browser(make_program)
    else:
        _run_on_desktop(make_program)


def _run_in_browser(make_program: "MakeProgram") -> None:
    from retro.hosts.page import connect
    from retro.hosts.tab import PageTransfers, Tab, report_failure

    page = connect()
    try:
        host = Host("browser", page.canFillScreen, PageTransfers(page))
        store = _store_of(page)
        if page.wantsLessMotion:
            prefer_no_flashing(store)
        page.programUsesTab = make_program is cardpro
        program = make_program(store, page.query + page.fragment(), page.bookmark(), host)
        offer_backups(program.games)
        tab = Tab(program, page)
        tab.watch_fragment(partial(_follow_fragment, program))
    except Exception:
        report_failure(page)
    else:
        tab.run()


def _follow_fragment(program: "Calc | CardPro", fragment: str) -> None:
    """A link that differs from the open page only after its # does not load the page again."""
    if code := challenge_in(fragment):
        program.open_challenge(code)


def offer_backups(games: Games | None = None) -> None:
    """A page also calls this alone, when it was opened only for a backup."""
    from pyodide.ffi import create_proxy

    from retro.commands.export.backups import Backups
    from retro.hosts.page import connect

    page = connect()
    page.setBackupWorker(create_proxy(Backups(games or Games(_store_of(page)))))


def _store_of(page: PageStorage) -> Store:
    notices = Notices()
    return Store(Browser(page, notices.add), notices)


def _run_on_desktop(make_program: "MakeProgram") -> None:
    from retro.hosts.desktop import DesktopWindow
    from retro.hosts.reopening import take_bookmark
    from retro.hosts.system import NoWindow

    try:
        store = open_store()
    except ImportError:  # an archive holds no libraries, and Pyxel may be all that is installed
        store = Store(Nowhere("install platformdirs, or set RETRO_HOME"))
    try:
        DesktopWindow(make_program(store, "", take_bookmark(), DESKTOP)).run()
    except NoWindow as fault:
        sys.exit(f"retro: {fault}")
