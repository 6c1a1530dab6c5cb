import random
from itertools import combinations

import pytest

from retro.bots.cribbage import tables as cribbage_tables
from retro.bots.cribbage.belief import believe
from retro.bots.cribbage.discard import choices, rated_discards
from retro.bots.cribbage.pegging import card_chances, expected_points
from retro.bots.cribbage.player import best, gentle
from retro.bots.cribbage.ranks import (
    all_ranks,
    extend,
    keep_index,
    pair_index,
    peg_points,
    ranks_of,
    show_points,
)
from retro.bots.cribbage.tables import load
from retro.cards import BY_NAME, PACK, parse_cards, permuted
from retro.games import cribbage
from retro.games.cribbage_scoring import count_of, peg_items, show_items, total
from retro.games.rules import without
from retro.support.steps import run_to_end


def view_after(pone, dealer, moves="", scores=(0, 0), starter="2S"):
    """Of the seat to move. Seat 1 deals."""
    hands = (parse_cards(pone), parse_cards(dealer))
    state = cribbage.State(
        1, "standard", 0, 1, scores, scores, (), 0, hands, hands, BY_NAME[starter]
    )
    for move in moves.split():
        state = cribbage.play(state, move)
    return cribbage.view(state, state.turn)


def test_indexes_follow_the_order_of_the_tables():
    assert [pair_index(*pair) for pair in all_ranks(2)] == list(range(91))
    assert [keep_index(kept) for kept in all_ranks(4)] == list(range(1820))


