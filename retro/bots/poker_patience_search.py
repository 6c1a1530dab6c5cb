"""Finds good arrangements of 25 cards, by simulated annealing."""

from itertools import accumulate, combinations, combinations_with_replacement
from operator import mul
from typing import NamedTuple

from retro.bots.memory import per_game
from retro.bots.thinking import Thinking, rng_from
from retro.cards import Card, Cards, Suit, permuted
from retro.games.poker_patience import LINES, POINTS, hand_name

# A run cools through these chances of accepting the loss of one point, a slice at each.
COOLING = tuple(percent / 100 for percent in range(65, 29, -1))
SWAPS_A_SLICE = 1400
_WORST_LOSS = 4 * max(POINTS.values())

# A line is known by the sum of its cards' keys. No two sets of five ranks have the same sum, and
# only a flush has five times a suit's key.
_RANK_KEYS = (0, 1, 5, 22, 94, 312, 992, 2422, 5624, 12522, 19998, 43258, 79415)
_SUIT_KEYS = dict(zip(Suit, (0, 1, 6, 31), strict=True))

_points: list[bytearray] = per_game([])


class Arrangement(NamedTuple):
    total: int
    grid: Cards


def key_of(card: Card) -> int:
    return _RANK_KEYS[card.rank - 1] << 8 | _SUIT_KEYS[card.suit]


def points_table() -> Thinking[list[bytearray]]:
    """A line's points are table[key & 255][key >> 8]."""
    if not _points:
        mixed, flush = bytearray(5 * _RANK_KEYS[-1]), bytearray(5 * _RANK_KEYS[-1])
        suits = (*Suit, Suit.CLUBS)
        for work, ranks in enumerate(combinations_with_replacement(range(1, 14), 5)):
            if work % 150 == 0:
                yield
            if ranks[0] != ranks[4]:
                place = sum(_RANK_KEYS[rank - 1] for rank in ranks)
                mixed[place] = POINTS[hand_name(list(map(Card, ranks, suits)))]
                if len(set(ranks)) == 5:
                    flush[place] = POINTS[hand_name([Card(rank, Suit.CLUBS) for rank in ranks])]
        flushes = [5 * key for key in _SUIT_KEYS.values()]
        _points[:] = [flush if suit_keys in flushes else mixed for suit_keys in range(256)]
    return list(_points)


class Annealer:
    """Keeps the best of its runs so far, which depend on the cards but not on their order."""

    def __init__(self, cards: Cards) -> None:
        self._cards = {key_of(card): card for card in sorted(cards)}
        self._rng = rng_from(*sorted(cards))
        self.best = Arrangement(-1, cards)

    def run(self) -> Thinking[None]:
        """Cool once, from a random arrangement."""
        table = yield from points_table()
        grid = permuted(self._cards, self._rng)
        keys = [sum(grid[place] for place in line) for line in LINES]
        points = [table[key & 255][key >> 8] for key in keys]
        total, random = sum(points), self._rng.random
        swaps = [(a, b, _lines_changed(a, b)) for a, b in combinations(range(len(grid)), 2)]
        count = len(swaps)
        for one_point in COOLING:
            yield
            chances = list(accumulate([one_point] * _WORST_LOSS, mul, initial=1.0))
            for _ in range(SWAPS_A_SLICE):
                a, b, lines = swaps[int(random() * count)]
                change, loss = grid[b] - grid[a], 0
                for gains_b, gains_a in lines:
                    one, other = keys[gains_b] + change, keys[gains_a] - change
                    loss += points[gains_b] - table[one & 255][one >> 8]
                    loss += points[gains_a] - table[other & 255][other >> 8]
                if loss > 0 and random() > chances[loss]:
                    continue
                grid[a], grid[b], total = grid[b], grid[a], total - loss
                for gains_b, gains_a in lines:
                    one = keys[gains_b] = keys[gains_b] + change
                    other = keys[gains_a] = keys[gains_a] - change
                    points[gains_b] = table[one & 255][one >> 8]
                    points[gains_a] = table[other & 255][other >> 8]
                if total > self.best.total:
                    self.best = Arrangement(total, tuple(self._cards[key] for key in grid))


def _lines_changed(a: int, b: int) -> tuple[tuple[int, int], ...]:
    """The two places' rows and their columns, unless they are the same."""
    rows, columns = (a // 5, b // 5), (5 + a % 5, 5 + b % 5)
    return tuple(lines for lines in (rows, columns) if lines[0] != lines[1])
