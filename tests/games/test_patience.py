"""The rules of the eight one-player games."""

import random
from collections import Counter
from itertools import combinations

import pytest
import treys

from retro.cards import BY_NAME, PACK, RANKS, Card, parse_cards, shuffled
from retro.games import (
    calculation,
    find_the_lady,
    hi_lo,
    monte_carlo,
    poker_patience,
    tiles,
    twenty_ones,
)
from retro.match import IllegalMove, Match
from tests.commands import DATA


def test_calculation_builds_by_ones_twos_threes_and_fours():
    written = ["".join(RANKS[rank - 1] for rank in ranks) for ranks in calculation.SEQUENCES]
    assert written == ["A23456789TJQK", "2468TQA3579JK", "369Q258JA47TK", "48Q37J26TA59K"]


def test_calculation_starts_with_the_first_ace_two_three_and_four():
    view = Match("calculation", 1).view(0)
    assert [pile[0] for pile in view.foundations[1:]] == list(parse_cards("2H 3D 4C"))
    assert (str(view.card), view.unturned) == ("9S", 47)


def test_calculations_winning_line_scores_300():
    match = Match.from_record((DATA / "calculation-win.txt").read_text())
    assert (match.scores, match.winner) == ((300,), 0)
    match.undo()
    assert (match.scores, match.winner) == ((280,), None)


@pytest.mark.parametrize(
    ("move", "reason"),
    [("56", "only to a foundation"), ("15", "never move"), ("61", "empty"), ("H4", "needs an 8")],
)
def test_calculation_says_why_it_refuses(move, reason):
    match = Match("calculation", 1)
    match.play("H5")
    with pytest.raises(IllegalMove, match=reason):
        match.play(move)


def test_monte_carlo_has_55_touching_pairs_of_places_and_rows_do_not_wrap():
    assert len(monte_carlo.TOUCHING) == 4 * 4 + 3 * 5 + 2 * 3 * 4
    assert (4, 5) not in monte_carlo.TOUCHING
    assert {(0, 1), (0, 5), (0, 6), (1, 5)} <= set(monte_carlo.TOUCHING)


def test_monte_carlo_closes_up_after_every_pair_in_either_order():
    match = Match("monte-carlo", 1)
    match.play("9H-9S")
    assert match.view(0).grid == shuffled(1)[2:22]
    assert match.scores == (2,)


def test_about_one_monte_carlo_deal_in_fifty_is_blocked_at_once():
    blocked = sum(Match("monte-carlo", deal).turn is None for deal in range(1, 3001))
    assert 35 <= blocked <= 95


@pytest.mark.parametrize(
    ("cards", "points"),
    [
        ("TH JH QH KH AH", 30),
        ("AS 2S 3S 4S 5S", 30),
        ("9C 9D 9H 9S 2C", 16),
        ("AC 2D 3H 4S 5C", 12),
        ("TC JD QH KS AC", 12),
        ("QC KD AH 2S 3C", 0),
        ("9C 9D 9H 2S 2C", 10),
        ("9C 9D 9H 3S 2C", 6),
        ("2C 5C 7C 9C KC", 5),
        ("9C 9D 3H 3S 2C", 3),
        ("9C 9D 4H 3S 2C", 1),
    ],
)
def test_poker_points(cards, points):
    assert poker_patience.POINTS[poker_patience.hand_name(parse_cards(cards))] == points


def test_poker_totals_rows_and_columns():
    grid = tuple(
        Card(rank, card.suit) for card in parse_cards("AC AD AH AS") for rank in range(1, 6)
    )
    # Four straight flushes and a pair across; five fours of a kind down.
    assert poker_patience.total(grid + parse_cards("7C 7D 9C JC KC")) == 4 * 30 + 1 + 5 * 16


_TREYS = {card: treys.Card.new(str(card)[0] + str(card)[1].lower()) for card in PACK}
_TREYS_NAMES = {"two pair": "two pairs", "high card": "nothing"}


def _agreeing_with_treys(hands):
    oracle, names = treys.Evaluator(), {}
    for hand in hands:
        strength = oracle.evaluate([_TREYS[card] for card in hand], [])
        if strength not in names:
            name = oracle.class_to_string(oracle.get_rank_class(strength)).lower()
            names[strength] = _TREYS_NAMES.get(name, name)
        ours = poker_patience.hand_name(hand)
        assert ours == names[strength], hand
        yield ours


