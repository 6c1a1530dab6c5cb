"""Seven Card Brag players.

Leaving equal hands aside, the chance of winning both hands less that of losing both is the chance
of winning the first, plus that of winning the second, less one. So the best split is the one whose
two chances add up to most, and each can be looked up by itself.
"""

from functools import cache

from retro.bots.memory import per_game
from retro.bots.thinking import Advice, Thinking, rng_from
from retro.cards import Cards
from retro.games.brag import FIRST, SECOND, Strength, View, move_for, name_of, splits, strength
from retro.support import assets

WEIGHTS = "weights/brag.txt"
_CERTAIN = 100_000
_UNIT = "chance of winning both hands, less that of losing both"


def gentle(view: View) -> Thinking[Advice]:
    """Make the best first hand, then the best second hand from what is left."""
    yield
    return _advice(max(splits(view.hand), key=_strengths))


def club(view: View) -> Thinking[Advice]:
    """Half of the time, overlook that a weaker first hand may win more."""
    return best(view) if rng_from("club", view.hand).random() < 0.5 else gentle(view)


def best(view: View) -> Thinking[Advice]:
    """Share the strength between the two hands in the way that wins most often."""
    table = _chances()
    yield
    strengths = {split: _strengths(split) for split in splits(view.hand)}
    yield
    edges = {
        split: (table[key_of(first)][0] + table[key_of(second)][1] - _CERTAIN) / _CERTAIN
        for split, (first, second) in strengths.items()
    }
    advice = _advice(max(edges, key=lambda split: (edges[split], strengths[split])))
    return advice.among({move_for(split): edge for split, edge in edges.items()}, _UNIT)


def key_of(hand: Strength) -> str:
    return ".".join(map(str, hand))


def _strengths(split: Cards) -> tuple[Strength, Strength]:
    return strength(split[FIRST]), strength(split[SECOND])


def _advice(split: Cards) -> Advice:
    first, second = name_of(split[FIRST]), name_of(split[SECOND])
    reason = f"{first} in both hands" if first == second else f"{first}, then {second}"
    return Advice(move_for(split), reason)


@per_game
@cache
def _chances() -> dict[str, tuple[int, int]]:
    """By strength: its chance of winning as a first hand and as a second, out of _CERTAIN."""
    rows = [line.split() for line in assets.read_text(WEIGHTS).splitlines() if line[0] != "#"]
    return {key: (int(first), int(second)) for key, first, second in rows}
