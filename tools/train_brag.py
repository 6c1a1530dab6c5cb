"""Learn how often each Brag hand wins, by self-play: python -m tools.train_brag

Fictitious play: on seeded deals, each pass makes the best answer to all the passes before it.
"""

import argparse
import random
from collections import Counter
from itertools import combinations
from pathlib import Path

from retro.bots.brag import WEIGHTS, key_of
from retro.cards import PACK, Cards, permuted
from retro.games.brag import FIRST, SECOND, Strength, splits, strength
from retro.support import assets

SEED, PASSES, CERTAIN = 1994, 8, 100_000
HEADING = """\
# Made by tools/train_brag.py. A strength (the kind, then the ranks that decide), and its chance
# out of 100,000 of beating a good player's first hand, and second hand. A tie counts a half.
"""

Split = tuple[Strength, Strength]
Chances = dict[Strength, int]


def sensible_splits(hand: Cards) -> list[Split]:
    """Those that no other split beats in both hands, from the best first hand down."""
    every = {(strength(split[FIRST]), strength(split[SECOND])) for split in splits(hand)}
    kept: list[Split] = []
    for split in sorted(every, reverse=True):
        if not kept or split[1] > kept[-1][1]:
            kept.append(split)
    return kept


def chances_against(met: Counter[Strength], strengths: list[Strength]) -> Chances:
    chances, weaker, whole = {}, 0, met.total()
    for hand in strengths:
        chances[hand] = CERTAIN * (2 * weaker + met[hand]) // (2 * whole)
        weaker += met[hand]
    return chances


def train(count: int) -> str:
    rng = random.Random(SEED)
    deals = [sensible_splits(tuple(permuted(PACK, rng)[:7])) for _ in range(count)]
    strengths = sorted({strength(hand) for hand in combinations(PACK, 3)})
    firsts: Counter[Strength] = Counter()
    seconds: Counter[Strength] = Counter()
    first = second = dict.fromkeys(strengths, 0)
    for weight in range(1, PASSES + 1):  # later passes count for more
        for options in deals:
            merits = [first[high] + second[low] for high, low in options]
            high, low = options[merits.index(max(merits))]
            firsts[high] += weight
            seconds[low] += weight
        first, second = chances_against(firsts, strengths), chances_against(seconds, strengths)
    return HEADING + "".join(f"{key_of(s)} {first[s]} {second[s]}\n" for s in strengths)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=50_000, help="for a smaller or larger run")
    parser.add_argument("--into", type=Path, default=assets.ROOT, help="the resources folder")
    arguments = parser.parse_args()
    if arguments.deals < 1:
        parser.error("--deals must be at least 1")
    path = arguments.into / WEIGHTS
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(train(arguments.deals), encoding="utf-8")
    print(f"| {path.name} | {arguments.deals:,} deals |")


if __name__ == "__main__":
    main()
