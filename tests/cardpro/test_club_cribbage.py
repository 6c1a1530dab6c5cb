from itertools import combinations_with_replacement, product

import pytest

from retro.bots import choose
from retro.cardpro.games.cribbage.club_show import count_lines, paper_box
from retro.cardpro.games.cribbage.setup import SETUP
from retro.cardpro.graphics import card_rect
from retro.cards import parse_cards
from retro.games.cribbage_scoring import show_items
from retro.games.cribbage_words import correction, meant
from retro.match import Match
from retro.play import game_options, settings
from retro.play.series import Series
from retro.store import Store
from tests.cardpro.keyboard_players import PadPlayer, Typist
from tests.random_games import random_game
from tests.store.helpers import begin
from tools.player import Player


def club(deal=1992, kind=Player, opponent="gentle", **options):
    store = Store.in_memory()
    preset = next(preset for preset in SETUP.presets if preset.label == "Club")
    game_options.remember(store, "cribbage", preset.options | options)
    game_options.set_opponent(store, opponent)
    return kind("cribbage", deal, store)


def after(player, spots):
    player.use(*spots.split())
    player.ready()
    return player.text


def at_a_count(player):
    while player.await_turn() and not player.match.view(0).to_count:
        player.make(choose("cribbage", player.match.view(0), "gentle"))
    return int(choose("cribbage", player.match.view(0))[6:])


def test_club_is_standard_pegging_and_your_own_count():
    assert club().match.options == {"pegging": "standard", "counting": "own", "dealer": "cut"}


def test_as_the_manual_sets_the_club_aside():
    store = club(match=2).store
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
def test_a_round_at_club_pace_takes_eight_clicks_and_ten_seconds(deal):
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
    assert clicks <= 8 * rounds
    assert waited <= 500 * rounds


def test_a_count_is_typed_and_a_stray_return_claims_nothing():
    player = club(counting="muggins")
    true, made = at_a_count(player), len(player.match.history)
    player.do("key RETURN", "key RETURN", "key 3", "key 0")
    assert "0 to 29" in player.text
    player.do("key RETURN", "key 7", "key BACKSPACE")
    assert len(player.match.history) == made
    player.do(*(f"key KP_{digit}" for digit in str(true)), "key RETURN")
    assert player.match.history[made:] == [f"count-{true}"]


def test_a_pad_can_throw_and_count():
    player = club(kind=PadPlayer)
    move = f"count-{at_a_count(player)}"
    player.make(move)
    assert player.match.history[-1] == move


def test_what_was_missed_stays_up_and_comes_back_after_closing():
    player = club(counting="muggins", pace="cardpro")
    true = at_a_count(player)
    player.make(f"count-{true - 2}")
    again = Player(store=player.store)
    again.use("resume")
    for copy in (player, again):
        copy.ready()
        copy.wait(500)
        assert f"You said {true - 2}" in copy.text
        assert "You missed 2" in copy.text and "The Jack takes 2." in copy.text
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
    player.until(lambda: "Discards:" in player.text and "to go" not in player.text)
    assert "Skunks against 1" in player.text
    assert f"Spread {scores[0] - 121}" in player.text
    assert list(store.files_of("cribbage").analyses()) == ["000001"]
    player.use("king")
    assert "Games 0" in player.text
    player.use("done", "review-000001", "round-1", "decision-1")
    assert "yours" in player.text


def test_a_skunk_is_announced_and_may_count_double_and_the_loser_deals():
    store = Store.in_memory()
    lost_heavily(store, opponent="club", series=Series((1, 0), 3, doubles=True))
    player = Player(store=store)
    player.use("resume")
    player.await_turn()
    assert "skunk!" in player.text
    assert "You 1, Queen 2" in player.text
    assert "= 10" in player.text
    assert "Best" not in player.text
    player.use("new-deal")
    player.ready()
    assert player.match.view(0).dealer == 0
    assert "Games 1-2" in player.text


@pytest.mark.slow
def test_a_record_with_wrong_counts_can_be_watched_to_its_end():
    played = random_game("cribbage", 4, counting="muggins")
    player = Player(store=club().store, watch=played)
    player.until(lambda: player.table.over)
    assert player.match.history == played.history


