"""Poker Patience's annealing, compiled by numba, so that a benchmark can afford far more of it."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retro.bots.poker_patience_search import COOLING, SWAPS_A_SLICE, key_of, points_table
from retro.cards import Cards
from retro.games.poker_patience import total
from retro.support.steps import run_to_end

# Unsigned indexes spare numba its test for negative ones.
SWAPS = np.array(
    [(a, b, a // 5, b // 5, 5 + a % 5, 5 + b % 5) for a in range(25) for b in range(a)], np.uint8
)
LOSSES = 121  # four lines can lose 30 each
CHANCES = np.array([[2**32 * one**loss for loss in range(LOSSES)] for one in COOLING], np.int64)


def best_total(cards: Cards, runs: int) -> int:
    """The best of so many runs, scored by the rules."""
    table = run_to_end(points_table())
    mixed, flush = table[1], table[0]
    starts = np.array([len(mixed) * (points is flush) for points in table], np.int64)
    by_key = {key_of(card): card for card in cards}
    best = _annealed(np.array(list(by_key)), runs, starts, np.array(mixed + flush, np.int8))
    return total(tuple(by_key[key] for key in best))


@njit(error_model="numpy")
def _annealed(
    grid: NDArray[np.int64], runs: int, starts: NDArray[np.int64], points: NDArray[np.int8]
) -> NDArray[np.int64]:
    def score(key: int) -> int:
        return points[np.uint64(starts[key & 255] + (key >> 8))]

    np.random.seed(1)
    best, best_sum, random = grid.copy(), 0, 1
    keys, scores = np.zeros(10, np.int64), np.zeros(10, np.int64)
    for _ in range(runs):
        np.random.shuffle(grid)
        keys[:5], keys[5:] = grid.reshape(5, 5).sum(axis=1), grid.reshape(5, 5).sum(axis=0)
        for line in range(10):
            scores[line] = score(keys[line])
        for heat in range(len(CHANCES)):
            for _ in range(SWAPS_A_SLICE):
                random = random * 6364136223846793005 + 1442695040888963407  # Knuth's generator
                n = np.uint64((random >> 32 & 0xFFFFFFFF) * len(SWAPS) >> 32)
                a, b = SWAPS[n, 0], SWAPS[n, 1]
                change, loss = grid[b] - grid[a], 0
                for part in (2, 4):
                    one, other = SWAPS[n, part], SWAPS[n, part + 1]
                    after = score(keys[one] + change * (one != other))
                    after += score(keys[other] - change * (one != other))
                    loss += scores[one] + scores[other] - after
                random = random * 6364136223846793005 + 1442695040888963407
                if random >> 32 & 0xFFFFFFFF >= CHANCES[heat, max(loss, 0)]:
                    continue
                grid[a], grid[b] = grid[b], grid[a]
                for part in range(2, 6):
                    line = SWAPS[n, part]
                    keys[line] += -change if part % 2 else change
                for line in range(10):
                    scores[line] = score(keys[line])
                if scores.sum() > best_sum:
                    best[:], best_sum = grid, scores.sum()
    return best
