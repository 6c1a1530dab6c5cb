"""Learn the Cribbage player's tables by self-play: python -m tools.train_cribbage

Discards and their cribs are worked out over every six ranks, and the first card and the pegging
over every four. Each answers the other in turn. The chance of winning from each pair of scores
then comes from seeded deals between two Kings who play for points.
"""

import argparse
import random
import struct
from collections import Counter
from itertools import combinations
from math import comb, prod
from pathlib import Path
from typing import Any

import numpy as np

from retro.bots.cribbage.board import as_chances
from retro.bots.cribbage.chance import Stage
from retro.bots.cribbage.ranks import (
    RANKS,
    VALUES,
    Ranks,
    all_ranks,
    habits,
    keep_index,
    pair_index,
    show_points,
)
from retro.bots.cribbage.tables import CERTAIN, KEEPS, PEGGED, STEPS, Role, Row, Tables, file_name
from retro.cards import JACK, PACK, permuted
from retro.games.cribbage import GAME, PEGGING
from retro.support import assets
from tools.cribbage_twin import DEALER, PONE, ROLES, Round, Twin

Array = np.ndarray[Any, Any]
SEED = 1994
SLOPPINESS = 0.35  # points: a discard this much worse than another is 1/e times as likely
THROWS = list(combinations(range(6), 2))
FOURS = list(all_ranks(4))


def ways(ranks: Ranks) -> int:
    return prod(comb(4, copies) for copies in Counter(ranks).values())


def copies_left(sets: list[Ranks]) -> Array:
    return np.array([[4 - ranks.count(rank) for rank in RANKS] for ranks in sets])


class Discards:
    """How each role discards from any six ranks, and the cribs that follow."""

    def __init__(self) -> None:
        sixes = [six for six in all_ranks(6) if ways(six)]
        self.odds = np.array([ways(six) for six in sixes]) / comb(52, 6)
        self.starters = copies_left(sixes) / 46
        self.thrown = np.array([[pair_index(six[a], six[b]) for a, b in THROWS] for six in sixes])
        self.kept = np.array([[keep_index(_rest(six, t)) for t in THROWS] for six in sixes])
        self.shows = np.array([[show_points(k, s) for s in RANKS] for k in all_ranks(4)])
        self.crib_means = np.zeros((2, 91, 13))
        self.keeps = np.zeros((2, KEEPS))

    def improve(self, pegging: Array) -> None:
        """Let each role answer the other's discards. pegging is the net gain by role and keep."""
        jacks = np.array([pair.count(JACK) for pair in all_ranks(2)])
        nobs = np.array([kept.count(JACK) for kept in all_ranks(4)]) / 4
        hand = np.einsum("hts,hs->ht", self.shows[self.kept], self.starters) + nobs[self.kept]
        for role in ROLES:
            crib = np.einsum("hts,hs->ht", self.crib_means[role][self.thrown], self.starters)
            crib += jacks[self.thrown] / 4
            merit = hand + (crib if role == DEALER else -crib) + pegging[role][self.kept]
            likely = np.exp((merit - merit.max(axis=1, keepdims=True)) / SLOPPINESS)
            likely *= (self.odds / likely.sum(axis=1))[:, None]
            self.keeps[role] = np.bincount(self.kept.ravel(), likely.ravel(), KEEPS)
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


def _rest(six: Ranks, throw: tuple[int, int]) -> Ranks:
    return six[: throw[0]] + six[throw[0] + 1 : throw[1]] + six[throw[1] + 1 :]


class Book:
    """The first card from any four ranks, and what is pegged with them.

    It is the best card over all passes so far, since answering only the last would go in circles.
    """

    def __init__(self, pegging: str) -> None:
        orders = [habits(VALUES[lead], (lead,) if lead else (), pegging)[0] for lead in range(14)]
        self.cards = np.array([[min(kept, key=order.index) for kept in FOURS] for order in orders])
        self._passes: list[Array] = []  # by lead, keep and card: the points for and against

    def improve(self, twin: Twin, pones_keeps: Array) -> Array:
        """Returns the mean points by role, then for and against, then keep."""
        found = [[twin.first_cards(kept, lead) for kept in FOURS] for lead in range(14)]
        self._passes.append(np.array(found))
        points = np.mean(self._passes, axis=0)
        best = (points[..., 0] - points[..., 1]).round(6).argmax(axis=2)
        self.cards = np.array(FOURS)[np.arange(KEEPS), best]
        points = np.take_along_axis(points, best[..., None, None], axis=2)[:, :, 0]
        leads = np.bincount(self.cards[0], pones_keeps, 14)[1:] * copies_left(FOURS)
        dealers = np.einsum("kl,lks->sk", leads / leads.sum(axis=1, keepdims=True), points[1:])
        return np.array([points[0].T, dealers])


def reached_at(rounds: list[Round], stage: Stage | None = None) -> tuple[Array, Array]:
    """By role, points and round: the step at which it has so many. Then each role's totals."""
    never = 99
    reached = np.full((2, GAME + 1, len(rounds)), never, np.int8)
    totals = np.zeros((2, len(rounds)), int)
    for number, one in enumerate(rounds):
        so_far = [0, 0]
        for step, (now, role, points) in enumerate(one.steps):
            if points and stage in (None, now):
                reached[role, so_far[role] + 1 : so_far[role] + points + 1, number] = step
                so_far[role] += points
        totals[:, number] = so_far
    return reached, totals


