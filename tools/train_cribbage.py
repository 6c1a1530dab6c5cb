"""Learn the Cribbage player's tables by self-play: python -m tools.train_cribbage

Discards and their cribs are worked out over every six ranks. Pegging, and the chance of winning
from each pair of scores, come from seeded deals between two quick players.
"""

import argparse
import random
import struct
from collections import Counter
from itertools import combinations
from math import comb, prod
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from retro.bots.cribbage.board import as_chances
from retro.bots.cribbage.ranks import (
    RANKS,
    VALUES,
    Ranks,
    all_ranks,
    extend,
    habits,
    keep_index,
    pair_index,
    peg_points,
    ranks_of,
    show_points,
)
from retro.bots.cribbage.tables import CERTAIN, Role, Row, Tables, file_name
from retro.cards import JACK, PACK, Card, Cards, permuted
from retro.games.cribbage import GAME, PEGGING
from retro.games.cribbage_scoring import LIMIT
from retro.support import assets

Array = np.ndarray[Any, Any]
PONE, DEALER = ROLES = 0, 1
SEED = 1994
SLOPPINESS = 0.35  # points: a discard this much worse than another is 1/e times as likely
MAX_PEGGED = 11  # rarer totals are counted as this
THROWS = list(combinations(range(6), 2))


def ways(ranks: Ranks) -> int:
    return prod(comb(4, copies) for copies in Counter(ranks).values())


def copies_left(sets: list[Ranks]) -> Array:
    return np.array([[4 - ranks.count(rank) for rank in RANKS] for ranks in sets])


class Discards:
    """How each role discards from any six ranks, and the cribs that follow."""

    def __init__(self) -> None:
        sixes = [six for six in all_ranks(6) if ways(six)]
        self.index = {six: number for number, six in enumerate(sixes)}
        self.odds = np.array([ways(six) for six in sixes]) / comb(52, 6)
        self.starters = copies_left(sixes) / 46
        self.thrown = np.array([[pair_index(six[a], six[b]) for a, b in THROWS] for six in sixes])
        self.kept = np.array([[keep_index(_rest(six, t)) for t in THROWS] for six in sixes])
        self.shows = np.array([[show_points(k, s) for s in RANKS] for k in all_ranks(4)])
        self.crib_means = np.zeros((2, 91, 13))
        self.keeps = np.zeros((2, 1820))
        self.choice = np.zeros((2, len(sixes)), int)

    def improve(self, pegging: Array) -> None:
        """Let each role answer the other's discards. pegging is the net gain by role and keep."""
        jacks = np.array([pair.count(JACK) for pair in all_ranks(2)])
        nobs = np.array([kept.count(JACK) for kept in all_ranks(4)]) / 4
        hand = np.einsum("hts,hs->ht", self.shows[self.kept], self.starters) + nobs[self.kept]
        for role in ROLES:
            crib = np.einsum("hts,hs->ht", self.crib_means[role][self.thrown], self.starters)
            crib += jacks[self.thrown] / 4
            merit = hand + (crib if role == DEALER else -crib) + pegging[role][self.kept]
            self.choice[role] = merit.round(6).argmax(axis=1)
            likely = np.exp((merit - merit.max(axis=1, keepdims=True)) / SLOPPINESS)
            likely *= (self.odds / likely.sum(axis=1))[:, None]
            self.keeps[role] = np.bincount(self.kept.ravel(), likely.ravel(), 1820)
            throws = np.bincount(self.thrown.ravel(), likely.ravel(), 91)
            self.crib_means[1 - role] = self._cribs(throws)

    def _cribs(self, their_throws: Array) -> Array:
        means = np.zeros((91, 13))
        pairs = list(all_ranks(2))
        low, high = np.array(pairs).T - 1
        readiness = their_throws / [ways(pair) for pair in pairs]
        jacks = np.array([pair.count(JACK) for pair in pairs])
        for number, ours in enumerate(pairs):
            cribs = self.shows[[keep_index(tuple(sorted(ours + pair))) for pair in pairs]]
            for starter in RANKS:
                left = copies_left([(*ours, starter)])[0]
                possible = np.where(
                    low == high, left[low] * (left[low] - 1) / 2, left[low] * left[high]
                )
                points = cribs[:, starter - 1] + jacks * (starter != JACK) / 4
                means[number, starter - 1] = np.average(points, weights=readiness * possible)
        return means

    def split(self, role: int, six: Cards) -> tuple[Cards, Cards]:
        six = tuple(sorted(six))
        throw = THROWS[self.choice[role][self.index[ranks_of(six)]]]
        return _rest(six, throw), (six[throw[0]], six[throw[1]])


