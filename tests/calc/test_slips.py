"""In CALC no slip costs a game, nothing is lost, and every result is true."""

import pytest

from retro.machines.events import Key
from tests.calc.player import DEAD_END, WIN, Player
from tests.store.helpers import history_of, unfinished
from tests.touch import tap_at


def played(player):
    return history_of(player.store, "calc").played()


@pytest.mark.parametrize(("line", "moves"), [("double-click 5 9", 1), ("double-click 5 40", 2)])
def test_a_double_click_plays_one_card(line, moves):
    player = Player(7)
    player.run_line(line)
    assert len(player.history) == moves


def test_a_scripts_clicks_and_keys_all_count_however_fast():
    assert len(Player(7).tap("5 5 5").keys("6 6 6").history) == 6


def test_a_held_digit_plays_one_card():
    player = Player(7)
    player.run_line("hold 7 90")
    assert player.history == ["H7"]


def test_quick_clicks_are_meant_on_the_keypad_and_on_undo():
    player = Player().keys("5 5 5")
    player.run(["double-click undo", "key F9", "double-click 7", "click play"])
    assert player.sees("Deal 77")
    assert unfinished(player.store, "calc").match.history == ["H5"]


def test_a_double_tap_on_quit_resume_or_deal_is_one_action():
    player = Player().keys("5")
    player.double_click(*player.find("quit"), 10, touch=True)
    assert player.sees("Give up this game") and player.history == ["H5"]
    player = Player(None, player.store)
    player.double_click(*player.find("resume"), 10, touch=True)
    assert player.history == ["H5"]
    player.double_click(*player.find("deal"), 10, touch=True)
    assert player.sees("Deal number") and player.sees("F2 Mono")


@pytest.mark.parametrize("route", [["quit"], ["menu", "quit"]])
def test_by_touch_quit_asks_first(route):
    player = Player().keys("5")
    for answer, ended in (("back", 0), ("yes", 1)):
        for spot in (*route, answer):
            tap_at(player, *player.find(spot))
        assert played(player) == ended


def test_a_finger_leaves_no_pointer():
    player = Player()
    tap_at(player, *player.find("5"))
    assert not player.look()["pointer"]


def test_a_key_that_bounces_does_not_leave_the_scoring_box():
    player = Player().keys("5")
    for _ in range(2):
        player.frame(Key("Q"), Key("Q", down=False))
        player.wait(6)
    assert player.sees("Scoring")


@pytest.mark.parametrize("key", ["U", "BACKSPACE", "F7", "UNDO"])
@pytest.mark.parametrize("pause", [0, 60])
def test_every_undo_key_works_at_a_dead_end(key, pause):
    player = Player().play(DEAD_END)
    player.wait(pause)
    assert player.keys(key).history == DEAD_END[:-1]


def test_typing_an_unfinished_deal_offers_it():
    player = Player().keys("5 F9 7 RETURN 6 F9 1 9 9 2 RETURN")
    assert player.sees("Deal 1992 was left unfinished")
    assert player.keys("R").history == ["H5"]
    assert player.keys("F9 7 RETURN N").history == []


def test_every_unfinished_game_can_be_reached_at_the_start_and_from_the_menu():
    player = Player(1).keys("5")
    for deal in range(2, 24):
        Player(deal, player.store).keys("5")
    for player in (Player(None, player.store), Player(99, player.store).tap("menu saved")):  # noqa: B020
        offered = [player.tap("other").read(r"Deal (\d+) was left") for _ in range(23)]
        assert sorted(map(int, offered)) == list(range(1, 24))


def test_the_replay_counter_outlasts_closing():
    player = Player().keys("Q R 5")
    assert Player(None, player.store).keys("R").sees("Replays 1")


def test_a_hint_before_the_first_move_marks_the_deal_across_a_restart():
    player = Player(7).keys("F5")
    assert Player(7, player.store).sees("Assisted")
    assert not Player(8, player.store).sees("Assisted")


def test_new_game_in_the_offer_to_resume_deals():
    player = Player(None, Player().keys("5").store).keys("N")
    assert player.history == [] and player.sees("in the hand")


def test_a_game_without_a_move_is_not_in_the_statistics():
    player = Player().keys("Q")
    assert player.sees("you made no move") and played(player) == 0


def test_a_quit_game_says_so_in_the_statistics():
    assert Player().keys("5 Q F10 S").read(r"-\d\d +0  (\w+)") == "quit"


def test_a_copy_is_told_that_another_had_ended_its_game():
    a = Player().play(WIN[:3])
    Player(None, a.store).keys("R Q")
    assert a.keys("5").sees("ended in another window") and a.sees("You quit this game")
    assert played(a) == 1
