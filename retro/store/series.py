"""What players call a match: games against one opponent, until someone has won enough."""

import re
from typing import NamedTuple

from retro.match import Match

LENGTHS = (1, 2, 3, 4)
_TEXT = re.compile(r"(\d(?:-\d){1,2}) to ([2-4])( skunks-double)?( assisted)?")


def winner_of(match: Match) -> int | None:
    """Known as soon as the player's result is, though others may still be playing."""
    if match.turn is None or not match.settled:
        return match.winner
    return match.rules.winner(match.state)


class Series(NamedTuple):
    won: tuple[int, ...]  # games, by seat
    length: int  # the first to so many wins
    skunks_double: bool = False
    assisted: bool = False

    def __str__(self) -> str:
        flags = " skunks-double" * self.skunks_double + " assisted" * self.assisted
        return f"{'-'.join(map(str, self.won))} to {self.length}{flags}"

    @property
    def winner(self) -> int | None:
        return next((seat for seat, games in enumerate(self.won) if games >= self.length), None)

    def after(self, match: Match, assisted: bool) -> "Series":
        winner, worth, double = winner_of(match), 1, match.rules.double_win
        if self.skunks_double and double and winner is not None:
            worth = 2 if double.applies(match.scores, 1 - winner) else 1
        won = tuple(games + worth * (seat == winner) for seat, games in enumerate(self.won))
        return self._replace(won=won, assisted=self.assisted or assisted)


def read(text: str, seats: int) -> Series | None:
    """None unless it is an unfinished series between so many seats."""
    if not (found := _TEXT.fullmatch(text)):
        return None
    won = tuple(map(int, found[1].split("-")))
    series = Series(won, int(found[2]), bool(found[3]), bool(found[4]))
    return series if len(won) == seats and series.winner is None else None
