import random
from collections import Counter
from itertools import combinations

import pytest
from cribbage_scorer import cribbage_scorer as oracle

from retro.cards import BY_NAME, PACK, Suit, parse_cards, permuted
from retro.games.cribbage_scoring import count_of, peg_items, show_items, total
from retro.games.rules import without

CASES = [1000, pytest.param(25_000, marks=pytest.mark.slow)]


def shown(hand, starter, is_crib=False):
    return show_items(parse_cards(hand), BY_NAME[starter], is_crib)


def pegged(names, pegging="cardpro"):
    pile = parse_cards(names)
    return [total(peg_items(pile[:size], pegging)) for size in range(1, len(pile) + 1)]


def for_oracle(cards):
    return [(card.rank, str(card.suit)) for card in cards]


def random_packs(count):
    """Every other pack is five neighbouring ranks, or two suits, to bring out the rare scores."""
    rng = random.Random(count)
    for number in range(count):
        low = 1 + number // 4 % 9
        narrow = [card for card in PACK if low <= card.rank < low + 5]
        yield tuple(permuted((PACK, narrow, PACK, PACK[:26])[number % 4], rng))


def test_the_manuals_show_is_itemised_with_its_cards():
    assert [
        (i.name, i.points, " ".join(map(str, i.cards))) for i in shown("5C 5D 6H 7S", "QH")
    ] == [
        ("fifteen", 2, "5C QH"),
        ("fifteen", 2, "5D QH"),
        ("run of 3", 3, "5C 6H 7S"),
        ("run of 3", 3, "5D 6H 7S"),
        ("pair", 2, "5C 5D"),
    ]


@pytest.mark.parametrize(
    ("hand", "starter", "in_hand", "in_crib"),
    [
        ("2H 4H 6H 8S", "QH", 0, 0),
        ("2C 4D 6H 8S", "JH", 0, 0),
        ("2H 4H 6H 8H", "QS", 4, 0),
        ("2H 4H 6H 8H", "QH", 5, 5),
        ("2C 4D 6H JS", "8S", 1, 1),
        ("QC KD AH 2S", "8S", 0, 0),
        ("TC JD QH KS", "9S", 5, 5),
        ("5C 5D 5H JS", "5S", 29, 29),
    ],
)
def test_shows(hand, starter, in_hand, in_crib):
    assert (total(shown(hand, starter)), total(shown(hand, starter, True))) == (in_hand, in_crib)


@pytest.mark.parametrize(
    ("pile", "pegging", "points"),
    [
        ("8C 7D 6H KS", "cardpro", [0, 2, 3, 2]),
        ("6C 5D 6H 5S", "cardpro", [0, 0, 0, 0]),
        ("2C 2D 2H 2S", "cardpro", [0, 2, 3, 4]),
        ("2C 2D 2H 2S", "standard", [0, 2, 6, 12]),
        ("AC 5D 3H 2S 4C", "cardpro", [0, 0, 0, 0, 7]),
        ("QC KD AH", "cardpro", [0, 0, 0]),
        ("TC JD", "cardpro", [0, 0]),
    ],
)
def test_pegging(pile, pegging, points):
    assert pegged(pile, pegging) == points


@pytest.mark.parametrize("count", CASES)
def test_the_show_agrees_with_cribbage_scorer(count):
    for pack in random_packs(count):
        starter, *hand = for_oracle(pack[:5])
        for is_crib in (False, True):
            expected = oracle.show_calc_score(starter, hand, is_crib)[0]
            assert total(show_items(pack[1:5], pack[0], is_crib)) == expected, pack[:5]


@pytest.mark.parametrize("count", CASES)
def test_standard_pegging_agrees_with_cribbage_scorer(count):
    for pack in random_packs(count):
        for pile in (pack[:size] for size in range(1, 9) if count_of(pack[:size]) <= 31):
            expected = oracle.play_score_ongoing(for_oracle(pile))[1]
            assert total(peg_items(pile, "standard")) == expected, pile


@pytest.mark.slow
def test_census_of_every_hand_and_starter():
    # Hands that differ only in the names of their suits are scored once, with every starter.
    alike = {}
    for hand in combinations(PACK, 4):
        shape = sorted(tuple(card.rank for card in hand if card.suit == suit) for suit in Suit)
        alike.setdefault(tuple(shape), []).append(hand)
    scores, crib_points = Counter(), 0
    for hands in alike.values():
        hand = hands[hands[0][0].rank % len(hands)]
        for starter in without(PACK, *hand):
            scores[total(show_items(hand, starter))] += len(hands)
            crib_points += total(show_items(hand, starter, is_crib=True)) * len(hands)
    assert scores.total() == 12_994_800
    assert sum(points * times for points, times in scores.items()) == 61_974_180
    assert crib_points == 61_528_020
    assert (scores[0], scores[28], scores[29]) == (1_009_008, 76, 4)
    assert set(range(30)) - set(scores) == {19, 25, 26, 27}
