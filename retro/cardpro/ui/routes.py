"""The ways to other screens, as a screen sees them."""

from datetime import date
from typing import Literal, Protocol

from retro.games.rules import Options
from retro.match import Match
from retro.play.session import Session

Page = Literal["title", "menu", "backs", "paint", "settings", "statistics", "daily"]
Start = Literal["first move", "ending", "review"]  # where a watched record opens


class Routes(Protocol):
    last_game: str | None

    def open(self, page: Page) -> None: ...
    def choose(self, game: str) -> None:
        """From the menu to a table, by way of the questions that apply."""

    def new_deal(self, game: str, options: Options | None = None) -> None: ...
    def deal(self, game: str, number: int, options: Options | None = None) -> None: ...
    def typed_deal(self, game: str, options: Options | None, number: int) -> None:
        """Deal a number, unless the player would rather go on with it."""

    def daily(self, game: str, day: date) -> None: ...
    def settings(self) -> None:
        """In front of the screen that asks."""

    def compare(self, session: Session) -> None:
        """Show a game that has ended beside the challenge that it answers."""

    def resume(self, session: Session) -> None: ...
    def share(self, session: Session) -> None:
        """A game that has ended, in front of the screen that asks."""

    def watch(self, played: Match, level: str, start: Start, own: Session | None = None) -> None:
        """Show a record's moves. Nothing is saved or counted. The player's own can be shared."""

    def menu(self) -> None: ...
