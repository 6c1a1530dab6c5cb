"""Which card to play: a search over every hand that the other seat is likely to hold.

The likely hands are dealt out to the bits of one large integer, each in proportion to its
chance. A set of hands is then a mask, and its chance is its number of bits. The search only
ever splits a set by what the other seat does, so it never acts on a card that it could not know.
"""

from collections import Counter
from math import comb
from typing import NamedTuple

from retro.bots.cribbage import ranks
from retro.bots.cribbage.board import Outlook, as_chances
from retro.bots.cribbage.ranks import RANKS, VALUES, Ranks, extend, habits, peg_points, ranks_of
from retro.bots.cribbage.tables import CERTAIN, Row, Tables
from retro.bots.thinking import Thinking
from retro.cards import Card
from retro.games.cribbage import GAME, View, playable
from retro.games.cribbage_scoring import LIMIT, show_items, total

_BITS = 2048
_EVERY_HAND = (1 << _BITS) - 1
_FIRST_HABIT = _EVERY_HAND // 3  # every other bit: the hands played by the first of habits()
_NODES_A_SLICE = 550
_HANDS_A_SLICE = 130
_US, _THEM, _NOBODY = range(3)


class Belief(NamedTuple):
    holds: list[list[int]]  # by rank, then n: the hands with more than n of it still to play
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
) -> Thinking[list[tuple[Ranks, Ranks, int]]]:
    """Each hand that they can have kept: all four ranks, those unplayed, and its weight."""
    seen = (*view.hand, *view.discards, starter, *(play.card for play in view.played))
    copies = Counter(card.rank for card in seen)
    fit = _plausibility(view)
    ways = [[comb(4 - copies[r], n) * fit[r] ** n for n in range(5)] for r in range(14)]
    shown = tuple(play.card.rank for play in view.played if play.seat != view.seat)
    keeps = tables.roles[view.seat != view.dealer].keeps
    hands = []
    for number, rest in enumerate(ranks.all_ranks(4 - len(shown)), 1):
        weight = 1
        for rank in dict.fromkeys(rest):
            weight *= ways[rank][rest.count(rank)]
        if weight:
            kept = tuple(sorted(shown + rest))
            hands.append((kept, rest, weight * keeps[ranks.keep_index(kept)]))
        if number % (2 * _HANDS_A_SLICE) == 0:
            yield
    return hands


def believe(view: View, tables: Tables, starter: Card) -> Thinking[Belief]:
    hands = yield from _weighed_hands(view, tables, starter)
    whole = sum(weight for _, _, weight in hands)
    holds = [[0] * 5 for _ in range(14)]
    shows = [0] * 30
    so_far = dealt = placed = 0
    for kept, rest, weight in hands:
        so_far += weight
        if bits := so_far * _BITS // whole - dealt:
            mask = ((1 << bits) - 1) << dealt
            for place, rank in enumerate(rest):
                holds[rank][place - rest.index(rank)] |= mask
            shows[ranks.show_points(kept, starter.rank)] += bits
            dealt += bits
            placed += 1
            if placed % _HANDS_A_SLICE == 0:
                yield
    return Belief(holds, as_chances(shows))


class _Position(NamedTuple):
    hand: Ranks  # ours
    left: int  # their cards
    pile: int  # the count
    tail: Ranks
    last: int  # who played last to this pile
    mine: int
    theirs: int


