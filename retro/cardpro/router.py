"""The ways from one screen to another. Screens are imported late, to start quickly."""

from collections.abc import Callable
from datetime import date
from functools import partial
from typing import Protocol, assert_never

from retro.cardpro.ui import Screen, Shell, button
from retro.cardpro.ui.requesters import BusyRequester, ask
from retro.cardpro.ui.routes import Page, Start
from retro.games import TITLES, rules_of
from retro.games.rules import Options
from retro.match import PLAYER, Match
from retro.play import game_options, settings
from retro.play.copies import caught_up
from retro.play.daily import date_words
from retro.play.games import Offer
from retro.play.playback import Playback
from retro.play.session import Session
from retro.support.words import capitalised, sentence


class Navigator(Shell, Protocol):
    """What the router needs of the program, beyond what a screen does."""

    @property
    def follows_links(self) -> bool: ...
    def go(self, screen: Screen) -> None: ...
    def close(self) -> None: ...


class Router:
    def __init__(self, shell: Navigator) -> None:
        self._shell = shell
        self._store, self._games = shell.store, shell.games
        self._next_deal: int | None = None  # from --deal without a game
        self.last_game: str | None = None
        self.session: Session | None = None  # the game on the table

    @property
    def _as_manual(self) -> bool:
        return settings.AS_MANUAL.get(self._store)

    def start(self, game: str | None, deal: int | None, watch: Match | None, daily: bool) -> None:
        if watch:
            playback = Playback(watch)
            self._open_table(playback.session, playback, self._shell.go)
        elif daily and game:
            self.daily(game, None)
        elif daily:
            self.open("daily")
        elif game and deal and self._is_link_to_waiting_game(game, deal):
            self.menu()
            self.typed_deal(game, None, deal)
        elif game and deal:
            self.deal(game, deal)
        elif game or deal:
            self._next_deal = deal
            self.menu()
            if game:
                self.choose(game)
        else:
            self.open("title")

    def challenge(self, text: str) -> None:
        """From a command or a link. A game on the table is left only for a good code."""
        from retro.cardpro.screens.challenge import ChallengeRequester
        from retro.play import challenges
        from retro.play.answering import Answer

        try:
            challenge = challenges.read(text)
        except challenges.BadChallenge as fault:
            ask(self._shell, "Challenge", sentence(str(fault)), button("Close", lambda: None))
            return
        self.last_game = game = challenge.play.match.game
        self.menu()
        self._shell.push(ChallengeRequester(self._shell, Answer(self._games, game, challenge)))

    def compare(self, session: Session) -> None:
        from retro.cardpro.screens.challenge import ChallengeRequester
        from retro.play.answering import Answer
        from retro.play.challenges import received

        if challenge := received(session):
            answer = Answer(self._games, session.category, challenge, session)
            self._shell.push(ChallengeRequester(self._shell, answer, is_at_table=True))

    def _is_link_to_waiting_game(self, game: str, deal: int) -> bool:
        return self._shell.follows_links and bool(self._games.count_unfinished(game, deal))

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
                from retro.cardpro.screens.today import Today as screen
            case _:
                assert_never(page)
        self.session = None
        self._shell.go(screen(self._shell))

    def settings(self) -> None:
        from retro.cardpro.screens.settings import Settings

        self._shell.push(Settings(self._shell))

    def share(self, session: Session) -> None:
        from retro.cardpro.screens.share import Share
        from retro.play import share_text

        self._shell.push(Share(self._shell, partial(share_text.of_game, session)))

    def daily(self, game: str, day: date | None) -> None:
        self._shell.close()
        self.resume(self._games.daily(game, day))

    def choose(self, game: str) -> None:
        self.last_game = game
        if self._next_deal:
            deal, self._next_deal = self._next_deal, None
            if self._is_link_to_waiting_game(game, deal):
                self.typed_deal(game, None, deal)
            else:
                self.deal(game, deal)
        elif not self._offer_to_resume(Offer(self._games, game)):
            self._new_game(game)

    def _offer_to_resume(self, games: Offer, start_again: Callable[[], None] | None = None) -> bool:
        """False if there is nothing to offer."""
        if not (session := games.session):
            return False
        match, game = session.match, session.match.game

        def other() -> None:
            games.advance()
            self._offer_to_resume(games, start_again)

        def resign() -> None:
            if (current := caught_up(self._games, session)).match.turn == PLAYER:
                current.play("resign")
            self.menu()
            self.choose(game)

        ended = match.turn is None
        day = session.notes.daily
        name = f"the daily deal of {date_words(day)}" if day else f"deal {match.deal}"
        name = "a friend's challenge" if session.notes.challenge else name
        name = "a game" if self._as_manual else name
        label = "Result" if session.notes.unseen and ended else "Resume"
        words = "See the result" if label == "Result" else label
        answers = [button(label, partial(self.resume, session), "R", name="resume", words=words)]
        if games.count > 1:
            answers.append(button("Other", other, "O", words="Another unfinished game"))
        if start_again:
            answers.append(button("Start again", start_again, "S"))
        else:
            answers.append(button("New game", partial(self._new_game, game), "N"))
            if match.turn == PLAYER:  # Otherwise the player may have gone out, and won.
                answers.append(button("Resign", resign, confirm=f"Give up {name}?"))
        if ended and not session.notes.unseen:
            text = "A match is not finished. A new game keeps it for later."
        elif ended:
            text = f"{capitalised(name)} has ended, and you have not seen the result."
        elif start_again:
            text = f"You have not finished deal {match.deal}."
        else:
            text = f"{capitalised(name)} is not finished. A new game keeps it for later."
        if self._as_manual and not ended and game_options.has_additions(session):
            text = "An unfinished game keeps its own options. A new game follows the manual."
        place = f", {games.number} of {games.count}" if games.count > 1 else ""
        ask(self._shell, TITLES[game] + place, text, *answers)
        return True

    def _new_game(self, game: str) -> None:
        from retro.cardpro.games import table_class

        asks = table_class(game).offers.instructions
        if asks and game_options.offers_instructions(self._store, game):
            self._ask_about_instructions(game)
        else:
            self._set_up(game)

    def _ask_about_instructions(self, game: str) -> None:
        from retro.cardpro.games import table_class
        from retro.cardpro.ui.reader import instructions

        # The question has a way to the opponent, so only a game's own choices need another screen.
        shell, has_choices = self._shell, table_class(game).offers.setup is not None
        go_on = partial(self._set_up if has_choices else self.new_deal, game)
        yes = button("Yes", lambda: shell.push(instructions(shell, game, play=go_on)), "Y")
        answers = [yes, button("No", go_on, "N")]
        if rules_of(game).seats > 1 and not self._as_manual:
            answers.append(button("Options", partial(self._open_options, game), "O"))
        ask(shell, TITLES[game], "Do you want instructions?", *answers, default="no")

    def _set_up(self, game: str) -> None:
        from retro.cardpro.games import table_class
        from retro.cardpro.screens.contest_setup import ContestSetup
        from retro.cardpro.screens.setup import Setup

        choices, has_opponents = table_class(game).offers.setup, rules_of(game).seats > 1
        if has_opponents and not self._as_manual:
            self._shell.push(ContestSetup(self._shell, game, choices))
        elif choices and not has_opponents:
            self._shell.push(Setup(self._shell, game, choices))
        else:
            self.new_deal(game)

    def _open_options(self, game: str) -> None:
        from retro.cardpro.games import table_class
        from retro.cardpro.screens.contest_setup import ContestOptions

        self._shell.push(ContestOptions(self._shell, game, table_class(game).offers.setup))

    def new_deal(self, game: str, options: Options | None = None) -> None:
        if search := self._games.search_for_deal(game):
            words, then = "Finding a deal that can be won", partial(self.deal, game)
            self._shell.push(BusyRequester(self._shell, words, search, then))
        else:
            self.deal(game, None, options)

    def typed_deal(self, game: str, options: Options | None, number: int) -> None:
        self._shell.close()
        start = partial(self.deal, game, number, options)
        if not self._offer_to_resume(Offer(self._games, game, number), start):
            start()

    def deal(self, game: str, number: int | None, options: Options | None = None) -> None:
        options = game_options.allowed(self._store, game, options or {})
        self.resume(self._games.deal(game, number, options))

    def resume(self, session: Session) -> None:
        self._open_table(session, None, self._shell.go)
        self.session = session

    def watch(self, played: Match, level: str, start: Start, own: Session | None = None) -> None:
        playback = Playback(played, level)
        playback.own = own
        self._open_table(playback.session, playback, self._shell.push, start)

    def _open_table(
        self,
        session: Session,
        playback: Playback | None,
        show: Callable[[Screen], None],
        start: Start = "first move",
    ) -> None:
        from retro.cardpro.games import table_class
        from retro.cardpro.table.screen import TableScreen

        self.last_game = session.match.game
        screen = TableScreen(self._shell, session, table_class(session.match.game), playback)
        show(screen)
        screen.begin(start)
