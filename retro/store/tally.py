"""What a group of games adds up to, and its text in an opening balance."""

import json
from collections.abc import Mapping
from typing import NamedTuple

FORM = 30  # So many of the latest games make the recent form.
EVERY_LEVEL, MATCHES = "*", "matches"  # These two groups stand beside the levels.
UNKNOWN_LEVEL = "earlier"  # The first release did not record levels.


class Mark(NamedTuple):
    won: bool
    score: int | None  # It is None if it does not count towards the best and the average.


class Tally(NamedTuple):
    played: int = 0
    won: int = 0
    streak: int = 0
    best_streak: int = 0
    best: int | None = None
    scored: int = 0  # The average is over so many games.
    total: int = 0
    spread: Mapping[int, int] = {}  # This says how often each score was made.
    form: tuple[Mark, ...] = ()  # The oldest is first.

    @property
    def average(self) -> float | None:
        return self.total / self.scored if self.scored else None


def write(tally: Tally) -> str:
    figures = [*tally[:7], sorted(tally.spread.items()), tally.form]
    return json.dumps(figures, separators=(",", ":"))


def read(text: str) -> Tally:
    """Raises ValueError or TypeError."""
    played, won, streak, best_streak, best, scored, total, spread, form = json.loads(text)
    return Tally(
        *(int(played), int(won), int(streak), int(best_streak), _score(best)),
        *(int(scored), int(total), {int(score): int(games) for score, games in spread}),
        tuple(Mark(bool(won), _score(score)) for won, score in form),
    )


def _score(value: int | None) -> int | None:
    return None if value is None else int(value)
