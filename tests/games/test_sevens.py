import pytest

from retro.cards import BY_NAME, PACK, parse_cards, shuffled
from retro.games import sevens
from retro.games.rules import IllegalMove, without
from retro.match import Match
from tests.random_games import kinds, random_game


def played(hands, moves="", table="7D"):
    cards = tuple(map(parse_cards, hands))
    state = sevens.State(cards, cards, turn=0, table=parse_cards(table))
    for move in moves.split():
        state = sevens.play(state, move)
    return state


def test_the_seven_of_diamonds_starts_and_each_seat_has_seventeen_sorted_cards():
    match, pack = Match("sevens", 1), without(shuffled(1), BY_NAME["7D"])
    assert match.view().table == parse_cards("7D")
    for seat in range(3):
        assert match.view(seat).hand == tuple(card for card in PACK if card in pack[seat::3])
    assert {Match("sevens", deal).turn for deal in range(1, 20)} == {0, 1, 2}


def test_sevens_and_neighbours_in_suit_fit():
    assert sevens.fitting(PACK, parse_cards("7D 8D")) == parse_cards("7C 6D 9D 7H 7S")


def test_aces_are_low_and_nothing_wraps():
    assert not sevens.fitting(parse_cards("AD"), parse_cards("7D 8D 9D TD JD QD KD"))
    assert not sevens.fitting(parse_cards("KD"), parse_cards("7D 6D 5D 4D 3D 2D AD"))


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("pass", "may not pass while you can play"),
        ("9D", "the 8 of diamonds comes first"),
        ("5H", "the 7 of hearts comes first"),
        ("7S", "7S is not in your hand"),
        ("go", "looks like 6D or pass"),
    ],
)
def test_a_refusal_says_why(move, why):
    with pytest.raises(IllegalMove, match=why):
        played(["6D 9D 5H", "7S", "7H"], move)


def test_a_pass_is_the_only_move_when_nothing_fits_and_shows_what_is_lacking():
    state = played(["9D", "7S 8D", "7H"])
    assert sevens.moves(sevens.view(state, 0)) == ["pass"]
    seen = sevens.view(sevens.play(state, "pass"), 1)
    assert [sevens.lacks(seen, seat) for seat in range(3)] == [
        parse_cards("7C 6D 8D 7H 7S"),
        (),
        (),
    ]


def test_the_others_play_on_until_two_are_out():
    hands = ["6D", "8D 9D TD", "7H 8H"]
    state = played(hands, "6D")
    assert (kinds(state.events), state.places) == (["Laid", "WentOut"], (1, 0, 0))
    assert sevens.turn(played(hands, "6D 8D 7H")) == 1
    state = played(hands, "6D 8D 7H 9D 8H")
    assert (sevens.turn(state), sevens.RULES.winner(state), sevens.RULES.scores(state)) == (
        None,
        0,
        (1, 0, 2),
    )


@pytest.mark.parametrize("deal", range(1, 11))
def test_no_card_is_lost_and_what_passes_imply_is_true(deal):
    match = random_game("sevens", deal)
    for state in match.states:
        assert sorted(sum(state.hands, state.table)) == sorted(PACK)
    for seat, held in enumerate(match.rules.held(match.state)):
        assert not set(sevens.lacks(match.view(), seat)) & set(held)
    assert sorted(match.scores) == [0, 1, 2]