def test_the_words_of_every_hand_fit_its_paper_with_a_correction():
    for ranks in combinations_with_replacement("3456789TJ", 5):
        cards = [rank + "HSDC"[ranks[:n].count(rank) % 4] for n, rank in enumerate(ranks)]
        if len(set(cards)) == 5:
            starter, *hand = parse_cards(" ".join(cards))
            items = show_items(tuple(hand), starter)
            for claimed in (0, 29):
                assert sum(map(len, count_lines(items, claimed, "Queen"))) <= 4


@pytest.mark.slow
def test_the_pegging_can_be_followed_and_stays_and_nineteen_is_nothing():
    player = club(101, opponent="best", counting="muggins")
    after(player, "2D 2H throw 3D 8H")
    player.use("QD")
    for _ in range(3):
        made = len(player.match.history)
        assert player.until(lambda made=made: len(player.match.history) > made) >= 25
    player.ready()
    player.wait(200)
    face_up = {card for card, _ in player.table.stage.cards()}
    assert {played.card for played in player.match.view(0).played} <= face_up
    assert "King fifteen Q♦ 5♣" in player.text and "count-0" not in player.spots
    assert "too many" not in after(player, "go-on count-19")
    assert player.match.history[-1] == "count-0"


def test_nineteen_is_a_count_only_of_a_large_hand():
    assert [meant(19, true) for true in (0, 2, 18, 20)] == [0, 0, 19, 19]


def test_a_miscount_is_explained_and_the_keypad_covers_nothing():
    player = club(303, opponent="best", counting="muggins")
    text = after(player, "2S 8C throw KH 5H 4C go-on count-3")
    assert "You missed 1. The King takes it." in text
    assert "King's hand 5" in after(player, "go-on TD JH throw 8H 7S go-on")
    assert "hint" not in player.spots
    assert "2 too many. The King takes 2." in after(player, "count-7")
    assert "count-0" not in player.spots
    text = after(player, "go-on")
    assert "King's hand 5" in text and "You said 7" in text
    covered = [paper_box(0), paper_box(1)]
    covered += [card_rect(*place) for _, place in player.table.stage.cards()]
    for points in range(30):
        key = player.spots[f"count-{points}"]
        corners = product((key.x, key.right - 1), (key.y, key.bottom - 1))
        assert not any(box.holds(*corner) for corner in corners for box in covered)


@pytest.mark.parametrize(
    ("cards", "claimed", "taker", "words"),
    [
        ("JH 2S 3C 3D 8H", 6, "King", "You missed 1 for his nobs. The King takes it."),
        ("KH KS 5C 2D 9H", 4, "", "You missed 2, perhaps for a fifteen. It costs nothing."),
        ("KH KS 5C 2D 9H", 5, "Jack", "You missed 1. The Jack takes it."),
        ("KH KS 5C 2D 9H", 8, "", "2 too many."),
    ],
)
def test_a_correction_names_only_what_the_count_shows(cards, claimed, taker, words):
    *hand, starter = parse_cards(cards)
    assert correction(show_items(tuple(hand), starter), claimed, taker) == words


@pytest.mark.slow
def test_the_review_shows_the_round_and_a_miscount_that_cost_nothing():
    player = club(303, opponent="best")
    after(player, "2S 8C throw KH 5H 4C go-on count-3 go-on discards yes")
    player.until(lambda: "Working" not in player.text)
    text = after(player, "miscounts")
    assert "1 hand" in text and "7♥ 3 4" in text and "cost" not in text
    text = after(player, "game round-1")
    for words in ("Score 0-0, then", "Your hand: 4", "Their crib:", "You said 3"):
        assert words in text


def test_a_second_return_does_not_claim_the_hands_count_for_the_crib():
    player = club(counting="muggins", kind=Typist)
    player.make(f"count-{at_a_count(player)}")
    player.ready()
    made = len(player.match.history)
    assert player.match.view(0).to_count.is_crib
    player.do("key RETURN")
    assert len(player.match.history) == made
