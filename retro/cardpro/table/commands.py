"""The buttons that every table has: the title bar's, New, a record's, and an ending's."""

from collections.abc import Callable
from datetime import date
from functools import partial

from retro.cardpro.table.console import DEAL_BUTTON, HELP_BUTTON, MENU_BUTTON, SETTINGS_BUTTON
from retro.cardpro.table.parts import Autoplay
from retro.cardpro.ui import Shell, Spot, button
from retro.cardpro.ui.reader import game_help
from retro.cardpro.ui.requesters import DealNumber, ask
from retro.play import settings, today
from retro.play.games import options_to_repeat
from retro.play.session import Session
from retro.store import dates

_NOT_IN_THE_MANUAL = {"hint", "undo", "redo", "demo", "deal", "same-deal"}
_NOT_IN_THE_MANUAL |= {"review", "details", "discards", "finish", "last-trick", "share"}


def _deal_another(shell: Shell, session: Session) -> None:
    shell.router.new_deal(session.match.game, options_to_repeat(session))


def _next_game(shell: Shell, session: Session) -> None:
    shell.router.resume(shell.games.next_in_series(session))


def only_the_manuals(buttons: list[Spot]) -> list[Spot]:
    return [spot for spot in buttons if spot.name not in _NOT_IN_THE_MANUAL]


def bar_buttons(shell: Shell, session: Session, leave: Spot) -> list[Spot]:
    match = session.match

    def ask_for_deal() -> None:
        deal = partial(shell.router.typed_deal, match.game, options_to_repeat(session))
        shell.push(DealNumber(shell, deal))

    def show_help() -> None:
        shell.push(game_help(shell, match.game))

    return [
        leave._replace(rect=MENU_BUTTON),
        button(f"Deal {match.deal}", ask_for_deal, "G", name="deal", rect=DEAL_BUTTON),
        button("Help", show_help, "H", rect=HELP_BUTTON),
        button("", shell.router.settings, "F10", name="settings", rect=SETTINGS_BUTTON),
    ]


def ending_buttons(shell: Shell, session: Session) -> list[Spot]:
    router, match = shell.router, session.match
    if session.awaits_next_game:
        go_on = button("Next game", partial(_next_game, shell, session), "N", name="new-deal")
        return [go_on, button("Menu", router.menu)]
    again = partial(_deal_another, shell, session)
    new = button("New match" if session.standing else "New deal", again, "N", name="new-deal")
    same = button("Same deal", partial(router.deal, match.game, match.deal, match.options), "S")
    if session.notes.challenge:
        same = button("Compare", partial(router.compare, session), "C")
    if not (day := session.notes.daily) or settings.AS_MANUAL.get(shell.store):
        return [new, same, button("Menu", router.menu)]
    following = today.next_game(today.attempts(shell.games, day), match.game)
    if day != dates.today() or following in (None, match.game):
        return [new, same, today_button(shell)]
    go_on = button("Next daily", partial(_next_daily, shell, day, following), "X", name="next")
    return [go_on, new._replace(label="New"), same]


def today_button(shell: Shell) -> Spot:
    return button("Today", partial(shell.router.open, "daily"), "D", name="daily")


def _next_daily(shell: Shell, day: date, game: str | None) -> None:
    """An ending may have stood past midnight, and the new day begins at Today."""
    if game and day == dates.today():
        shell.router.daily(game, day)
    else:
        shell.router.open("daily")


def new_deal(shell: Shell, session: Session, resign: Callable[[], object] | None) -> None:
    """With a game that could be resigned, ask first what shall become of it."""
    deal = partial(_deal_another, shell, session)
    if resign is None:
        deal()
        return
    give_up = button("Resign", resign, "R", confirm="Give up this game?")
    answers = button("Keep it", deal, "K"), give_up, button("Play on", lambda: None, "P")
    text = "Keep this game for later and deal a new one, or resign it?"
    ask(shell, "New deal", text, *answers)


def record_buttons(autoplay: Autoplay, skip: Callable[[], None]) -> list[Spot]:
    return [
        button("Play" if autoplay.paused else "Pause", autoplay.resume, "W", name="watch-on"),
        button("Step", partial(autoplay.resume, one_move=True), "S", repeats=True),
        button("Skip", skip, "K"),
    ]
