"""Simple simulated players of Twenty 1s, against the clock, for tools/bench_coach.py."""

import random
from collections.abc import Callable

from retro.cards import Cards
from retro.games.twenty_ones import LEVELS, View, clears, moves, total
from retro.match import TICKS_A_SECOND, Match

PACE = (1.5, 3.0)  # a player's mean seconds a card are drawn from this range for each game
LAPSES = 0.1  # the share of cards put on any column that takes them

Taste = Callable[[Cards], tuple[int, ...]]


def sensible(column: Cards) -> tuple[int, ...]:
    """Clear a column, or else make 11, or else keep the total low."""
    return clears(column), total(column) == 11, -total(column)


def beginner(column: Cards) -> tuple[int, ...]:
    """Clear a column, or else take the first that fits."""
    return (clears(column),)


def choice(view: View, taste: Taste, rng: random.Random) -> str:
    fits = [move for move in moves(view) if move != "pass"]
    if not fits or not view.card:
        return "pass"
    if rng.random() < LAPSES:
        return rng.choice(fits)
    return max(fits, key=lambda move: taste((*view.columns[int(move) - 1], view.card)))


def played(level: str, deal: int, taste: Taste) -> Match:
    seconds, passes = LEVELS[level]
    match, rng = (
        Match("twenty-ones", deal, seconds=seconds, passes=passes),
        random.Random(f"pace {deal}"),
    )
    pace = rng.uniform(*PACE)
    while match.turn is not None:
        match.ticks += round(pace * rng.uniform(0.5, 1.5) * TICKS_A_SECOND)
        match.tick()
        if match.turn is not None:
            match.play(choice(match.view(), taste, rng))
    return match
