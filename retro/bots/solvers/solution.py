"""What the solvers answer."""

from collections.abc import Callable
from typing import NamedTuple

WINNABLE, NOT_WINNABLE, UNKNOWN, PAR = "winnable", "not winnable", "unknown", "par"


class Solution(NamedTuple):
    verdict: str  # NOT_WINNABLE only when that is proved
    moves: tuple[str, ...]  # the best play found, from the given state
    score: int  # after those moves; for Poker Patience, the deal's par


class Review(NamedTuple):
    kept: int  # the moves of history that lead to the last position from which a win is known
    moves: tuple[str, ...]  # a winning line from there
    proved: bool  # whether the next position is proved lost


# Told of the best play so far, for a caller who may not wait for the end.
Progress = Callable[[Solution], object]
