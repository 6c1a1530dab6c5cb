from itertools import combinations_with_replacement

import pytest

from retro.bots import choose
from retro.cardpro.games.cribbage.club_show import count_lines
from retro.cards import parse_cards
from retro.games.cribbage_scoring import show_items
from retro.match import Match
from retro.play import settings
from retro.play.series import Series
from retro.store import Store
from tests.cardpro.keyboard_players import PadPlayer, Typist
from tests.random_games import random_game
from tests.store.helpers import begin
from tests.touch import tap_at
from tools.player import Player


def club(*spots, deal=1992, kind=Player):
    player = Player("cribbage")
    player.use("no", "club", "jack", "options", *spots, "play")
    return kind("cribbage", deal, player.store)


def at_a_count(player):
    while player.await_turn() and not player.match.view(0).to_count:
        player.make(choose("cribbage", player.match.view(0), "gentle"))
    return int(choose("cribbage", player.match.view(0))[6:])


def test_one_choice_sets_the_options_and_each_can_be_changed():
    assert club().match.options == {"pegging": "standard", "counting": "own", "dealer": "cut"}
    assert club("muggins").match.options["counting"] == "muggins"
    assert club("first-to-3", "back", "cardpro").match.options == Match("cribbage", 1).options
    assert club("first-to-3", "back", "cardpro").table.session.standing is None


def test_as_the_manual_sets_the_club_aside():
    store = club("first-to-2").store
    settings.AS_MANUAL.set(store, True)
    player = Player("cribbage", 5, store)
    assert (player.match.options["counting"], player.table.session.standing) == ("computer", None)


def test_the_crib_cards_can_be_changed_until_they_are_thrown():
    player = club()
    player.ready()
    a, b, c, d = list(player.spots)[:4]
    player.use(a, b, c, c, d)
    assert not player.match.player_moves
    player.use("throw")
    assert {*map(str, player.match.view(0).discards)} == {b, d}


@pytest.mark.slow
@pytest.mark.parametrize("deal", [1, 2, 3])
def test_a_round_at_club_pace_takes_seven_clicks_and_five_seconds(deal):
    player = club(deal=deal)
    clicks = waited = 0
    while not player.table.over:
        waited += player.ready()
        before, view = len(player.script), player.match.view(0)
        if "go-on" in player.spots:
            player.use("go-on")
        elif not player.table.over:
            player.make(choose("cribbage", view, "gentle"))
        clicks += sum(
            line.startswith("click") and "count" not in line for line in player.script[before:]
        )
    rounds = player.match.view(0).round + 1
    assert clicks <= 7 * rounds
    assert waited <= 250 * rounds


def test_a_count_is_typed_and_a_stray_return_claims_nothing():
    player = club("muggins")
    true, made = at_a_count(player), len(player.match.history)
    player.do("key RETURN", "key RETURN", "key 3", "key 0")
    assert "0 to 29" in player.text
    player.do("key RETURN", "key 7", "key BACKSPACE")
    assert len(player.match.history) == made
    player.do(*(f"key KP_{digit}" for digit in str(true)), "key RETURN")
    assert player.match.history[made:] == [f"count-{true}"]


@pytest.mark.parametrize("hasty", [False, True])
def test_a_finger_picks_a_count_before_it_claims_it(hasty):
    at_a_count(player := club("muggins"))
    made = len(player.match.history)
    tap_at(player, *player.find("count-9"))
    assert len(player.match.history) == made and "Tap 9 again" in player.text
    if hasty:
        player.double_click(*player.find("count-8"), touch=True)
    else:
        for _ in range(2):
            tap_at(player, *player.find("count-8"))
    assert player.match.history[made:][:1] == ["count-8"]


def test_a_pad_can_throw_and_count():
    player = club(kind=PadPlayer)
    move = f"count-{at_a_count(player)}"
    player.make(move)
    assert player.match.history[-1] == move


def test_what_was_missed_stays_up_and_comes_back_after_closing():
    player = club("muggins", "cardpro-pace")
    true = at_a_count(player)
    player.make(f"count-{true - 2}")
    again = Player(store=player.store)
    again.use("resume")
    for copy in (player, again):
        copy.ready()
        copy.wait(500)
        assert f"You said {true - 2}. Missed" in copy.text
        assert "Fifteen two" in copy.text


def test_closing_at_a_count_comes_back_to_it():
    player = club()
    true = at_a_count(player)
    again = Player(store=player.store)
    again.use("resume")
    assert at_a_count(again) == true
    assert again.match.history == player.match.history


def lost_heavily(store, **notes):
    session = begin(store, "cribbage", Match("cribbage", 3), **notes)
    while (seat := session.match.turn) is not None:
        view = session.match.view(seat)
        session.play(choose("cribbage", view, "club") if seat else session.match.moves()[0])
    assert session.match.scores[0] < 91
    return session


def test_games_already_stored_get_their_figures_and_their_review():
    store = Store.in_memory()
    scores = lost_heavily(store).match.scores
    player = Player(store=store)
    player.use("start", "statistics", "cribbage", "club-figures")
    player.until(lambda: "on average" in player.text and "to go" not in player.text)
    assert "Skunks against 1" in player.text
    assert f"Spread {scores[0] - 121}" in player.text
    assert list(store.files_of("cribbage").analyses()) == ["000001"]
    player.use("king")
    assert "Games 0" in player.text
    player.use("done", "review-000001", "round-1")
    assert "yours" in player.text


def test_a_skunk_is_announced_and_may_count_double_and_the_loser_deals():
    store = Store.in_memory()
    lost_heavily(store, opponent="club", series=Series((1, 0), 3, doubles=True))
    player = Player(store=store)
    player.use("resume")
    player.await_turn()
    assert "skunk!" in player.text
    assert "You 1, Queen 2: first to 3" in player.text
    assert "= 10" in player.text
    assert "Best" not in player.text
    player.use("new-deal")
    player.ready()
    assert player.match.view(0).dealer == 0
    assert "You 1, Queen 2" in player.text


def test_a_record_with_wrong_counts_can_be_watched_to_its_end():
    played = random_game("cribbage", 4, counting="muggins")
    player = Player(store=club().store, watch=played)
    player.until(lambda: player.table.over)
    assert player.match.history == played.history


def test_the_words_of_every_hand_fit_its_paper():
    for ranks in combinations_with_replacement("3456789TJ", 5):
        cards = [rank + "HSDC"[ranks[:n].count(rank) % 4] for n, rank in enumerate(ranks)]
        if len(set(cards)) == 5:
            starter, *hand = parse_cards(" ".join(cards))
            assert len(count_lines(show_items(tuple(hand), starter))) <= 3


def test_a_second_return_does_not_claim_the_hands_count_for_the_crib():
    player = club("muggins", kind=Typist)
    player.make(f"count-{at_a_count(player)}")
    player.ready()
    made = len(player.match.history)
    assert player.match.view(0).to_count.is_crib
    player.do("key RETURN")
    assert len(player.match.history) == made
