"""Seven Card Brag players.

Leaving equal hands aside, the chance of winning both hands less that of losing both is the chance
of winning the first, plus that of winning the second, less one. So the best split is the one whose
two chances add up to most, and each can be looked up by itself.
"""

from functools import cache

from retro.bots.thinking import Advice, Thinking, rng_from
from retro.cards import Cards
from retro.games.brag import FIRST, SECOND, Strength, View, move_for, name_of, splits, strength
from retro.support import assets

WEIGHTS = "weights/brag.txt"


def gentle(view: View) -> Thinking[Advice]:
    """Make the best first hand, then the best second hand from what is left."""
    yield
    split = max(splits(view.hand), key=_strengths)
    return Advice(move_for(split), _described(split))


def club(view: View) -> Thinking[Advice]:
    """Half of the time, overlook that a weaker first hand may win more."""
    return best(view) if rng_from("club", view.hand).random() < 0.5 else gentle(view)


def best(view: View) -> Thinking[Advice]:
    """Share the strength between the two hands in the way that wins most often."""
    table = _chances()
    yield
    candidates = list(splits(view.hand))
    yield

    def merit(split: Cards) -> tuple[int, Strength, Strength]:
        first, second = _strengths(split)
        return table[key_of(first)][0] + table[key_of(second)][1], first, second

    split = max(candidates, key=merit)
    return Advice(move_for(split), _described(split))


def key_of(hand: Strength) -> str:
    return ".".join(map(str, hand))


def _strengths(split: Cards) -> tuple[Strength, Strength]:
    return strength(split[FIRST]), strength(split[SECOND])


def _described(split: Cards) -> str:
    first, second = name_of(split[FIRST]), name_of(split[SECOND])
    return f"{first} in both hands" if first == second else f"{first}, then {second}"


@cache
def _chances() -> dict[str, tuple[int, int]]:
    """By strength: its chance of winning as a first hand and as a second, out of 100,000."""
    rows = [line.split() for line in assets.read_text(WEIGHTS).splitlines() if line[0] != "#"]
    return {key: (int(first), int(second)) for key, first, second in rows}
