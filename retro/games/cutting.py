"""Cutting the pack to choose between two players."""

import random
from collections.abc import Callable
from typing import NamedTuple

from retro.cards import PACK, Card, Cards, permuted


class Cut(NamedTuple):
    cards: Cards  # by seat
    winner: int | None  # None for equal ranks: another cut follows


def cut(rng: random.Random, merit: Callable[[Card], int]) -> tuple[int, tuple[Cut, ...]]:
    """The seat whose card has more merit, and every cut that it took to find one."""
    ties: list[Cut] = []
    while True:
        first, second = permuted(PACK, rng)[:2]
        if first.rank != second.rank:
            winner = int(merit(second) > merit(first))
            return winner, (*ties, Cut((first, second), winner))
        ties.append(Cut((first, second), None))
