"""The ways from one screen to another. Screens are imported late, to start quickly."""

from functools import partial
from itertools import islice
from typing import TYPE_CHECKING

from retro.cardpro import preferences
from retro.cardpro.screen import Screen
from retro.cardpro.screens.requesters import Question, Working
from retro.cardpro.spots import button
from retro.cardpro.tables import table_class
from retro.cards import random_deal
from retro.games import REVIEWABLE, TITLES, rules_of
from retro.match import PLAYER, Match
from retro.store import Session, Store

if TYPE_CHECKING:
    from retro.cardpro.program import CardPro

Options = dict[str, int | str]
_MOST_OFFERED = 20  # of a game's unfinished deals


class Router:
    def __init__(self, app: "CardPro") -> None:
        self._app = app
        self._store = app.store
        self._next_deal: int | None = None  # from --deal without a game
        self.last_game: str | None = None

    def start(self, game: str | None, deal: int | None, watch: Match | None) -> None:
        if watch:
            self.watch(watch)
        elif game and deal:
            self.deal(game, deal)
        elif game or deal:
            self._next_deal = deal
            self.menu()
            if game:
                self.choose(game)
        else:
            self.title()

    def title(self) -> None:
        from retro.cardpro.screens.title import Title

        self._app.go(Title(self._app))

    def menu(self) -> None:
        from retro.cardpro.screens.menu import Menu

        self._app.go(Menu(self._app))

    def visit(self, place: str) -> None:
        """One of the menu's other screens: backs, paint, settings or statistics."""
        from importlib import import_module

        package = "retro.cardpro" if place == "paint" else "retro.cardpro.screens"
        screen: type[Screen] = getattr(import_module(f"{package}.{place}"), place.title())
        self._app.go(screen(self._app))

    def choose(self, game: str) -> None:
        """From the menu to a table, by way of the questions that apply."""
        self.last_game = game
        if self._next_deal:
            deal, self._next_deal = self._next_deal, None
            self.deal(game, deal)
        elif unfinished := list(islice(self._store.all_unfinished(game), _MOST_OFFERED)):
            self._offer_to_resume(unfinished)
        else:
            self._ask_about_instructions(game)

    def _offer_to_resume(self, unfinished: list[Session]) -> None:
        session, *others = unfinished
        game = session.match.game

        def resign() -> None:
            session.play("resign")
            self.menu()
            self.choose(game)

        answers = [
            button("Resume", partial(self.resume, session), "R"),
            button("New game", partial(self._ask_about_instructions, game), "N"),
        ]
        if others:
            answers.insert(
                1, button("Other", partial(self._offer_to_resume, [*others, session]), "O")
            )
        if session.match.turn == PLAYER:  # or else the player may be out already, and the winner
            answers.append(button("Resign", resign))
        text = f"Deal {session.match.deal} is not finished. A new game keeps it for later."
        self._app.push(Question(self._app, TITLES[game], text, *answers))

    def _ask_about_instructions(self, game: str) -> None:
        from retro.cardpro.screens.reader import instructions

        app, go_on = self._app, partial(self.set_up, game)
        if not table_class(game).asks_about_instructions:
            go_on()
            return
        yes = button("Yes", lambda: app.push(instructions(app, game, play=go_on)), "Y")
        no = button("No", go_on, "N")
        app.push(Question(app, TITLES[game], "Do you want instructions?", yes, no, default="no"))

    def set_up(self, game: str) -> None:
        from retro.cardpro.screens.setup import Setup

        if table_class(game).presets:
            self._app.push(Setup(self._app, game))
        else:
            self.new_deal(game)

    def options(self, game: str) -> Options:
        """The options that the player chose last time."""
        chosen: Options = {}
        for option in rules_of(game).options:
            stored = self._store.setting(f"cardpro.{game}.{option.name}", str(option.default))
            try:
                chosen[option.name] = option.checked(stored)
            except ValueError:
                chosen[option.name] = option.default
        return chosen

    def remember(self, game: str, options: Options) -> None:
        for name, value in options.items():
            self._store.set_setting(f"cardpro.{game}.{name}", str(value))

    def new_deal(self, game: str, options: Options | None = None) -> None:
        if game in REVIEWABLE and preferences.WINNABLE_ONLY.get(self._store):
            from retro.bots.solvers import winnable_deal

            search, then = winnable_deal(game, random_deal()), partial(self.deal, game)
            self._app.push(Working(self._app, "Finding a deal that can be won", search, then))
        else:
            self.deal(game, random_deal(), options)

    def typed_deal(self, game: str, options: Options, number: int) -> None:
        """Deal a number, unless the player would rather go on with it."""
        self._app.close()
        start = partial(self.deal, game, number, options)
        for session in islice(self._store.all_unfinished(game), _MOST_OFFERED):
            if session.match.deal == number:
                answers = (
                    button("Resume", partial(self.resume, session), "R"),
                    button("Start again", start, "S"),
                )
                text = f"You have not finished deal {number}."
                self._app.push(Question(self._app, TITLES[game], text, *answers))
                return
        start()

    def deal(self, game: str, number: int, options: Options | None = None) -> None:
        self._app.close()  # so that the game on the table counts as played before
        match = Match(game, number, **(self.options(game) if options is None else options))
        self.resume(self._store.start(game, match))

    def resume(self, session: Session, to_watch: list[str] | None = None) -> None:
        self.last_game = session.match.game
        table = table_class(session.match.game)(self._app, session)
        self._app.go(table)
        table.begin(to_watch)

    def watch(self, played: Match) -> None:
        """Show a record's moves. Nothing of it is saved or counted."""
        fresh = Match(played.game, played.deal, **played.options)
        self.resume(Store.in_memory().start(played.game, fresh), list(played.history))
