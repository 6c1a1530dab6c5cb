from itertools import pairwise

import pytest
from cribbage_scorer import cribbage_scorer as oracle

from retro.cards import BY_NAME, parse_cards, shuffled
from retro.games import cribbage
from retro.games.cribbage import CountRestarted, Dealt, Pegged, Played, Shown
from retro.games.cribbage_scoring import total
from retro.games.cutting import Cut
from retro.games.rules import IllegalMove
from retro.match import Match
from tests.random_games import events_of, kinds, random_game


def played(pone, dealer, moves="", starter="2S", scores=(0, 0)):
    """Seat 1 deals. The crib is 3D 3H QS QD, and the hands are what is kept."""
    hands = (parse_cards(f"{pone} 3D 3H"), parse_cards(f"{dealer} QS QD"))
    state = cribbage.State(
        1, "cardpro", 0, 1, scores, scores, (), 0, hands, hands, BY_NAME[starter]
    )
    for move in ["3D-3H", "QD-QS", *moves.split()]:
        state = cribbage.play(state, move)
    return state


def test_low_card_deals_and_equal_cards_are_cut_again():
    longest = 0
    for deal in range(1, 80):
        seen = Match("cribbage", deal).view()
        *ties, cut, dealt = seen.events
        assert cut.cards[seen.dealer].rank < cut.cards[1 - seen.dealer].rank
        assert all(isinstance(tie, Cut) and tie.cards[0].rank == tie.cards[1].rank for tie in ties)
        assert (seen.turn, dealt) == (1 - seen.dealer, Dealt(seen.dealer, shuffled(deal)[0:12:2]))
        longest = max(longest, len(ties))
    assert longest


def test_the_starter_and_the_other_seats_discards_stay_hidden():
    match = Match("cribbage", 1)
    pone, move = match.turn, match.moves()[0]
    assert len(match.moves()) == 15
    match.play("-".join(reversed(move.split("-"))))
    assert match.view(pone).events[0].cards == parse_cards(move.replace("-", " "))
    assert (match.view(1 - pone).events[0].cards, match.view(pone).starter) == ((), None)
    match.play(match.moves()[0])
    assert (match.turn, match.view().starter) == (pone, shuffled(1)[12])


def test_a_jack_as_starter_gives_the_dealer_two():
    state = played("2C 4D 6H 8S", "KC 9C 8C 7C", starter="JH")
    assert (state.scores, state.events[-1].items[0].name) == ((0, 2), "his heels")


def test_thirty_one_scores_two_not_three_and_the_other_seat_leads():
    state = played("8C 6H AC AD", "7D KS 9C 9D", "8C 7D 6H KS")
    assert kinds(state.events) == ["Played", "Pegged", "CountRestarted"]
    assert (state.scores, state.turn, state.pile) == ((3, 4), 0, ())


def test_go_is_automatic_and_the_other_plays_on_then_the_dealer_leads():
    hands = ("KC 5C AC 9C", "QH 9H 8H 7H")
    state = played(*hands, "KC QH 5C")
    seen = cribbage.view(state, 0)
    assert kinds(seen.events) == ["Played", "Go"]
    assert (seen.count, seen.turn, seen.said_go, seen.lowest) == (25, 0, 1, (1, 7))
    assert cribbage.moves(seen) == ["AC"]
    state = cribbage.play(state, "AC")
    assert kinds(state.events) == ["Played", "Pegged", "CountRestarted"]
    assert (state.scores, state.turn, state.events[1].items[0].name) == ((1, 0), 1, "go")


def test_the_last_to_play_leads_again_if_the_other_has_no_cards():
    state = played("KC 2C 3C 9C", "QH KD TH KH", "KC QH 2C 3C KD 9C TH")
    assert kinds(state.events) == ["Played", "Pegged", "CountRestarted"]
    assert (state.turn, state.events[-1].leader) == (1, 1)


@pytest.mark.parametrize(
    ("move", "why"),
    [("9C", "may not pass 31"), ("3D", "not in your hand"), ("AC-9C", "looks like 8H")],
)
def test_a_refusal_says_why(move, why):
    with pytest.raises(IllegalMove, match=why):
        played("KC 5C AC 9C", "QH 9H 8H 7H", f"KC QH 5C {move}")


def test_one_card_is_no_discard():
    match = Match("cribbage", 1)
    with pytest.raises(IllegalMove, match="looks like 5D-KS"):
        match.play(str(match.view(match.turn).hand[0]))


ROUND = ("5C 5D 6H 7S", "KC KD 9C 8C", "7S KC 6H 8C 5C 9C 5D KD", "QH")


def test_the_show_goes_non_dealer_dealer_crib_and_then_the_deal_passes():
    seen = cribbage.view(played(*ROUND), 0)
    assert kinds(seen.events) == ["Played", "Pegged", "Shown", "Shown", "Shown", "Dealt"]
    assert seen.events[1].items[0].name == "last card"
    shows = [(e.seat, e.is_crib, total(e.items), e.score) for e in seen.events[2:5]]
    assert shows == [(0, False, 12, 12), (1, False, 2, 5), (1, True, 8, 13)]
    assert (seen.dealer, seen.turn, seen.starter, seen.back_pegs) == (0, 1, None, (0, 5))


@pytest.mark.parametrize(
    ("scores", "final", "shows"),
    [((115, 117), (121, 120), 1), ((0, 117), (12, 121), 2), ((0, 118), (0, 121), 0)],
)
def test_play_stops_the_moment_someone_has_121(scores, final, shows):
    state = played(*ROUND, scores=scores)
    assert (state.scores, kinds(state.events).count("Shown")) == (final, shows)
    assert (cribbage.turn(state), cribbage.RULES.winner(state)) == (None, final.index(121))
    assert "Dealt" not in kinds(state.events)


def test_his_heels_or_a_fifteen_can_end_the_game():
    assert cribbage.RULES.winner(played(*ROUND[:2], starter="JH", scores=(120, 119))) == 1
    state = played(*ROUND[:2], "5C KC", scores=(120, 120))
    assert (state.scores, kinds(state.events)) == ((120, 121), ["Played", "Pegged"])


def test_the_manuals_pegging_is_the_default():
    assert Match("cribbage", 1).view().pegging == "cardpro"
    assert Match("cribbage", 1, pegging="standard").view().pegging == "standard"


@pytest.mark.parametrize("deal", range(1, 9))
def test_events_account_for_every_point_and_every_pile_agrees_with_cribbage_scorer(deal):
    match = random_game("cribbage", deal, pegging="standard")
    events, scores = events_of(match), [0, 0]
    pile, pegged = [], 0
    for event in events:
        if isinstance(event, Pegged | Shown):
            scores[event.seat] = min(121, scores[event.seat] + total(event.items))
            assert event.score == scores[event.seat]
        if isinstance(event, Played):
            pile.append((event.card.rank, str(event.card.suit)))
        elif isinstance(event, Pegged) and pile:
            pegged += total(event.items)
        elif isinstance(event, CountRestarted | Shown):
            sizes = range(1, len(pile) + 1)
            assert pegged == sum(
                oracle.play_score_ongoing(pile[:n], n == len(pile))[1] for n in sizes
            )
            pile, pegged = [], 0
    assert tuple(scores) == match.scores
    assert all(a != b for a, b in pairwise(e.dealer for e in events if isinstance(e, Dealt)))
    for state in match.states:
        for hand, lowest in zip(state.hands, state.lowest, strict=True):
            assert all(min(card.rank, 10) >= lowest for card in hand)