def winning_chances(reached: Array, totals: Array) -> Array:
    """By the dealer's score, then the non-dealer's: the non-dealer's chance before a deal."""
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
            pone_wins[dealer, pone] = (out_first + later) / totals.shape[1]
            dealer_wins[dealer, pone] = 1 - pone_wins[dealer, pone]
    return np.asarray(pone_wins)


def races(reached: Array, totals: Array) -> Array:
    """As `Tables.races`. One made-up round for each side stands in where both are rare."""
    chances = np.zeros((PEGGED, PEGGED))
    for pone, dealer in np.ndindex(chances.shape):
        both = (totals[PONE] >= pone) & (totals[DEALER] >= dealer)
        first = reached[DEALER, dealer, both] < reached[PONE, pone, both]
        chances[pone, dealer] = (first.sum() + 1) / (both.sum() + 2)
    return chances


def tilts(pegging: Row) -> list[Row]:
    """By role, the least change of these chances that adds a point to its mean and no other."""
    chances = np.array(pegging) / CERTAIN
    points = np.array(np.divmod(np.arange(PEGGED**2), PEGGED))
    apart = points - (points @ chances)[:, None]
    changes = np.linalg.solve((apart * chances) @ apart.T, apart * chances)
    # Rounding the running sum keeps the whole change at nothing.
    return [row(np.diff(np.rint(CERTAIN * change.cumsum()), prepend=0)) for change in changes]


def row(numbers: Array) -> Row:
    return tuple(int(number) for number in np.rint(numbers).ravel())


def histogram(rounds: list[Round], role: int, stage: Stage) -> Row:
    return as_chances(np.bincount([one.scored(role, stage) for one in rounds]).tolist())


def for_points(discards: Discards, book: Book, pegged: Array) -> Tables:
    """Tables in which every point is worth the same, so that the spread of scores is no matter."""
    readiness = discards.keeps / [ways(kept) for kept in FOURS]
    usual = np.einsum("rsk,rk->rs", pegged, discards.keeps)
    pegging, nothing = as_chances([1] * PEGGED**2), (CERTAIN,)
    pone, dealer = (
        Role(
            row(1 + 9999 * readiness[role] / readiness[role].max()),
            row(100 * discards.crib_means[role]),
            nothing,
            *map(row, STEPS * (pegged[role] - usual[role, :, None])),
            tilts(pegging)[role],
        )
        for role in ROLES
    )
    wins = row(CERTAIN / 2 + 250 * (np.arange(GAME) - np.arange(GAME)[:, None]))
    return Tables((pone, dealer), nothing, pegging, pegging, wins, bytes(row(book.cards)))


def for_the_board(tables: Tables, rounds: list[Round]) -> Tables:
    reached, pegged = reached_at(rounds, Stage.PLAY)
    by_pone, by_dealer = np.minimum(pegged, PEGGED - 1)
    counts = np.bincount(PEGGED * by_pone + by_dealer, minlength=PEGGED**2)
    pegging = (*as_chances(counts.tolist()), *[0] * PEGGED**2)[: PEGGED**2]
    pone, dealer = (
        tables.roles[role]._replace(hand=histogram(rounds, role, stage), tilt=tilts(pegging)[role])
        for role, stage in zip(ROLES, (Stage.SHOW, Stage.DEALERS_HAND), strict=True)
    )
    return tables._replace(
        roles=(pone, dealer),
        crib=histogram(rounds, DEALER, Stage.CRIB),
        pegging=pegging,
        races=row(CERTAIN * races(reached, pegged)),
        wins=row(CERTAIN * winning_chances(*reached_at(rounds))),
    )


def train(pegging: str, deals: int, passes: int) -> Tables:
    discards, book, pegged = Discards(), Book(pegging), np.zeros((2, 2, KEEPS))
    discards.improve(pegged[:, 0])
    twin = Twin(pegging)
    for _ in range(passes):
        discards.improve(pegged[:, 0] - pegged[:, 1])
        twin.use(for_points(discards, book, pegged))
        pegged = book.improve(twin, discards.keeps[PONE])
    twin.use(tables := for_points(discards, book, pegged))
    rng = random.Random(SEED)
    rounds = [twin.play_round(tuple(permuted(PACK, rng)), 0, (0, 0)) for _ in range(deals)]
    return for_the_board(tables, rounds)


def pack(tables: Tables) -> bytes:
    """The bytes that the player's `unpack` reads."""
    wins = np.diff(tables.wins, 2, prepend=(0, 0)).tolist()
    rows = (*tables.roles[0], *tables.roles[1], tables.crib, tables.pegging, tables.races, wins)
    numbers = [number & 0xFFFF for row in rows for number in (len(row), *row)]
    return struct.pack(f"<{len(numbers)}H", *numbers) + tables.book


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=40_000, help="for the chances of winning")
    parser.add_argument("--into", type=Path, default=assets.ROOT, help="the resources folder")
    parser.add_argument("--passes", type=int, default=3, help="over the discards and the book")
    arguments = parser.parse_args()
    if arguments.deals < 100 or arguments.passes < 1:
        parser.error("--deals must be at least 100, and --passes at least 1")
    for pegging in map(str, PEGGING.allowed):
        tables = train(pegging, arguments.deals, arguments.passes)
        path = arguments.into / file_name(pegging)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(pack(tables))
        print(f"| {path.name} | first dealer wins {1 - tables.wins[0] / CERTAIN:.1%} |")


if __name__ == "__main__":
    main()
