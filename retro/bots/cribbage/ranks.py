"""Cribbage arithmetic on bare ranks, for searches that cannot afford to itemise."""

from collections.abc import Iterator
from functools import cache, lru_cache
from itertools import combinations_with_replacement
from math import comb

from retro.bots.memory import per_game
from retro.cards import Cards
from retro.games.cribbage_scoring import LIMIT, OF_A_KIND

Ranks = tuple[int, ...]
RANKS = range(1, 14)
VALUES = (0, *(min(rank, 10) for rank in RANKS))


def ranks_of(cards: Cards) -> Ranks:
    return tuple(sorted(card.rank for card in cards))


def all_ranks(size: int) -> Iterator[Ranks]:
    """Every sorted choice of ranks, in the order that the tables use: 91 of two, 1,820 of four."""
    return combinations_with_replacement(RANKS, size)


def pair_index(low: int, high: int) -> int:
    """The place of two ranks in all_ranks(2)."""
    return (low - 1) * (28 - low) // 2 + high - low


def keep_index(kept: Ranks) -> int:
    """The place of four sorted ranks in all_ranks(4): the last, less those that follow."""
    a, b, c, d = kept
    return 1819 - comb(16 - a, 4) - comb(15 - b, 3) - comb(14 - c, 2) - (13 - d)


def show_points(kept: Ranks, *starter: int) -> int:
    """Fifteens, pairs and runs. Suits add the rest."""
    return _points(bytes(sorted(kept + starter)))


@per_game
@cache  # there are only some 8,000 sets of four or five ranks
def _points(ranks: bytes) -> int:
    sums = 1  # byte n counts the ways to make n
    for rank in ranks:
        sums += sums << 8 * VALUES[rank]
    points = 2 * (sums >> 8 * 15 & 255)
    length, ways, previous = 0, 1, 0
    for rank in (*dict.fromkeys(ranks), 99):
        if rank != previous + 1:
            points += length * ways if length >= 3 else 0
            length, ways = 0, 1
        copies = ranks.count(rank)
        points += copies * (copies - 1)
        length, ways, previous = length + 1, ways * copies, rank
    return points


@per_game
@lru_cache(maxsize=4096)
def extend(tail: Ranks, rank: int, pegging: str) -> tuple[int, Ranks]:
    """A card's points for pairs and runs, and the tail of the pile that can still score."""
    if tail and tail[-1] == rank:
        alike = tail.count(rank)
        return OF_A_KIND[pegging][min(alike, 3) - 1], (rank,) * (alike + 1)
    points, live = 0, [rank]
    for earlier in reversed(tail):
        low, high = min(earlier, *live), max(earlier, *live)
        if earlier in live or sum(VALUES[low : high + 1]) > LIMIT:
            break
        live.insert(0, earlier)
        if 3 <= len(live) == high - low + 1:
            points = len(live)
    return points, tuple(live)


def peg_points(count: int, tail: Ranks, rank: int, pegging: str) -> int:
    return extend(tail, rank, pegging)[0] + 2 * (count + VALUES[rank] in (15, LIMIT))


@per_game
@lru_cache(maxsize=1024)
def habits(count: int, tail: Ranks, pegging: str) -> tuple[Ranks, Ranks]:
    """The ranks that fit, in the orders in which two kinds of sensible player would play them.

    Both take points and avoid leaving 5 or 21. One then plays high and keeps clear of runs; the
    other plays low.
    """
    if not tail:
        return _orders(count, 0, ())
    # Only a rank this near the last two cards can pair or make a run.
    near = range(max(1, max(tail[-2:]) - len(tail)), min(13, min(tail[-2:]) + len(tail)) + 1)
    fitting = [rank for rank in sorted({*near, tail[-1]}) if count + VALUES[rank] <= LIMIT]
    scoring = [(rank, points) for rank in fitting if (points := extend(tail, rank, pegging)[0])]
    return _orders(count, tail[-1], tuple(scoring))


@per_game
@lru_cache(maxsize=2048)
def _orders(count: int, last: int, scoring: tuple[tuple[int, int], ...]) -> tuple[Ranks, Ranks]:
    """Many piles have the same count, last rank, and points for pairs and runs."""
    wary, plain, by_rank = [], [], dict(scoring)
    for rank in RANKS:
        after = count + VALUES[rank]
        if after <= LIMIT:
            points = by_rank.get(rank, 0) + 2 * (after in (15, LIMIT))
            merit = 100 * points - 60 * (after in (5, 21))
            invites_run = bool(last) and after < 27 and 0 < abs(rank - last) <= 2
            wary.append((merit + rank + 20 * (after < 5) - 30 * invites_run, rank))
            plain.append((merit + 20 * (after > 15) + (rank if after > 21 else -rank), rank))
    return _best_first(wary), _best_first(plain)


def _best_first(merits: list[tuple[int, int]]) -> Ranks:
    return tuple([rank for _, rank in sorted(merits, reverse=True)])