def test_quick_scores_agree_with_the_rules():
    rng = random.Random(1)
    for number in range(1500):
        cards = tuple(permuted([card for card in PACK if card.rank <= 4 + number % 10], rng))
        items = [i for i in show_items(cards[:4], cards[4]) if i.name not in ("flush", "his nobs")]
        assert show_points(ranks_of(cards[:4]), cards[4].rank) == total(items)
        pegging, tail = ("cardpro", "standard")[number // 10 % 2], ()
        for size, card in enumerate(cards[:8]):
            if count_of(pile := cards[: size + 1]) <= 31:
                points = peg_points(count_of(pile[:-1]), tail, card.rank, pegging)
                assert points == total(peg_items(pile, pegging)), pile
                tail = extend(tail, card.rank, pegging)[1]


@pytest.mark.parametrize("hand", ["JH 5H 6H 9H JS KD", "AC 2C 3C 4C 5C 6C", "5C 5D 5H 5S JC JD"])
def test_a_discards_hand_is_counted_exactly_over_all_starters(hand):
    view = view_after(hand, "")
    for choice in run_to_end(choices(view, cribbage_tables.load("standard"))):
        scores = [total(show_items(choice.kept, card)) for card in without(PACK, *view.hand)]
        assert choice.hand == {points: scores.count(points) for points in scores}


def test_discards_add_our_crib_and_subtract_theirs():
    def values(view):
        found = run_to_end(choices(view, load(view.pegging)))
        return {choice.move: choice.expected(view.seat == view.dealer) for choice in found}

    view = view_after("5C 5D 7H 8S 9C KD", "")
    as_pone, as_dealer = values(view), values(view._replace(dealer=0))
    assert sorted(as_pone) == sorted(cribbage.moves(view))
    # Two fives make a crib of about 9 points, so whose it is matters by about twice that.
    assert 1700 < as_dealer["5C-5D"] - as_pone["5C-5D"] < 1900
    assert max(as_dealer, key=as_dealer.get) == "5C-5D" != max(as_pone, key=as_pone.get)


def test_the_gentle_player_keeps_the_most_points_even_if_it_feeds_the_crib():
    view = view_after("5C 5D 7H 8S 8C 9D", "")
    assert run_to_end(gentle(view)).move == "5C-5D"


@pytest.mark.parametrize("player", [gentle, best])
def test_a_five_is_not_led_and_a_winning_card_is_played(player):
    hands = ("5C 4D TH KS 9C 8D", "5H 6C 7C KC 2C 2D")
    assert run_to_end(player(view_after(*hands, "9C-8D 2C-2D"))).move != "5C"
    view = view_after(*hands, "9C-8D 2C-2D TH", scores=(120, 119))
    assert run_to_end(player(view))[:2] == ("5H", "pegs out")


def test_the_board_changes_the_discard():
    hand = "AC 4D 7H KS KD KC"
    early, late = (view_after("2C 3C 6C 8C 9C TC", hand, "2C-3C", s) for s in ((0, 0), (115, 119)))
    # Needing two to win before the other seat shows, it keeps four different ranks to peg with.
    assert "K" not in run_to_end(best(early)).move
    assert run_to_end(best(late)).move.count("K") == 2


def test_after_a_go_no_low_card_is_thought_possible():
    view = view_after("KC 5C AC 2D 3D 3H", "QH 9H 8H 7H QS QD", "3D-3H QS-QD KC QH 5C")
    belief = run_to_end(believe(view, cribbage_tables.load("standard"), view.starter))
    assert [rank for rank in range(1, 14) if belief.holds[rank][0]] == list(range(7, 14))


def test_the_search_counts_to_the_last_card():
    moves = "2C-3C 2D-3D KC QH TC 9H 9C 8H"
    view = view_after("KC TC 9C KD 2C 3C", "QH 9H 8H 6H 2D 3D", moves)
    # We lead a king, and they take the last card. Their go at 26 rules out a five, but not a pair.
    (points,) = run_to_end(expected_points(view, load("standard"), view.starter)).values()
    assert -110 < points <= -100


@pytest.mark.parametrize("scores", [(0, 0), (112, 117), (120, 119), (60, 120)])
def test_every_legal_move_has_a_chance_and_the_king_makes_the_best(scores):
    hands, tables = ("5C 4D TH KS 9C 8D", "5H 6C 7C KC 2C 2D"), load("standard")
    for moves in ("", "9C-8D", "9C-8D 2C-2D TH", "9C-8D 2C-2D 4D 7C"):
        view = view_after(*hands, moves, scores)
        if view.starter:
            found = run_to_end(card_chances(view, tables, view.starter))
            chances = {str(card): chance for card, chance in found.items()}
        else:
            chances = {one.move: chance for one, chance in run_to_end(rated_discards(view, tables))}
        assert sorted(chances) == sorted(cribbage.moves(view))
        assert 0 <= min(chances.values()) <= max(chances.values()) <= 1
        assert chances[run_to_end(best(view)).move] == max(chances.values())


def test_pegging_out_is_certain_and_better_than_any_other_card():
    view = view_after("5C 4D TH KS 9C 8D", "5H 6C 7C KC 2C 2D", "9C-8D 2C-2D TH", (30, 119))
    chances = run_to_end(card_chances(view, load("standard"), view.starter))
    assert chances.pop(BY_NAME["5H"]) == 1 > max(chances.values()) > 0.999


def test_the_widest_search_is_bounded():
    for kept in combinations(["AC", "2C", "3C", "4C", "6C"], 4):
        dealer = " ".join(kept) + " KC KD"
        view = view_after("AD 9D TD JD QH QS", dealer, "QH-QS KC-KD AD", (60, 112), "9S")
        assert sum(1 for _ in best(view)) < 270


def test_the_trainer_writes_what_the_player_reads():
    pytest.importorskip("numpy")
    from tools.train_cribbage import pack

    assert cribbage_tables.unpack(pack(load("standard"))) == load("standard")


@pytest.mark.parametrize("pegging", ["cardpro", "standard"])
def test_the_tables_are_sound(pegging):
    tables = cribbage_tables.load(pegging)
    for role in tables.roles:
        assert sum(role.hand) == sum(tables.pegging) == sum(tables.crib) == cribbage_tables.CERTAIN
        assert min(role.keeps) > 0 == sum(role.tilt)
    assert all(rank in kept for rank, kept in zip(tables.book, [*all_ranks(4)] * 14, strict=True))
    # The first dealer is known to win 55 or 56 games in 100.
    assert 0.43 < tables.wins[0] / cribbage_tables.CERTAIN < 0.46
