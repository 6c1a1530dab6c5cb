"""Which two cards go to the crib."""

from collections import Counter
from itertools import combinations
from operator import mul
from typing import NamedTuple

from retro.bots.cribbage.board import Outlook, after_pegging, weighted
from retro.bots.cribbage.ranks import RANKS, keep_index, pair_index, ranks_of, show_points
from retro.bots.cribbage.tables import CERTAIN, PEGGED, STEPS, Row, Tables
from retro.bots.thinking import Thinking
from retro.cards import JACK, PACK, Cards
from retro.games.cribbage import View
from retro.games.rules import without

STARTERS = 46
CRIB_FLUSH = 4  # In hundredths: a suited discard makes five points in about one crib in 120.


class Choice(NamedTuple):
    move: str
    kept: Cards
    hand: dict[int, int]  # by points shown: how many of the 46 starters give them
    crib: int  # the crib's mean, in hundredths

    @property
    def hand_mean(self) -> int:
        return 100 * sum(points * ways for points, ways in self.hand.items()) // STARTERS

    def expected(self, dealing: bool) -> int:
        """The hand plus our crib, or minus theirs, in hundredths."""
        return self.hand_mean + (self.crib if dealing else -self.crib)


def choices(view: View, tables: Tables) -> Thinking[list[Choice]]:
    starters = without(PACK, *view.hand)
    crib_means = tables.roles[view.seat == view.dealer].crib_means
    found = []
    for thrown in combinations(view.hand, 2):
        kept = without(view.hand, *thrown)
        hand = _hand_scores(kept, starters)
        move = f"{thrown[0]}-{thrown[1]}"
        found.append(Choice(move, kept, hand, _crib_mean(thrown, starters, crib_means)))
        if len(found) % 5 == 0:
            yield
    return found


def _hand_scores(kept: Cards, starters: Cards) -> dict[int, int]:
    ranks = ranks_of(kept)
    by_rank = {rank: show_points(ranks, rank) for rank in RANKS}
    by_suit = Counter(card.suit for card in kept if card.rank == JACK)
    flush = 4 if all(card.suit == kept[0].suit for card in kept) else 0
    if flush:
        by_suit[kept[0].suit] += 1  # A starter of the same suit makes it five.
    return Counter([by_rank[rank] + by_suit.get(suit, 0) + flush for rank, suit in starters])


def _crib_mean(thrown: Cards, starters: Cards, crib_means: Row) -> int:
    row = 13 * pair_index(*ranks_of(thrown)) - 1
    jacks = [card.suit for card in thrown if card.rank == JACK]
    points = sum([crib_means[row + rank] + 100 * (suit in jacks) for rank, suit in starters])
    return points // STARTERS + CRIB_FLUSH * (thrown[0].suit == thrown[1].suit)


def _mean(chances: Row) -> int:
    return 100 * sum(points * odds for points, odds in enumerate(chances)) // CERTAIN


class _Prospect(NamedTuple):
    """The chance of winning with a hand of so many points, and what one more point adds to it."""

    chance: int
    pegged: int  # by us
    against: int  # pegged by them
    crib: int


class _Forecast:
    """The chance of winning before the play, when our hand's score is known."""

    def __init__(self, view: View, tables: Tables) -> None:
        self._tables = tables
        self._dealing = dealing = view.seat == view.dealer
        self._mine, self._theirs = view.scores[view.seat], view.scores[1 - view.seat]
        self._outlook = Outlook(tables, dealing, tables.roles[not dealing].hand)

    def warm_up(self, hands: list[int]) -> Thinking[None]:
        """Fill the outlook's memory a few rows at a time, so that no later step is long."""
        for row in range(hands[0], hands[-1] + PEGGED + 1):
            for against in range(PEGGED + 1):
                self._outlook.chance(self._mine + row, self._theirs + against)
            if row % 3 == 0:
                yield

    def prospect(self, hand: int) -> _Prospect:
        tables, dealing = self._tables, self._dealing
        usual = self._outcomes(hand, 0)
        richer_crib = self._outcomes(hand + 1, 0) if dealing else self._outcomes(hand, 1)
        chance = weighted(tables.pegging, usual)
        return _Prospect(
            chance,
            weighted(tables.roles[dealing].tilt, usual),
            weighted(tables.roles[not dealing].tilt, usual),
            weighted(tables.pegging, richer_crib) - chance,
        )

    def _outcomes(self, we_show: int, they_add: int) -> list[int]:
        def at_the_show(mine: int, theirs: int) -> int:
            return self._outlook.chance(mine + we_show, theirs + they_add)

        return after_pegging(self._tables, self._dealing, self._mine, self._theirs, at_the_show)


def rated_discards(view: View, tables: Tables) -> Thinking[list[tuple[Choice, float]]]:
    """Each discard with its chance of winning the game.

    Each score of the hand has its own chance. Pegging and crib, whose means differ little from
    one discard to the next, then move that chance in proportion.
    """
    role, usual_crib = tables.roles[view.seat == view.dealer], _mean(tables.crib)
    candidates = yield from choices(view, tables)
    hands = sorted({points for choice in candidates for points in choice.hand})
    forecast = _Forecast(view, tables)
    yield from forecast.warm_up(hands)
    prospects = {}
    for hand in hands:
        prospects[hand] = forecast.prospect(hand)
        if len(prospects) % 3 == 0:
            yield

    def chance_with(choice: Choice) -> float:
        kept = keep_index(ranks_of(choice.kept))
        pegging = (100 * pegs[kept] // STEPS for pegs in (role.pegs_for, role.pegs_against))
        hundredths = (100, *pegging, choice.crib - usual_crib)
        chance: int = sum(
            ways * sum(map(mul, prospects[hand], hundredths)) for hand, ways in choice.hand.items()
        )
        # The chance is rounded, so that points decide once the game is all but won or lost.
        return min(max(0, chance // (100 * STARTERS)), CERTAIN) / CERTAIN

    yield
    return [(choice, chance_with(choice)) for choice in candidates]
