"""What players call a match: games against one opponent, until someone has won enough.

The code says "series", because the public name `Match` means a single game.
"""

import re
from binascii import crc32
from typing import NamedTuple

from retro.cards import LAST_DEAL
from retro.match import Match

LENGTHS = (1, 2, 3, 4)
_TEXT = re.compile(r"(\d(?:-\d){1,2})[ ,]to[ ,]([2-4])([ ,]skunks-double)?([ ,]assisted)?")


def winner_of(match: Match) -> int | None:
    """Known as soon as the player's result is, though others may still be playing."""
    if match.turn is None or not match.settled:
        return match.winner
    return match.rules.winner(match.state)


class Series(NamedTuple):
    won: tuple[int, ...]  # These are the games that each seat has won.
    length: int  # The first to win so many games wins the series.
    doubles: bool = False  # A large enough win counts as two.
    assisted: bool = False

    def __str__(self) -> str:
        words = ["-".join(map(str, self.won)), "to", str(self.length)]
        flags = {"skunks-double": self.doubles, "assisted": self.assisted}
        return " ".join(words + [flag for flag, is_set in flags.items() if is_set])

    @property
    def winner(self) -> int | None:
        return next((seat for seat, games in enumerate(self.won) if games >= self.length), None)

    def after(self, match: Match, assisted: bool) -> "Series":
        winner, worth, double = winner_of(match), 1, match.rules.double_win
        if self.doubles and double and winner is not None:
            worth = 2 if double.applies(match.scores, 1 - winner) else 1
        won = tuple(games + worth * (seat == winner) for seat, games in enumerate(self.won))
        return self._replace(won=won, assisted=self.assisted or assisted)


def read(text: str) -> Series | None:
    if not (found := _TEXT.fullmatch(text)):
        return None
    won = tuple(map(int, found[1].split("-")))
    return Series(won, int(found[2]), bool(found[3]), bool(found[4]))


def next_deal(game_id: str) -> int:
    """It follows from the last game's id, so that two copies go on with one and the same game."""
    return crc32(game_id.encode()) % LAST_DEAL + 1


def next_id(game_id: str) -> str:
    return f"{crc32(game_id.encode()):08x}{crc32(game_id[::-1].encode()):08x}"
