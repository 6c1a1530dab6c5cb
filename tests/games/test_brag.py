from collections import Counter
from itertools import combinations, pairwise

import pytest

from retro.cards import PACK, parse_cards, shuffled
from retro.games import brag
from retro.games.rules import IllegalMove
from retro.match import Match
from tests.random_games import kinds

LADDER = """7C 7D 7H, AC AD AH, KC KD KH, 8C 8D 8H, 6C 6D 6H, 2C 2D 2H,
    AS 2S 3S, QS KS AS, JS QS KS, 2S 3S 4S, AS 2H 3S, QS KH AS, JS QH KS, 2S 3H 4S,
    KH AH 2H, AH 9H 2H, AH 8H 7H, AH 5H 6H, AH 4H 5H, KH QH TH, 5H 3H 2H,
    AC AD KS, AC AD 5S, AC AD 4S, KC KD AS, 2C 2D 3S,
    KC AD 2S, AC 9D 2S, AC 8D 7S, KC QD TS, 5C 3D 2S"""


def strength(names):
    return brag.strength(parse_cards(names))


def showdown(first, second):
    state = brag.deal(1)._replace(dealt=(parse_cards(first), parse_cards(second)))
    for hand in (first, second):
        state = brag.play(state, hand.replace(" ", "-"))
    return state


def test_census_of_all_hands():
    assert Counter(map(brag.name_of, combinations(PACK, 3))) == {
        "prile": 52,
        "run in one suit": 48,
        "run": 720,
        "flush": 1096,
        "pair": 3744,
        "high card": 16_440,
    }


@pytest.mark.parametrize(("higher", "lower"), list(pairwise(map(str.strip, LADDER.split(",")))))
def test_the_order_of_hands(higher, lower):
    assert strength(higher) > strength(lower)


def test_suits_never_decide():
    assert strength("AH 9H 2H") == strength("2C AC 9C")


def test_moves_are_the_seventy_splits_and_all_legal():
    match = Match("brag", 1)
    assert match.view().hand == shuffled(1)[0:14:2]
    splits = [move.split("-") for move in match.moves()]
    assert (
        len({frozenset((frozenset(s[:3]), frozenset(s[4:]))) for s in splits}) == len(splits) == 70
    )
    assert {brag.turn(brag.play(match.state, move)) for move in match.moves()} == {1}


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("9H-8H-3H-2D-AS-AH-5C", None),
        ("AS-AH-5C-2D-9H-8H-3H", "first hand must not be the lower"),
        ("9H-8H-3H-2D-AS-AH-KC", "KC is not in your hand"),
        ("9H-8H-3H-2D-AS-AH-AH", "named twice"),
        ("9H-8H-3H", "looks like"),
    ],
)
def test_which_arrangements_are_accepted(move, why):
    state = brag.deal(1)._replace(dealt=(parse_cards("AS AH 5C 2D 9H 8H 3H"), ()))
    if why:
        with pytest.raises(IllegalMove, match=why):
            brag.play(state, move)
    else:
        assert brag.move_for(brag.view(brag.play(state, move), 0).hand) == move


def test_the_second_player_cannot_see_the_first_arrangement():
    match = Match("brag", 5)
    assert len({brag.view(brag.play(match.state, move), 1) for move in match.moves()}) == 1


def test_winning_both_wins_the_game():
    state = showdown("2C 2D 5H 9C KH 8D 4S", "3C 3D 6H 9D AH 8C 4H")
    assert (brag.turn(state), brag.RULES.winner(state), brag.RULES.scores(state)) == (
        None,
        1,
        (0, 2),
    )
    assert state.events[-1].names == (("pair", "high card"),) * 2


def test_one_hand_each_is_a_draw_and_a_fresh_deal():
    state = showdown("2C 2D 5H 9C AH 8D 4S", "3C 3D 6H 9D KH 8C 4H")
    seen = brag.view(state, 0)
    assert kinds(seen.events) == ["Arranged", "Showdown", "Dealt"]
    assert (seen.turn, seen.won, seen.draws, seen.events[1].winners) == (0, (1, 1), 1, (1, 0))
    assert seen.hand == shuffled(1, 1)[0:14:2]


def test_equal_hands_beat_nobody_and_your_own_may_be_equal():
    state = showdown("AC 9D 2H 5C AD 9H 2S", "AH 9S 2C 5D KH 8C 4H")
    assert (brag.turn(state), brag.RULES.scores(state)) == (0, (1, 0))
    assert state.events[1].winners == (None, 0)
