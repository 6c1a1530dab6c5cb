"""Poker Patience's annealing, compiled by numba, so that a benchmark can afford far more of it."""

import numpy as np
from numba import njit
from numpy.typing import NDArray

from retro.bots.poker_patience_search import COOLING, SWAPS_A_SLICE, key_of, points_table
from retro.bots.thinking import conclude
from retro.cards import Cards
from retro.games.poker_patience import total


def best_total(cards: Cards, runs: int) -> int:
    """The best of so many runs, scored by the rules."""
    table = conclude(points_table())
    kinds = np.array([points is table[0] for points in table], np.int64)  # 1 for a flush
    points = np.array([table[1], table[0]], np.int8)
    by_key = {key_of(card): card for card in cards}
    best = _annealed(np.array(list(by_key)), runs, kinds, points)
    return total(tuple(by_key[key] for key in best))


@njit(error_model="numpy")
def _annealed(
    grid: NDArray[np.int64], runs: int, kinds: NDArray[np.int64], points: NDArray[np.int8]
) -> NDArray[np.int64]:
    def score(key: int) -> int:
        return points[kinds[key & 255], key >> 8]

    np.random.seed(1)
    best, best_sum, keys = grid.copy(), 0, np.zeros(10, np.int64)
    for _ in range(runs):
        np.random.shuffle(grid)
        keys[:5], keys[5:] = grid.reshape(5, 5).sum(axis=1), grid.reshape(5, 5).sum(axis=0)
        now = sum([score(key) for key in keys])
        for one_point in COOLING:
            for _ in range(SWAPS_A_SLICE):
                a, ahead = divmod(int(np.random.random() * 600), 24)
                b = (a + 1 + ahead) % 25
                change, loss = grid[b] - grid[a], 0
                lines = (a // 5, b // 5), (5 + a % 5, 5 + b % 5)
                for one, other in lines:
                    if one != other:
                        loss += score(keys[one]) - score(keys[one] + change)
                        loss += score(keys[other]) - score(keys[other] - change)
                if loss > 0 and np.random.random() > one_point**loss:
                    continue
                grid[a], grid[b], now = grid[b], grid[a], now - loss
                for one, other in lines:
                    keys[one] += change
                    keys[other] -= change
                if now > best_sum:
                    best, best_sum = grid.copy(), now
    return best
