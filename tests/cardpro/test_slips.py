"""No slip of the hand costs a game, a move or a result."""

import pytest

from retro.machines.events import Button
from retro.play import settings
from tests.cardpro.test_cribbage_table import at_the_show
from tests.cardpro.test_tables import hurried
from tests.store.helpers import recent, tally
from tests.touch import tap_at
from tools.player import Player


def test_leaving_during_the_show_counts_the_hands_again_on_return():
    player = at_the_show()
    shown = player.text
    player.do("key ESCAPE")
    player.use("cribbage", "resume", "go-on")
    player.ready()
    assert player.text == shown


@pytest.mark.slow
def test_leaving_a_game_that_has_just_ended_shows_its_ending_first():
    player = Player("cribbage", 7, hurried())
    while player.match.turn is not None and player.await_turn():
        player.make(player.match.moves()[0])
        player.ready()
    assert "go-on" in player.spots
    player.use("menu")
    assert f"By {121 - player.match.scores[0]} points" in player.text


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
    player.do(f"double-click {spot}")
    assert player.match.history == [*before, spot]


def test_the_demo_asks_before_it_spoils_a_game():
    player = Player("brag", 1)
    player.ready()
    player.do("key D", "key RETURN", "wait 300")
    assert (player.match.history, player.table.session.assisted) == ([], False)


def test_done_in_poker_patience_asks_before_any_swap_is_no_move_and_can_be_taken_back():
    player = Player("poker-patience", 1)
    player.use("done", "no")
    assert player.match.turn == 0
    player.use("done", "yes")
    player.ready()
    assert "you made no move" in player.text
    assert not recent(player.store, "poker-patience")
    player.use("undo")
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
    assert settings.BACK.get(player.store) == settings.BACK.default


def test_card_pro_counts_calculation_in_cards():
    player = Player("calculation", 1992)
    player.do("drag H 5", "drag H 4")
    player.use("new", "resign")
    assert tally(player.store, "calculation").best == 1


@pytest.mark.parametrize("line", ["double-click higher 12", "hold UP 90", "hold RETURN 90"])
def test_a_slow_double_click_or_a_held_key_makes_one_guess(line):
    player = Player("hi-lo", 7)
    player.do("key TAB", line, "wait 30")
    assert player.match.history == ["higher"]


def test_resign_takes_no_click_that_was_meant_for_the_menu():
    player = Player("hi-lo", 7)
    player.use("higher", "menu")
    player.ready()
    player.double_click(234, 147, 7)
    assert player.spots["resign"].holds(234, 147)


@pytest.mark.slow
@pytest.mark.parametrize("gap", [8, 30, 60])
def test_clicks_too_many_on_the_last_go_on_leave_the_ending_up(gap):
    player = Player("cribbage", 7, hurried())
    while player.match.turn is not None and player.await_turn():
        player.make(player.match.moves()[0])
        player.ready()
    place = player.find("go-on")
    while not player.table.over:
        player.click(*place)
        player.wait(30)
    for _ in range(1 if gap > 20 else 20):
        player.wait(gap - 30)
        player.frame(Button(*place, True), Button(*place, False))
        player.wait(min(gap, 30))
    assert "details" in player.spots
    player.wait(100)
    player.frame(Button(*place, True), Button(*place, False))
    assert "details" not in player.spots, "a click after a pause is meant"


@pytest.mark.slow
@pytest.mark.parametrize("deal", [1, 2, 3, 4])
def test_a_double_click_on_go_on_skips_no_hand(deal):
    def shows(line):
        player, texts = Player("cribbage", deal, hurried()), []
        while player.ready() is not None and "go-on" not in player.spots:
            player.make(player.match.moves()[0])
        while "go-on" in player.spots:
            player.do(line)
            player.ready()
            texts.append(player.text)
        return texts

    assert shows("double-click go-on 12") == shows("click go-on")


def test_the_right_button_drops_a_selection_in_brag():
    player = Player("brag", 1992)
    player.use("hint")
    player.ready()
    player.use(next(iter(player.spots)))
    player.do("right-click")
    assert (player.match.history, player.table.feedback.selected) == ([], None)


@pytest.mark.parametrize(
    ("game", "route"),
    [
        ("poker-patience", ["done"]),
        ("poker-patience", ["new", "resign"]),
        ("hi-lo", ["menu", "hi-lo", "resign"]),
    ],
)
def test_by_touch_whatever_ends_a_game_asks_first(game, route):
    player = Player(game, 1992, hurried())
    player.play(limit=1)
    for spot in [*route, "no", route[-1], "yes"]:
        assert not recent(player.store, game)
        player.until(lambda spot=spot: spot in player.spots)
        tap_at(player, *player.find(spot))
    assert recent(player.store, game)


@pytest.mark.parametrize("lines", [["key N", "key AGAIN"], ["hold R 5", "hold N 60"]])
def test_redos_keys_never_resign(lines):
    player = Player("calculation", 1)
    player.do("drag H 5", *lines)
    assert "resign" in player.spots and player.match.history == ["H5"]