class _Search:
    """Each value is our chance of winning, summed over a set of their hands."""

    def __init__(self, view: View, tables: Tables, starter: Card, belief: Belief) -> None:
        self._pegging = view.pegging
        self._holds = belief.holds
        self._used = [0] * 14  # by rank, what they have played on the way to this position
        self._outlook = Outlook(tables, view.seat == view.dealer, belief.shows)
        played = tuple(play.card for play in view.played if play.seat == view.seat)
        self._show = total(show_items(view.hand + played, starter))
        self._horizon = view.sizes[1 - view.seat] - _replies_searched(view)
        self._values: dict[tuple[int, int], int] = {}
        self._nodes = 0

    def _value(self, mine: int, theirs: int) -> int:
        value = self._values.get((mine, theirs))
        if value is None:
            if mine >= GAME or theirs >= GAME:
                chance, lead = (CERTAIN, GAME) if mine >= GAME else (0, -GAME)
            else:
                chance, lead = self._outlook.chance(mine + self._show, theirs), mine - theirs
            # The lead in points settles games that are all but decided.
            value = self._values[mine, theirs] = chance + lead
            self._nodes += 8
        return value

    def play(self, at: _Position, rank: int, hands: int) -> Thinking[int]:
        hand, left, count, tail, _, mine, theirs = at
        points, tail = extend(tail, rank, self._pegging)
        count += VALUES[rank]
        mine += points + 2 * (count in (15, LIMIT))
        self._nodes += 1
        if mine >= GAME or 0 < left <= self._horizon:
            return self._value(mine, theirs) * hands.bit_count()
        place = hand.index(rank)
        hand = hand[:place] + hand[place + 1 :]
        pile = (0, (), _NOBODY) if count == LIMIT else (count, tail, _US)
        return (yield from self._their_turn(_Position(hand, left, *pile, mine, theirs), hands))

    def _our_turn(self, at: _Position, hands: int) -> Thinking[int]:
        self._nodes += 1
        if self._nodes >= _NODES_A_SLICE:
            self._nodes = 0
            yield
        if at.theirs >= GAME or not (at.hand or at.left or at.pile):
            return self._value(at.mine, at.theirs) * hands.bit_count()
        best = None
        for rank in dict.fromkeys(at.hand):
            if at.pile + VALUES[rank] <= LIMIT:
                value = yield from self.play(at, rank, hands)
                best = value if best is None or value > best else best
        if best is not None:
            return best
        if at.last == _US:
            at = _Position(at.hand, at.left, 0, (), _NOBODY, at.mine + 1, at.theirs)
        return (yield from self._their_turn(at, hands))

    def _their_turn(self, at: _Position, hands: int) -> Thinking[int]:
        hand, left, count, tail, last, mine, theirs = at
        if mine >= GAME:
            return self._value(mine, theirs) * hands.bit_count()
        value = 0
        for rank, group in self._replies(count, tail, hands).items() if left else ():
            hands ^= group
            points, longer = extend(tail, rank, self._pegging)
            after = count + VALUES[rank]
            score = theirs + points + 2 * (after in (15, LIMIT))
            pile = (0, (), _NOBODY) if after == LIMIT else (after, longer, _THEM)
            if left <= self._horizon:
                value += self._value(mine, score) * group.bit_count()
                continue
            self._used[rank] += 1
            value += yield from self._our_turn(_Position(hand, left - 1, *pile, mine, score), group)
            self._used[rank] -= 1
        if hands:  # The hands that are left cannot play.
            if last == _THEM:
                at = _Position(hand, left, 0, (), _NOBODY, mine, theirs + 1)
            value += yield from self._our_turn(at, hands)
        return value

    def _replies(self, count: int, tail: Ranks, hands: int) -> dict[int, int]:
        """By rank, the hands that would play it."""
        self._nodes += 8
        groups: dict[int, int] = {}
        wary, plain = habits(count, tail, self._pegging)
        for order, undecided in ((wary, hands & _FIRST_HABIT), (plain, hands & ~_FIRST_HABIT)):
            for rank in order:
                if not undecided:
                    break
                if group := undecided & self._holds[rank][self._used[rank]]:
                    groups[rank] = groups.get(rank, 0) | group
                    undecided ^= group
        return groups


class _PointSearch(_Search):
    """Each value is our lead in points, in place of our chance."""

    def _value(self, mine: int, theirs: int) -> int:
        return mine - theirs


def _replies_searched(view: View) -> int:
    """Two of their cards are enough, until pegging alone may decide the game."""
    return 3 if max(view.scores) > GAME - 10 and view.sizes[1 - view.seat] <= 3 else 2


def card_chances(view: View, tables: Tables, starter: Card) -> Thinking[dict[Card, float]]:
    """The chance of winning the game after each card that fits, from the highest card down."""
    values = yield from _values(_Search, view, tables, starter)
    cards = sorted(playable(view.hand, view.count), key=lambda card: (-card.rank, card.suit))
    return {card: values[card.rank] / (_BITS * CERTAIN) for card in cards}


def expected_points(view: View, tables: Tables, starter: Card) -> Thinking[dict[Card, int]]:
    """What each card gains over the other seat, two of its replies ahead, in hundredths."""
    values = yield from _values(_PointSearch, view._replace(scores=(0, 0)), tables, starter)
    return {card: 100 * values[card.rank] // _BITS for card in playable(view.hand, view.count)}


def _values(
    kind: type[_Search], view: View, tables: Tables, starter: Card
) -> Thinking[dict[int, int]]:
    """The search's value for each rank that we can play."""
    search = kind(view, tables, starter, (yield from believe(view, tables, starter)))
    yield
    tail: Ranks = ()
    for card in view.pile:
        tail = extend(tail, card.rank, view.pegging)[1]
    seat, other = view.seat, 1 - view.seat
    scores = view.scores[seat], view.scores[other]
    at = _Position(ranks_of(view.hand), view.sizes[other], view.count, tail, _NOBODY, *scores)
    values = {}
    for rank in dict.fromkeys(ranks_of(playable(view.hand, view.count))):
        values[rank] = yield from search.play(at, rank, _EVERY_HAND)
    return values
