"""Learns Calculation's weights by self-play: `python -m tools.train_calculation`.

With no arguments it remakes resources/weights/calculation.bin, byte for byte. It shuffles with a
generator of its own, so no numbered deal is ever trained on.
"""

import argparse
import random
import time
from pathlib import Path

import numpy as np

from retro.bots.calculation.plan import SLOTS
from retro.bots.calculation.value import HABIT, LANES, PILE, STAGES, UNIT, WEIGHTS_FILE
from retro.support import assets
from tools.calculation_selfplay import Floats, Ints, play

GAMES, SEED = 1_000_000, 1992
# A player who never wins learns nothing, so it starts on games with few cards left. A round is
# its share of the games in hundredths, the fewest and the most cards dealt, and the step size.
ROUNDS = (
    *((1, most - 12, most, 0.06) for most in range(20, SLOTS + 1, 4)),
    *((13, SLOTS, SLOTS, step) for step in (0.08, 0.07, 0.06, 0.05, 0.035, 0.02)),
    (14, SLOTS, SLOTS, 0.008),
)
FIRST_GUESS = -0.1  # for each slot that a pile refuses
NOISE = 0.02
HABIT_UNIT = 24  # against UNIT, how much the hints shun unusual labels


def learn(games: int, seed: int) -> tuple[Floats, Ints]:
    """The weights, and how often the last round saw each slot lie on each other."""
    noise = random.Random(seed).random  # lanes that began alike would stay alike
    rows = [[(noise() - 0.5) * NOISE for _ in range(LANES)] for _ in range(HABIT + 1)]
    weights, squares = np.array(rows, np.float32), np.ones(HABIT)
    refused = np.tile(np.arange(SLOTS + 1), STAGES)
    weights[PILE : PILE + len(refused), 0] = FIRST_GUESS * refused
    habits, rng = np.zeros((SLOTS + 1) * SLOTS, np.int64), np.array([seed], np.int64)
    print("| Games | Cards | Won | Processor time |\n| --- | --- | --- | --- |")
    for share, fewest, most, step in ROUNDS:
        count = max(1, games * share // 100)
        habits[:] = 0
        wins = play(count, fewest, most, step, weights, squares, habits, rng)
        cards = most if fewest == most else f"{fewest}-{most}"
        seconds = time.process_time()
        print(f"| {count:,} | {cards} | {wins / count:.2%} | {seconds:.0f} s |", flush=True)
    return weights, habits


def encoded(weights: Floats, habits: Ints) -> bytes:
    counts = habits.reshape(SLOTS + 1, SLOTS) + 1
    surprise = -np.log(counts / counts.sum(axis=1, keepdims=True))
    tables = np.concatenate([weights[:HABIT].ravel() * UNIT, surprise.ravel() * HABIT_UNIT])
    return np.round(tables).astype("<i2").tobytes()


def main() -> None:
    parser = argparse.ArgumentParser(description="Learn Calculation's weights by self-play.")
    parser.add_argument("--games", type=int, default=GAMES, help="default: %(default)s")
    parser.add_argument("--seed", type=int, default=SEED, help="default: %(default)s")
    parser.add_argument("--out", type=Path, default=assets.ROOT / WEIGHTS_FILE)
    arguments = parser.parse_args()
    if not arguments.out.parent.is_dir():
        parser.error(f"there is no folder {arguments.out.parent}")
    arguments.out.write_bytes(encoded(*learn(arguments.games, arguments.seed % 2**63)))


if __name__ == "__main__":
    main()
