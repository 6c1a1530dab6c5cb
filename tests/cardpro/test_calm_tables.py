"""What the tables of Whist, Brag, Sevens and the patience games show, and what they leave out."""

import pytest

from retro.cardpro.graphics import SMALL
from retro.cardpro.graphics.deck import Deck
from retro.cards import PACK, parse_cards
from retro.games import brag
from retro.match import Match
from retro.play import settings
from retro.store import Store
from tools.player import Player


def seated(game, deal, as_manual=False):
    store = Store.in_memory()
    settings.QUICK.set(store, True)
    settings.NO_FLASHING.set(store, True)
    settings.AS_MANUAL.set(store, as_manual)
    player = Player(game, deal, store)
    player.ready()
    return player


def returned_to(player):
    player.app.close()
    again = Player(store=player.store)
    again.use("resume")
    again.until(lambda: "help" in again.spots)
    return again


def faces_drawn(player):
    """The face-up cards on the screen, in the order drawn."""
    drawn, draw = [], Deck.draw
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(Deck, "draw", lambda *given: (drawn.append(given[2]), draw(*given)))
        player.app.draw()
    return [str(card) for card in drawn if card]


def play_a_round(player):
    while "go-on" not in player.spots and not player.table.over:
        player.make(player.match.moves()[0])
        player.ready()


def test_whists_last_trick_is_the_one_that_decided_the_round_also_on_coming_back():
    player = seated("whist", 1992)
    play_a_round(player)
    player.use("last-trick")
    assert faces_drawn(player) == player.match.history[-2:]
    again = returned_to(player)
    again.do("key L")
    assert faces_drawn(again) == player.match.history[-2:]
    again.use("close", "go-on")
    again.await_turn()
    assert "last-trick" not in again.spots


@pytest.mark.slow
def test_whists_ending_shows_its_last_trick():
    player = seated("whist", 1992)
    player.play()
    assert "You took no trick in round 4." in player.text
    player.do("key L")
    assert faces_drawn(player) == player.match.history[-2:]
    assert "King takes it." in player.text


def test_whist_marks_the_cards_that_may_be_played_unless_it_is_as_the_manual():
    player = seated("whist", 9)
    player.move(-9, -9)
    marked = player.screenshot().convert("L")
    settings.AS_MANUAL.set(player.store, True)
    plain = player.screenshot().convert("L")
    hand = [str(card) for card in player.match.view(0).hand]

    def is_marked(name):
        rect = player.spots[name]
        under = rect.centre[0], rect.bottom + 4
        return marked.getpixel(under) - plain.getpixel(under) > 64

    assert list(filter(is_marked, hand)) == player.match.moves() != hand


def test_a_number_in_brag_lights_and_answers_as_its_card_does():
    player = seated("brag", 11)
    before, number = list(player.spots)[:7], (31, 187, 45, 198)
    unlit = player.screenshot().crop(number)
    player.move(38, 150)
    assert player.screenshot().crop(number) != unlit
    player.do("click 38 192", "click 108 192")
    assert list(player.spots)[:7] == [before[2], before[1], before[0], *before[3:]]


@pytest.mark.parametrize("as_manual", [False, True])
def test_brag_says_who_won_each_hand_and_why(as_manual):
    player = seated("brag", 11, as_manual)
    player.play()
    lines = player.look()["text"]
    assert lines.count("King wins") == 2
    reasons = [line for line in lines if " beats " in line]
    assert reasons == ([] if as_manual else ["Run beats flush", "A♠ beats Q♠"])


@pytest.mark.parametrize(
    ("better", "worse", "reason"),
    [
        ("7C 7D 7S", "AC AD AS", "777 is the best prile"),
        ("AC AD AS", "KC KD KS", "aces beat kings"),
        ("AH 2S 3D", "QH KS AD", "A23 is the best run"),
        ("QH KS AD", "JH QS KD", "A♦ beats K♦"),
        ("AH 9H 2H", "AS 8S 7S", "9♥ beats 8♠"),
        ("KH 9D 3H", "KS 9S 2C", "3♥ beats 2♣"),
        ("9H 9D 2H", "4S 4C AC", "9s beat 4s"),
        ("4H 4D AH", "4S 4C KC", "A♥ beats K♣"),
        ("AH AD 5H", "AS AC 4C", "5♥ beats 4♣"),
        ("2H 3H 4H", "AS 9C 4C", "suited run beats high card"),
    ],
)
def test_what_decides_a_hand_of_brag(better, worse, reason):
    assert brag.why_better(parse_cards(better), parse_cards(worse)) == reason
    assert SMALL.width(reason) <= 120


@pytest.mark.slow
@pytest.mark.parametrize("deal", [7, 8, 3])
def test_sevens_goes_on_until_everyone_has_finished_but_its_record_does_not(deal):
    player = seated("sevens", deal)
    player.play()
    assert sorted(faces_drawn(player)) == sorted(map(str, PACK))
    assert " left" not in player.text
    recorded = Match.from_record(player.match.record())
    assert sorted(recorded.scores) == [0, 1, 2] and any(recorded.view(0).sizes)


def test_a_resigned_game_of_sevens_is_not_played_out():
    player = seated("sevens", 7)
    player.play(limit=1)
    table = player.match.view(0).table
    player.use("new", "resign")
    player.until(lambda: player.table.over)
    assert "You held 16 cards." in player.text
    assert len(faces_drawn(player)) == 16 + len(table)


def test_the_ending_of_a_record_of_sevens_shows_the_whole_pack():
    match = Match("sevens", 7)
    while match.turn is not None:
        match.play(match.moves()[0])
    player = Player(watch=match)
    player.do("key X")
    player.use("skip")
    assert sorted(faces_drawn(player)) == sorted(map(str, PACK))


def test_the_labels_of_poker_patiences_columns_stand_apart():
    player = seated("poker-patience", 720952327)
    straights = parse_cards("2C 3S 4H 5D 6S"), parse_cards("6H 7S 8C 9C TS")
    for column, straight in enumerate(straights):
        for row, card in enumerate(straight):
            if (there := player.match.view(0).grid[5 * row + column]) != card:
                player.make(f"{there}-{card}")
    lines = player.look()["text"]
    assert lines.count("str.") == 2 and "straight" not in lines
