import pytest

from retro.machines.program import Host
from tests.calc.player import DEAD_END, WIN, Player
from tests.store.helpers import history_of


def test_q_shows_the_score_the_average_and_its_percentage():
    player = Player().play(WIN[:34]).keys("Q")
    assert [player.figure(name) for name in ("This game", "Average", "Percentage")] == [
        "30",
        "30",
        "10%",
    ]
    player.keys("R 5 4 Q")
    assert [player.figure(name) for name in ("This game", "Average", "Percentage")] == [
        "5",
        "17.5",
        "5.8%",
    ]


def test_the_box_adds_one_figure_and_the_rest_is_behind_more():
    player = Player().keys("5 4 Q R 5 Q")
    assert not any(map(player.sees, ("Moves", "Best", "streak", "hints")))
    assert "undo" not in player.spots
    assert player.tap("more").figure("Moves") == "1" and player.sees("hints")
    assert player.keys("ESCAPE").sees("Scoring")
    player.keys("F10 O").tap("as-manual back")
    assert "more" not in player.spots and player.keys("F6").sees("Scoring")


def test_r_replays_the_same_cards_and_a_new_deal_restarts_the_counter():
    player = Player()
    start = player.rows[1:]
    for replays in "12":
        player.play(WIN[:10]).keys("Q R")
        assert player.rows[1:] == start
        assert player.read(r"Replays (\d+)") == replays
    assert player.keys("Q").figure("Replays") == "2"
    assert player.keys("X").read(r"Replays (\d+)") == "0"
    assert not player.sees("Deal 1992 ")


@pytest.mark.parametrize("key", ["SPACE", "RETURN", "ESCAPE", "5", "H", "U", "UP", "PAD_A"])
def test_any_other_key_deals_anew_and_makes_no_move(key):
    player = Player().keys(f"Q {key}")
    assert "H" in player.spots
    assert player.history == []


@pytest.mark.parametrize("key", ["LSHIFT", "RALT", "NUMLOCKCLEAR", "F1", "F2", "F4", "F7", "F12"])
def test_shift_and_function_keys_keep_the_box_up(key):
    assert Player().keys(f"5 Q {key}").sees("Scoring")


def test_a_held_q_does_not_exit():
    player = Player()
    player.hold("Q", 100)
    assert player.sees("Scoring")


@pytest.mark.parametrize(("moves", "news"), [(WIN, "You win"), (DEAD_END, "Dead end")])
def test_the_end_is_announced_and_keys_typed_ahead_do_not_dismiss_it(moves, news):
    player = Player().play(moves)
    assert player.spots == {}
    for key in ("5", "Q", "R", "SPACE"):
        player.wait(20)
        assert player.keys(key).sees(news)
    player.wait(60)
    assert player.keys("R").history == []


def test_someone_who_never_stops_typing_still_gets_out():
    player = Player().play(DEAD_END).keys("R " * 160)
    assert player.sees("Replays 1")


def test_a_key_held_to_the_dead_end_never_dismisses_the_box():
    player = Player().keys("5 " * 47)
    player.hold("5", 900)
    assert player.sees("Dead end")


def test_each_attempt_counts_once():
    player = Player().finish(WIN).keys("F7").finish(WIN[-1:])
    assert player.sees("Average of 1 game ")
    player.keys("R").finish(WIN)
    assert player.sees("Average of 2 games")
    assert player.figure("Average") == "300"
    assert history_of(player.store, "calc").played() == 2


def test_q_resigns_for_good_and_closing_the_window_keeps_the_game():
    player = Player().keys("5 4 6")
    player.program.close()
    again = Player(None, player.store).tap("resume")
    assert again.rows == player.rows
    assert again.keys("F7").history == ["H5", "H4"]
    again.keys("Q F7")
    assert again.history[-1] == "resign"
    assert "resume" not in Player(None, player.store).spots


def test_q_in_the_box_leads_to_the_closing_screen_and_any_key_ends_the_program():
    player = Player().keys("Q Q LSHIFT F2")
    assert player.sees("Robert Gellman") and player.sees("independent re-creation")
    assert not player.program.finished
    assert player.keys("X").program.finished


def test_in_a_browser_the_closing_screen_offers_a_restart():
    player = Player(host=Host("browser")).keys("5 4 Q Q")
    assert player.sees("Restart")
    assert player.tap("restart").sees("Press any key")
    assert not player.program.finished
    assert player.keys("X X X Q").sees("Average of 1 game ")
