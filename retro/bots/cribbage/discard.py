"""Which two cards go to the crib."""

from collections import Counter
from itertools import combinations
from typing import NamedTuple

from retro.bots.cribbage.board import Outlook
from retro.bots.cribbage.ranks import RANKS, Ranks, pair_index, ranks_of, show_points
from retro.bots.cribbage.tables import CERTAIN, Row, Tables
from retro.bots.thinking import Thinking
from retro.cards import JACK, PACK, Cards
from retro.games.cribbage import GAME, View
from retro.games.rules import without

STARTERS = 46
_CRIB_FLUSH = 4  # In hundredths: a suited discard makes five points in about one crib in 120.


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
    return points // STARTERS + _CRIB_FLUSH * (thrown[0].suit == thrown[1].suit)


def _mean_pegging(kept: Ranks, by_pair: Row) -> int:
    return sum(by_pair[pair_index(*pair)] for pair in combinations(kept, 2))


def _mean(chances: Row) -> int:
    return 100 * sum(points * odds for points, odds in enumerate(chances)) // CERTAIN


class _Forecast:
    """The chance of winning with a hand of so many points, over the usual run of pegging."""

    def __init__(self, view: View, tables: Tables) -> None:
        self._dealing = dealing = view.seat == view.dealer
        self._mine, self._theirs = view.scores[view.seat], view.scores[1 - view.seat]
        self._our_pegging = tables.roles[dealing].pegging
        self._their_pegging = tables.roles[not dealing].pegging
        self.outlook = Outlook(tables, dealing, tables.roles[not dealing].hand)

    def warm_up(self, hands: list[int]) -> Thinking[None]:
        """Fill the outlook's memory a few rows at a time, so that no later step is long."""
        for row in range(hands[0], hands[-1] + len(self._our_pegging) + 1):
            for against in range(len(self._their_pegging) + 1):
                self.outlook.chance(self._mine + row, self._theirs + against)
            if row % 4 == 0:
                yield

    def chance(self, hand: int, pegged: int = 0, against: int = 0, crib: int = 0) -> int:
        """With that many more points than usual pegged by us, by them, and in the crib."""
        later = (hand + crib, 0) if self._dealing else (hand, crib)
        chance = 0
        for mine, odds in enumerate(self._our_pegging, self._mine + pegged):
            for theirs, their_odds in enumerate(self._their_pegging, self._theirs + against):
                if theirs >= GAME:
                    outcome = CERTAIN // 2 if mine >= GAME else 0
                elif mine >= GAME:
                    outcome = CERTAIN
                else:
                    outcome = self.outlook.chance(mine + later[0], theirs + later[1])
                chance += odds * their_odds * outcome
        return chance // CERTAIN


def rated_discards(view: View, tables: Tables) -> Thinking[list[tuple[Choice, float]]]:
    """Each discard with its chance of winning the game.

    Each score of the hand has its own chance. Pegging and crib, whose means differ little from
    one discard to the next, then move that chance in proportion.
    """
    dealing = view.seat == view.dealer
    role = tables.roles[dealing]
    candidates = yield from choices(view, tables)
    hands = sorted({points for choice in candidates for points in choice.hand})
    forecast = _Forecast(view, tables)
    yield from forecast.warm_up(hands)
    chances = {}
    for hand in hands:
        base = forecast.chance(hand)
        shifts = [forecast.chance(hand, *one) - base for one in ((1, 0, 0), (0, 1, 0), (0, 0, 1))]
        chances[hand] = base, shifts
        if len(chances) % 2 == 0:
            yield
    usual = (_mean(role.pegging), _mean(tables.roles[not dealing].pegging), _mean(tables.crib))

    def chance_with(choice: Choice) -> float:
        ranks = ranks_of(choice.kept)
        means = (_mean_pegging(ranks, role.pegs_for), _mean_pegging(ranks, role.pegs_against))
        extras = [mean - norm for mean, norm in zip((*means, choice.crib), usual, strict=True)]
        chance = 0
        for hand, ways in choice.hand.items():
            base, shifts = chances[hand]
            chance += ways * (100 * base + sum(map(int.__mul__, shifts, extras)))
        # The chance is rounded, so that points decide once the game is all but won or lost.
        return chance // (100 * STARTERS * CERTAIN) / CERTAIN

    yield
    return [(choice, chance_with(choice)) for choice in candidates]
