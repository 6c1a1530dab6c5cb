from itertools import pairwise

import pytest

from retro.cards import BY_NAME, Suit, ace_high, parse_cards, shuffled
from retro.games import whist
from retro.games.cutting import Cut
from retro.games.rules import IllegalMove
from retro.match import Match
from tests.random_games import events_of, kinds, random_game


def played(first, second, moves=""):
    """Seat 0 leads, and spades are trumps."""
    hands = (parse_cards(first), parse_cards(second))
    state = whist.State(1, hands, hands, 0, None, Suit.SPADES, turn=0)
    for move in moves.split():
        state = whist.play(state, move)
    return state


def test_seven_cards_each_come_from_the_top_one_at_a_time():
    match, pack = Match("whist", 1), shuffled(1)
    assert [match.view(seat).hand for seat in (0, 1)] == [pack[0:14:2], pack[1:14:2]]
    assert kinds(match.view().events) == ["Dealt", "TrumpsChosen"]


def test_the_first_trumps_and_the_first_lead_are_random():
    openings = {
        (match.view().trumps, match.turn) for match in map(Match, ["whist"] * 60, range(1, 61))
    }
    assert len(openings) == 8


@pytest.mark.parametrize(
    ("lead", "reply", "winner"),
    [
        ("KH", "AH", "AH"),
        ("KH", "QH", "KH"),
        ("2H", "AD", "2H"),
        ("AH", "2S", "2S"),
        ("2S", "AH", "2S"),
        ("2S", "3S", "3S"),
    ],
)
def test_who_takes_a_trick(lead, reply, winner):
    assert whist.trick_winner(BY_NAME[lead], BY_NAME[reply], Suit.SPADES) == BY_NAME[winner]


@pytest.mark.parametrize(
    ("move", "why"),
    [
        ("2S", "you must follow suit: hearts"),
        ("AC", "AC is not in your hand"),
        ("trumps-H", "spades are already trumps"),
        ("pass", "looks like QH"),
    ],
)
def test_a_refusal_says_why(move, why):
    with pytest.raises(IllegalMove, match=why):
        whist.play(played("KH 4C", "3H 2S", "KH"), move)


def test_trumping_is_not_compulsory_and_the_void_is_remembered():
    state = played("KH 4C", "3D 2S", "KH")
    assert whist.moves(whist.view(state, 1)) == ["3D", "2S"]
    seen = whist.view(whist.play(state, "3D"), 0)
    assert (seen.tricks, seen.turn, seen.voids) == ((1, 0), 0, ((), (Suit.HEARTS,)))


def test_more_tricks_choose_trumps_after_seeing_the_new_hand():
    state = played("KH 4C 5D", "3H 5C 6D", "KH 3H 4C 5C 6D 5D")
    seen = whist.view(state, 1)
    assert kinds(seen.events) == ["Played", "TrickTaken", "RoundEnded", "Dealt"]
    assert (seen.turn, seen.trumps, len(seen.hand)) == (1, None, 2)
    assert seen.events[-2:] == (whist.RoundEnded((1, 2)), whist.Dealt(seen.hand))
    assert whist.moves(seen) == ["trumps-C", "trumps-D", "trumps-H", "trumps-S"]
    with pytest.raises(IllegalMove, match="choose trumps first"):
        whist.play(state, str(seen.hand[0]))


def test_a_player_with_no_trick_is_out():
    state = played("KH 4C", "3H 2C", "KH 3H 4C 2C")
    assert (whist.turn(state), whist.RULES.winner(state), whist.RULES.scores(state)) == (
        None,
        0,
        (2, 0),
    )
    assert whist.RULES.held(state) == (parse_cards("KH 4C"), parse_cards("3H 2C"))


def test_only_a_tie_is_cut_for_and_the_high_card_chooses():
    cuts = []
    for deal in range(1, 150):
        for state in random_game("whist", deal).states:
            ended = [event for event in state.events if isinstance(event, whist.RoundEnded)]
            found = [event for event in state.events if isinstance(event, Cut)]
            assert bool(found) == bool(ended and len(set(ended[0].tricks)) == 1)
            assert all(cut.cards[0].rank == cut.cards[1].rank for cut in found[:-1])
            if found:
                cards = found[-1].cards
                assert ace_high(cards[state.turn]) > ace_high(cards[1 - state.turn])
            cuts += found
    assert {cut.winner for cut in cuts} == {0, 1, None}


@pytest.mark.parametrize("deal", range(1, 11))
def test_hands_shrink_and_the_first_lead_alternates(deal):
    match = random_game("whist", deal)
    sizes = [len(event.hand) for event in events_of(match) if isinstance(event, whist.Dealt)]
    assert sizes == list(range(7, 0, -1))[: len(sizes)]
    leaders = [state.played[0].seat for state in match.states if len(state.played) == 1]
    assert all(one != other for one, other in pairwise(leaders))
