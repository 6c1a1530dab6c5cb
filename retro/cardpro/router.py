"""The ways from one screen to another. Screens are imported late, to start quickly."""

from binascii import crc32
from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Protocol, assert_never

from retro.bots.players import LEVELS
from retro.cardpro.ui.requesters import BusyRequester, ask
from retro.cardpro.ui.routes import Options, Page, Start
from retro.cardpro.ui.screen import Screen, Shell
from retro.cardpro.ui.spots import button
from retro.cards import LAST_DEAL, random_deal
from retro.games import REVIEWABLE, TITLES, rules_of
from retro.machines.events import Event
from retro.match import PLAYER, Match
from retro.play import game_options, settings
from retro.store import Session, Store, UnfinishedGames
from retro.store.calendar import DAILY
from retro.store.series import Series
from retro.store.session import OPPONENT, SERIES


class Navigator(Shell, Protocol):
    """What the router needs of the program, beyond what a screen does."""

    def ask_to_leave(self) -> None: ...
    def go(self, screen: Screen) -> None: ...
    def close(self) -> None: ...


class Router:
    def __init__(self, shell: Navigator) -> None:
        self._shell = shell
        self._store = shell.store
        self._next_deal: int | None = None  # from --deal without a game
        self.last_game: str | None = None
        self.session: Session | None = None  # the game on the table

    def start(self, game: str | None, deal: int | None, watch: Match | None, daily: bool) -> None:
        if watch:
            self._open_table(*_to_watch(watch))
        elif daily and game:
            self.daily(game, None)
        elif daily:
            self.open("daily")
        elif game and deal and self._is_link_to_waiting_game(game, deal):
            self.menu()
            self.typed_deal(game, game_options.for_game(self._store, game), deal)
        elif game and deal:
            self.deal(game, deal)
        elif game or deal:
            self._next_deal = deal
            self.menu()
            if game:
                self.choose(game)
        else:
            self.open("title")

    def _is_link_to_waiting_game(self, game: str, deal: int) -> bool:
        """A link is often opened again, to get back to its game. A command starts afresh."""
        return self._shell.host.kind == "browser" and bool(self._store.count_unfinished(game, deal))

    def step(self, events: list[Event]) -> list[Event]:
        self._store.catch_up()
        return events

    def menu(self) -> None:
        self.open("menu")

    def open(self, page: Page) -> None:
        screen: type[Screen]
        match page:
            case "title":
                from retro.cardpro.screens.title import Title as screen
            case "menu":
                from retro.cardpro.screens.menu import Menu as screen
            case "backs":
                from retro.cardpro.screens.backs import Backs as screen
            case "paint":
                from retro.cardpro.paint.screen import Paint as screen
            case "settings":
                from retro.cardpro.screens.settings import Settings as screen
            case "statistics":
                from retro.cardpro.screens.statistics import Statistics as screen
            case "daily":
                from retro.cardpro.screens.daily import Daily as screen
            case _:
                assert_never(page)
        self.session = None
        self._shell.go(screen(self._shell))

    def settings(self) -> None:
        from retro.cardpro.screens.settings import Settings

        self._shell.push(Settings(self._shell))

    def daily(self, game: str, day: date | None) -> None:
        from retro.play import daily

        self._shell.close()
        session = daily.session_for(self._store, game, game, day or daily.today())
        self.resume(session)
        if DAILY not in session.notes:
            self._shell.notify(daily.PLAYED_ALREADY)

    def quit(self) -> None:
        self._shell.ask_to_leave()

    def choose(self, game: str) -> None:
        self.last_game = game
        if self._next_deal:
            deal, self._next_deal = self._next_deal, None
            if self._is_link_to_waiting_game(game, deal):
                self.typed_deal(game, game_options.for_game(self._store, game), deal)
            else:
                self.deal(game, deal)
        elif not self._offer_to_resume(UnfinishedGames(self._store, game)):
            self._ask_about_instructions(game)

    def _offer_to_resume(
        self, games: UnfinishedGames, start_again: Callable[[], None] | None = None
    ) -> bool:
        """False if there is nothing to offer."""
        if not (session := games.session):
            return False
        match, game = session.match, session.match.game

        def other() -> None:
            games.advance()
            self._offer_to_resume(games, start_again)

        def resign() -> None:
            session.play("resign")
            self.menu()
            self.choose(game)

        ended = match.turn is None
        name = "a game" if settings.AS_MANUAL.get(self._store) else f"deal {match.deal}"
        name = "the daily deal" if DAILY in session.notes else name
        resume = partial(self.resume, session)
        answers = [
            button("Result" if session.unseen and ended else "Resume", resume, "R", name="resume")
        ]
        answers += [button("Other", other, "O")] * (games.count > 1)
        if start_again:
            answers.append(button("Start again", start_again, "S"))
        else:
            answers.append(button("New game", partial(self._ask_about_instructions, game), "N"))
            if match.turn == PLAYER:  # or else the player may be out already, and the winner
                answers.append(button("Resign", resign, confirm=f"Give up {name}?"))
        if ended and not session.unseen:
            text = "A match is not finished. A new game keeps it for later."
        elif ended:
            text = f"{name.capitalize()} has ended, and you have not seen the result."
        elif start_again:
            text = f"You have not finished deal {match.deal}."
        else:
            text = f"{name.capitalize()} is not finished. A new game keeps it for later."
        place = f", {games.number} of {games.count}" if games.count > 1 else ""
        ask(self._shell, TITLES[game] + place, text, *answers)
        return True

    def _ask_about_instructions(self, game: str) -> None:
        from retro.cardpro.games import table_class
        from retro.cardpro.ui.reader import instructions

        shell, go_on = self._shell, partial(self.set_up, game)
        if not table_class(game).asks_about_instructions:
            go_on()
            return
        yes = button("Yes", lambda: shell.push(instructions(shell, game, play=go_on)), "Y")
        no = button("No", go_on, "N")
        answers = [yes, no]
        contest = rules_of(game).seats > 1 and not table_class(game).setup
        if contest and not settings.AS_MANUAL.get(self._store):
            answers.append(button("Options", partial(self.set_up, game, asked=True), "O"))
        ask(shell, TITLES[game], "Do you want instructions?", *answers, default="no")

    def set_up(self, game: str, asked: bool = False) -> None:
        from retro.cardpro.games import table_class
        from retro.cardpro.screens.contest_setup import ContestSetup
        from retro.cardpro.screens.setup import Setup

        choices = table_class(game).setup
        if asked or (choices and choices.rows):
            self._shell.push(ContestSetup(self._shell, game, choices))
        elif choices:
            self._shell.push(Setup(self._shell, game, choices))
        else:
            self.new_deal(game)

    def new_deal(self, game: str, options: Options | None = None) -> None:
        if game in REVIEWABLE and settings.WINNABLE_ONLY.get(self._store):
            from retro.bots.solvers import winnable_deal

            search, then = winnable_deal(game, random_deal()), partial(self.deal, game)
            self._shell.push(
                BusyRequester(self._shell, "Finding a deal that can be won", search, then)
            )
        else:
            self.deal(game, random_deal(), options)

    def typed_deal(self, game: str, options: Options, number: int) -> None:
        self._shell.close()
        start = partial(self.deal, game, number, options)
        if not self._offer_to_resume(UnfinishedGames(self._store, game, number), start):
            start()

    def deal(self, game: str, number: int, options: Options | None = None) -> None:
        self._shell.close()  # so that the game on the table counts as played before
        if options is None:
            options = game_options.for_game(self._store, game)
        match = Match(game, number, **options)
        notes = {OPPONENT: game_options.opponent(self._store)} if match.rules.seats > 1 else {}
        length = int(game_options.chosen(self._store, game, game_options.MATCH))
        if notes and length > 1:
            win = match.rules.double_win
            double = bool(win and game_options.chosen(self._store, game, win.option) == "double")
            notes[SERIES] = str(Series((0,) * match.rules.seats, length, double))
        self.resume(self._store.start(game, match, True, **notes))

    def next_game(self, session: Session) -> None:
        """It follows from the last game's id, so two copies that go on deal one and the same."""
        game, seed = session.match.game, crc32(session.id.encode())
        deal = seed % LAST_DEAL + 1
        following = UnfinishedGames(self._store, game, deal).session
        if following is None:
            notes = {OPPONENT: session.notes[OPPONENT], SERIES: str(session.standing)}
            match = Match(
                game,
                deal,
                **session.match.options
                | session.match.rules.next_options(session.match.winner == PLAYER),
            )
            following = self._store.start(game, match, True, id=f"{seed:08x}", **notes)
            following.begin()
        session.mark_followed()
        self.resume(following)

    def review(self, played: Match) -> None:
        from retro.cardpro.screens.cribbage_review import CribbageReview

        self._shell.push(CribbageReview(self._shell, played))

    def resume(self, session: Session) -> None:
        if session.match.rules.seats > 1 and session.notes.get(OPPONENT) not in LEVELS:
            session.notes[OPPONENT] = game_options.opponent(self._store)
        self._open_table(session)
        self.session = session

    def watch(self, played: Match, level: str = "", start: Start = "first move") -> None:
        self._open_table(*_to_watch(played, level), show=self._shell.push, start=start)

    def _open_table(
        self,
        session: Session,
        played: Match | None = None,
        show: Callable[[Screen], None] | None = None,
        start: Start = "first move",
    ) -> None:
        from retro.cardpro.games import table_class
        from retro.cardpro.table.screen import TableScreen

        self.last_game = session.match.game
        screen = TableScreen(self._shell, session, table_class(session.match.game), played)
        (show or self._shell.go)(screen)
        screen.begin(start)


def _to_watch(played: Match, level: str = "") -> tuple[Session, Match]:
    fresh = Match(played.game, played.deal, **played.options)
    notes = {OPPONENT: level} if level in LEVELS else {}
    return Store.in_memory().start(played.game, fresh, True, **notes), played
