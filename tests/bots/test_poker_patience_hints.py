import random

import pytest

from retro.bots import choose, think
from retro.bots.poker_patience import nearest_layout
from retro.bots.poker_patience_search import key_of, points_table
from retro.bots.solvers import solve
from retro.cards import PACK, parse_cards, permuted
from retro.games import poker_patience
from retro.games.poker_patience import POINTS, State, hand_name, total
from retro.match import Match
from retro.support.steps import run_to_end

# Four royal flushes, with four of a kind in every column and a straight below: 120 + 80 + 12.
ROYAL = parse_cards("""
    TC JC QC KC AC  TD JD QD KD AD  TH JH QH KH AH  TS JS QS KS AS  2C 3D 4H 5S 6C
""")


def hinted(state):
    moves = []
    while not state.done:
        moves.append(choose("poker-patience", state))
        state = poker_patience.play(state, moves[-1])
        assert len(moves) <= 30
    return state


def test_the_table_of_keys_scores_as_the_rules_do():
    table, rng = run_to_end(points_table()), random.Random(1)
    names = set()
    for cards in (PACK, PACK[:13], ROYAL, [card for card in PACK if card.rank < 7]):
        for _ in range(2000):
            hand = rng.sample(cards, 5)
            key = sum(map(key_of, hand))
            assert table[key & 255][key >> 8] == POINTS[hand_name(hand)]
            names.add(hand_name(hand))
    assert names == set(POINTS)


def test_hints_find_a_planted_arrangement():
    assert total(hinted(State(tuple(permuted(ROYAL, random.Random(1))))).grid) == 212


def test_a_player_who_has_done_as_well_is_told_to_stop():
    advice = run_to_end(think("poker-patience", State(ROYAL[::-1])))
    assert advice[:2] == ("done", "no better arrangement found")


def test_rows_and_columns_in_another_order_need_no_swaps():
    turned = tuple(ROYAL[5 * row + column] for column in (3, 0, 4, 1, 2) for row in (2, 4, 1, 0, 3))
    assert run_to_end(nearest_layout(turned, ROYAL)) == turned


@pytest.mark.slow
def test_the_par_is_reached_by_its_moves_and_hints_never_aim_higher():
    match = Match("poker-patience", 7)
    verdict, moves, par = run_to_end(solve("poker-patience", match.state))
    promised = int(run_to_end(think("poker-patience", match.view())).reason.split()[-2])
    assert 60 < promised <= total(hinted(match.state).grid)
    assert promised <= par
    for move in moves:
        match.play(move)
    assert (verdict, match.turn, match.scores) == ("par", None, (par,))


@pytest.mark.slow
def test_the_par_does_not_depend_on_how_the_cards_lie():
    match = Match("poker-patience", 8)
    par = run_to_end(solve("poker-patience", match.state)).score
    match.play(match.moves()[40])
    match.play("done")
    assert run_to_end(solve("poker-patience", match.state)) == ("par", (), par)