def test_poker_agrees_with_treys_on_a_sample():
    rng = random.Random(1)
    assert len(set(_agreeing_with_treys(rng.sample(PACK, 5) for _ in range(10_000)))) >= 7


@pytest.mark.slow
def test_poker_census_of_every_hand_agrees_with_treys():
    census = Counter(_agreeing_with_treys(combinations(PACK, 5)))
    expected = [4, 36, 624, 10_200, 3_744, 54_912, 5_108, 123_552, 1_098_240, 1_302_540]
    assert [census[name] for name in poker_patience.POINTS] == expected


def test_hi_lo_has_42_guesses_with_aces_high_and_ties_left_out():
    match = Match("hi-lo", 1)  # 9S 9H 2H 4C 3D
    for guess in ("higher", "lower", "higher", "higher"):
        match.play(guess)
    assert match.view(0).outcomes == ("free", "equal", "right", "right", "wrong")
    assert (match.scores, match.view(0).percentage) == ((2,), 67)
    assert hi_lo.outcome(BY_NAME["KS"], BY_NAME["AC"], "higher") == "right"
    while match.turn == 0:
        match.play("lower")
    assert (len(match.history), match.winner) == (42, None)


def test_pairs_has_twelve_ranks_twice_and_a_card_never_matches_itself():
    match = Match("pairs", 3)
    grid = match.state.grid
    assert sorted(Counter(card.rank for card in grid).values()) == [2] * 12
    match.play("1")
    with pytest.raises(IllegalMove, match="already face up"):
        match.play("1")
    match.undo()
    for place in sorted(range(24), key=lambda place: grid[place].rank):
        match.play(str(place + 1))
    assert (match.scores, match.winner) == ((12,), 0)


def test_a_tile_in_line_with_the_gap_pushes_those_between():
    match = Match("tiles", 5)
    before = match.view(0).grid
    match.play(str(before[18]))
    assert match.view(0).grid == (*before[:18], None, *before[18:23])
    assert match.scores == (1,)
    with pytest.raises(IllegalMove, match="not in line"):
        match.play(str(before[1]))


def test_1000_tiles_deals_are_even_permutations_and_none_starts_solved():
    for deal in range(1, 1001):
        homes = [tiles.TARGET.index(card) for card in Match("tiles", deal).view(0).grid]
        swaps = 0
        for place in range(24):
            while homes[place] != place:
                other = homes[place]
                homes[place], homes[other], swaps = homes[other], other, swaps + 1
        assert swaps > 0
        assert swaps % 2 == 0


def test_every_swap_moves_the_lady():
    for deal in range(1, 50):
        match = Match("find-the-lady", deal)
        path = [match.state.row_after(n).index(find_the_lady.LADY) for n in range(21)]
        assert all(path[n] != path[n + 1] for n in range(20))
        match.play(str(path[-1] + 1))
        assert (match.scores, match.winner) == ((1,), 0)


def _twenty_ones(column, card, passes=0):
    return twenty_ones.State(parse_cards(f"{card} 2S"), (parse_cards(column),) * 5, passes)


@pytest.mark.parametrize(
    ("column", "card", "clears"),
    [
        ("AC", "KD", True),
        ("KC 5C", "6D", True),
        ("KC QC", "AD", True),
        ("AC AD", "9D", True),
        ("2C 2D 3C 3D", "4D", True),
        ("AC 9C", "5D", False),
    ],
)
def test_a_column_clears_at_21_or_five_cards(column, card, clears):
    assert (twenty_ones.play(_twenty_ones(column, card), "1").columns[0] == ()) == clears


def test_twenty_ones_refuses_a_fifth_card_over_21_and_then_needs_a_pass():
    stuck = _twenty_ones("2C 3C 5C KC", "2D")
    with pytest.raises(IllegalMove, match="22"):
        twenty_ones.play(stuck, "1")
    assert (twenty_ones.turn(stuck), twenty_ones.RULES.winner(stuck)) == (None, None)
    saved = twenty_ones.play(twenty_ones.play(stuck._replace(passes=2), "pass"), "pass")
    assert (twenty_ones.RULES.scores(saved), twenty_ones.RULES.winner(saved)) == ((52,), 0)


@pytest.mark.parametrize(
    "path", sorted((DATA / "records").glob("patience-*.txt")), ids=lambda p: p.stem
)
def test_recorded_games_still_end_as_their_heading_says(path):
    match = Match.from_record(path.read_text())
    assert match.turn is None
    assert path.read_text().startswith(f"# score {match.scores[0]}, winner {match.winner}\n")
