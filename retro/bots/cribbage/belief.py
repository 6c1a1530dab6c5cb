"""What the other seat is likely to hold in the play, and which card it will choose.

The likely hands are dealt out to the bits of one large integer, each in proportion to its
chance. A set of hands is then a mask, and its chance is its number of bits.
"""

from collections import Counter
from math import comb
from typing import NamedTuple

from retro.bots.cribbage import ranks
from retro.bots.cribbage.board import as_chances
from retro.bots.cribbage.ranks import RANKS, VALUES, Ranks, extend, peg_points
from retro.bots.cribbage.tables import KEEPS, Row, Tables
from retro.bots.thinking import Thinking
from retro.cards import Card
from retro.games.cribbage import View
from retro.games.cribbage_scoring import LIMIT

BITS = 512
EVERY_HAND = (1 << BITS) - 1
WARY = EVERY_HAND // 3  # every other bit: the hands played by the first of habits()
BY_THE_BOOK = EVERY_HAND // 5  # two bits in four: the hands whose first card is the book's
BOOK_ODDS = 4  # A hand is so much likelier if the book agrees with the first card that it played.
_HANDS_A_SLICE = 130


class Belief(NamedTuple):
    holds: list[list[int]]  # by rank, then n: the hands with more than n of it still to play
    keeps: dict[int, int]  # by the index of all four ranks: the hands that kept them
    sums: list[int]  # by bit: the sum of the ranks that its hand has still to play
    shows: Row  # the chance of each score for their hand


def _plausibility(view: View) -> list[int]:
    """By rank, out of 16: how well their still holding it fits what they have done."""
    fit = [16 * (value >= view.lowest[1 - view.seat]) for value in VALUES]
    tail: Ranks = ()
    for seat, card, count in view.played:
        before = count - VALUES[card.rank]
        tail = tail if before else ()
        if seat != view.seat:
            taken = peg_points(before, tail, card.rank, view.pegging)
            for rank in RANKS:
                fits = before + VALUES[rank] <= LIMIT
                if fits and peg_points(before, tail, rank, view.pegging) > taken:
                    fit[rank] = min(fit[rank], 3)  # They would probably have taken those points.
        tail = extend(tail, card.rank, view.pegging)[1]
    return fit


def _weighed_hands(
    view: View, tables: Tables, starter: Card
) -> Thinking[list[tuple[int, Ranks, int]]]:
    """Each hand that they can have kept: its index, its unplayed ranks, and its weight."""
    seen = (*view.hand, *view.discards, starter, *(play.card for play in view.played))
    copies = Counter(card.rank for card in seen)
    fit = _plausibility(view)
    ways = [[comb(4 - copies[r], n) * fit[r] ** n for n in range(5)] for r in range(14)]
    shown = _shown(view)
    dealing = view.seat == view.dealer
    keeps = tables.roles[not dealing].keeps
    page = KEEPS * view.played[0].card.rank if shown and not dealing else 0
    hands = []
    for number, rest in enumerate(ranks.all_ranks(4 - len(shown))):
        weight = 1
        for rank in dict.fromkeys(rest):
            weight *= ways[rank][rest.count(rank)]
        if weight:
            kept = ranks.keep_index(tuple(sorted(shown + rest))) if shown else number
            if shown and tables.book[page + kept] == shown[0]:
                weight *= BOOK_ODDS
            hands.append((kept, rest, weight * keeps[kept]))
        if (number + 1) % (2 * _HANDS_A_SLICE) == 0:
            yield
    return hands


def _shown(view: View) -> Ranks:
    return tuple(play.card.rank for play in view.played if play.seat != view.seat)


def believe(view: View, tables: Tables, starter: Card) -> Thinking[Belief]:
    hands = yield from _weighed_hands(view, tables, starter)
    whole, shown = sum(weight for _, _, weight in hands), _shown(view)
    holds = [[0] * 5 for _ in range(14)]
    keeps = {}
    sums: list[int] = []
    shows = [0] * 30
    so_far = dealt = 0
    for kept, rest, weight in hands:
        so_far += weight
        if bits := so_far * BITS // whole - dealt:
            keeps[kept] = mask = ((1 << bits) - 1) << dealt
            for place, rank in enumerate(rest):
                holds[rank][place - rest.index(rank)] |= mask
            shows[ranks.show_points(shown + rest, starter.rank)] += bits
            sums += [sum(rest)] * bits
            dealt += bits
            if len(keeps) % _HANDS_A_SLICE == 0:
                yield
    return Belief(holds, keeps, sums, as_chances(shows))
