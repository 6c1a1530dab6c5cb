"""No slip of the hand costs a game, a move or a result."""

import pytest

from retro.cardpro import preferences
from tests.cardpro.test_cribbage_table import at_the_show
from tests.cardpro.test_tables import hurried
from tools.player import Player


def test_leaving_during_the_show_counts_the_hands_again_on_return():
    player = at_the_show()
    shown = player.text
    player.do("key ESCAPE")
    player.use("cribbage", "resume", "go-on")
    player.ready()
    assert player.text == shown


def test_leaving_a_game_that_has_just_ended_shows_its_ending_first():
    player = Player("cribbage", 7, hurried())
    while player.match.turn is not None and player.await_turn():
        player.make(player.match.moves()[0])
        player.ready()
    assert "go-on" in player.spots
    player.use("menu")
    assert "You {}, the computer {}.".format(*player.match.scores) in player.text


def test_every_unfinished_deal_can_be_reached():
    player = Player("calculation", 5)
    player.do("drag H 5", "key G", "key 6", "key RETURN")
    player.ready()
    player.do("drag H 6", "key ESCAPE")
    player.use("calculation", "other", "resume")
    assert (player.match.deal, player.match.history) == (5, ["H5"])
    player.use("deal", "6", "play", "resume")
    assert (player.match.deal, player.match.history) == (6, ["H6"])


def test_a_player_who_is_out_in_sevens_is_not_offered_resignation():
    player = Player("sevens", 1992, hurried())
    while player.match.scores[0] == 0:
        player.play(limit=0)
        player.make(player.match.moves()[0])
    assert player.match.turn is not None
    player.do("key ESCAPE")
    player.use("sevens")
    assert "resign" not in player.spots


def test_mashing_return_stops_at_the_ending():
    player = Player("hi-lo", 1)
    for _ in range(150):
        player.do("key RETURN", "wait 8")
    assert (player.match.deal, player.table.over) == (1, True)
    player.do("wait 40", "key RETURN")
    assert player.match.deal != 1


@pytest.mark.parametrize(
    ("game", "before", "spot"),
    [("hi-lo", [], "lower"), ("twenty-ones", [], "1"), ("pairs", ["1"], "2")],
)
def test_a_double_click_makes_one_move(game, before, spot):
    player = Player(game, 1)
    player.use(*before)
    click = "click {} {}".format(*player.spots[spot].centre)
    player.do(click, "wait 5", click)
    assert player.match.history == [*before, spot]


def test_the_demo_asks_before_it_spoils_a_game():
    player = Player("brag", 1)
    player.ready()
    player.do("key D", "key RETURN", "wait 300")
    assert (player.match.history, player.table.session.assisted) == ([], False)


def test_done_in_poker_patience_can_be_taken_back():
    player = Player("poker-patience", 1)
    player.use("done", "undo")
    assert player.match.turn == 0


def test_watching_the_lady_twice_is_assisted():
    player = Player("find-the-lady", 1)
    player.use("start")
    assert Player("find-the-lady", 1, player.store).table.session.assisted


def test_lifting_a_discard_does_not_show_the_card_under_it():
    player = Player("calculation", 1)
    player.do("drag H 5", "drag H 5", "wait 30", "move 102 158", "press", "move 200 90")
    pile = player.screenshot().crop((88, 140, 116, 176))
    assert pile == player.screenshot().crop((22, 36, 50, 72))  # the pack's back


def test_an_untouched_canvas_does_not_become_the_back():
    player = Player()
    player.use("start", "paint", "save")
    assert preferences.BACK.get(player.store) == preferences.BACK.default


def test_card_pro_counts_calculation_in_cards():
    player = Player("calculation", 1992)
    player.do("drag H 5", "drag H 4")
    player.use("new", "resign")
    assert player.store.statistics("calculation").plain.best == 1