def _rest(six: tuple[Any, ...], throw: tuple[int, int]) -> tuple[Any, ...]:
    return six[: throw[0]] + six[throw[0] + 1 : throw[1]] + six[throw[1] + 1 :]


def quick_card(hand: list[int], count: int, tail: Ranks, pegging: str) -> int | None:
    """The wary habit, except that of two leads it prefers one of a pair."""
    order = [rank for rank in habits(count, tail, pegging)[0] if rank in hand]
    paired = [rank for rank in order if not count and rank != 5 and hand.count(rank) > 1]
    return (paired or order)[0] if order else None


def peg(kept: list[Ranks], pegging: str) -> list[tuple[int, int]]:
    """Each score of the play in order, as role and points."""
    hands, scored = [list(ranks) for ranks in kept], []
    role, last, count = PONE, None, 0
    tail: Ranks = ()
    while count or any(hands):
        rank = quick_card(hands[role], count, tail, pegging)
        if rank:
            hands[role].remove(rank)
            if points := peg_points(count, tail, rank, pegging):
                scored.append((role, points))
            count, tail, last = count + VALUES[rank], extend(tail, rank, pegging)[1], role
        elif last == role:
            scored.append((role, 1))
        if count == LIMIT or (last == role and not rank):
            count, tail, last = 0, (), None
        role = 1 - role
    return scored


def show(cards: Cards, starter: Card, is_crib: bool = False) -> int:
    points = show_points(ranks_of(cards), starter.rank) + ((JACK, starter.suit) in cards)
    if all(card.suit == cards[0].suit for card in cards):
        points += 5 if starter.suit == cards[0].suit else 0 if is_crib else 4
    return points


class Deal(NamedTuple):
    kept: list[int]  # by role, the keep's index
    pegged: list[int]  # by role
    shown: list[int]  # non-dealer, dealer, crib
    scored: list[tuple[int, int]]  # everything in order, as role and points


def play_deal(discards: Discards, pegging: str, rng: random.Random) -> Deal:
    cards = tuple(permuted(PACK, rng))
    (pone, given), (dealer, own) = (discards.split(r, cards[6 * r : 6 * r + 6]) for r in ROLES)
    kept, starter = [ranks_of(pone), ranks_of(dealer)], cards[12]
    play = peg(kept, pegging)
    shown = [show(pone, starter), show(dealer, starter), show(given + own, starter, True)]
    heels = (DEALER, 2 * (starter.rank == JACK))
    scored = [heels, *play, *zip((PONE, DEALER, DEALER), shown, strict=True)]
    pegged = [sum(points for who, points in play if who == role) for role in ROLES]
    return Deal([keep_index(ranks) for ranks in kept], pegged, shown, scored)


def pairs_in_keeps() -> Array:
    pairs = np.zeros((1820, 91))
    for number, kept in enumerate(all_ranks(4)):
        for pair in combinations(kept, 2):
            pairs[number, pair_index(*pair)] += 1
    return pairs


def fit_pegging(deals: list[Deal], role: int, scorer: int) -> Array:
    """What each two ranks kept by a role add to the scorer's pegging: a ridge regression."""
    kept = np.array([deal.kept[role] for deal in deals])
    points = np.array([deal.pegged[scorer] for deal in deals])
    pairs, mean = pairs_in_keeps(), points.mean()
    gram = pairs.T @ (pairs * np.bincount(kept, minlength=1820)[:, None]) + 100 * np.eye(91)
    fitted: Array = np.linalg.solve(gram, pairs.T @ np.bincount(kept, points - mean, 1820))
    return fitted + mean / 6


def winning_chances(deals: list[Deal]) -> Array:
    """By the dealer's score, then the non-dealer's: the non-dealer's chance before a deal."""
    never = 99
    reached = np.full((2, GAME + 1, len(deals)), never, np.int8)  # when a role has n points
    totals = np.zeros((2, len(deals)), int)
    for number, deal in enumerate(deals):
        for step, (role, points) in enumerate(deal.scored):
            before = totals[role, number]
            reached[role, before + 1 : before + points + 1, number] = step
            totals[role, number] += points
    # The margin of zeros stands for deals in which someone goes out, which are counted apart.
    size = GAME + totals.max() + 1
    outcomes, times = np.unique(totals, axis=1, return_counts=True)
    dealer_wins, pone_wins = np.zeros((size, size)), np.zeros((GAME, GAME))
    for together in reversed(range(2 * GAME - 1)):
        for dealer in range(max(0, together - GAME + 1), min(together, GAME - 1) + 1):
            pone = together - dealer
            out_first = np.count_nonzero(
                reached[PONE, GAME - pone] < reached[DEALER, GAME - dealer]
            )
            later = dealer_wins[pone + outcomes[PONE], dealer + outcomes[DEALER]] @ times
            pone_wins[dealer, pone] = (out_first + later) / len(deals)
            dealer_wins[dealer, pone] = 1 - pone_wins[dealer, pone]
    return np.asarray(pone_wins)


def row(numbers: Array) -> Row:
    return tuple(int(number) for number in np.rint(numbers).ravel())


def histogram(points: list[int], most: int = 29) -> Row:
    return as_chances(np.bincount(np.minimum(points, most)).tolist())


def train(pegging: str, count: int) -> Tables:
    rng, discards, gain = random.Random(SEED), Discards(), np.zeros((2, 1820))
    for _ in range(2):
        for _ in range(2):
            discards.improve(gain)
        deals = [play_deal(discards, pegging, rng) for _ in range(count)]
        fits = [[fit_pegging(deals, role, scorer) for scorer in (role, 1 - role)] for role in ROLES]
        gain = np.array([pairs_in_keeps() @ (ours - theirs) for ours, theirs in fits])
    readiness = discards.keeps / [ways(kept) for kept in all_ranks(4)]
    pone, dealer = (
        Role(
            keeps=row(1 + 9999 * readiness[role] / readiness[role].max()),
            crib_means=row(100 * discards.crib_means[role]),
            pegs_for=row(100 * fits[role][0]),
            pegs_against=row(100 * fits[role][1]),
            pegging=histogram([deal.pegged[role] for deal in deals], MAX_PEGGED),
            hand=histogram([deal.shown[role] for deal in deals]),
        )
        for role in ROLES
    )
    crib = histogram([deal.shown[2] for deal in deals])
    return Tables((pone, dealer), crib, row(CERTAIN * winning_chances(deals)))


def pack(tables: Tables) -> bytes:
    """The bytes that the player's `unpack` reads."""
    rows = (*tables.roles[0], *tables.roles[1], tables.crib, tables.wins)
    numbers = [number & 0xFFFF for row in rows for number in (len(row), *row)]
    return struct.pack(f"<{len(numbers)}H", *numbers)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=100_000, help="for each of two passes")
    parser.add_argument("--into", type=Path, default=assets.ROOT, help="the resources folder")
    arguments = parser.parse_args()
    if arguments.deals < 100:
        parser.error("--deals must be at least 100")
    for pegging in map(str, PEGGING.allowed):
        tables = train(pegging, arguments.deals)
        path = arguments.into / file_name(pegging)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pack(tables))
        print(f"| {path.name} | first dealer wins {1 - tables.wins[0] / CERTAIN:.1%} |")


if __name__ == "__main__":
    main()
