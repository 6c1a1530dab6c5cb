"""Mouse, touch and gamepad."""

import random

import pytest

from retro.machines.events import PAD_BUTTONS, Button, Key, Move
from retro.machines.program import Host
from tests.calc.player import WIN, Player
from tests.store.helpers import history_of, recorded


@pytest.mark.slow
def test_a_win_by_clicks_alone_from_the_title_to_the_exit():
    player = Player(None).tap("any-key any-key any-key deal 1 9 9 2 play")
    for source, target in WIN:
        player.tap(f"{source} {target}")
    assert player.figure("This game") == "300"
    player.wait(60)
    assert player.tap("exit any-key").program.finished


def test_a_win_by_dragging():
    player = Player()
    player.run(f"drag {source} {target}" for source, target in WIN)
    assert player.figure("This game") == "300"


@pytest.mark.slow
def test_a_win_by_gamepad_alone_from_the_title_to_the_exit():
    player = Player(None).keys("PAD_START PAD_A")
    player.keys("PAD_A DOWN RIGHT RIGHT RIGHT PAD_A PAD_A UP LEFT LEFT PAD_A PAD_START")
    for source, target in WIN:
        player.pick(source)
        while player.target != target:
            player.key("RIGHT" if (player.target or "0") < target else "LEFT")
        player.key("PAD_A")
    assert player.figure("This game") == "300"
    player.wait(60)
    assert player.keys("LEFT LEFT PAD_A PAD_A").program.finished


def test_a_gamepad_can_quit_and_replay():
    player = Player().keys("PAD_START DOWN DOWN DOWN PAD_A")
    assert player.sees("You quit")
    assert player.keys("LEFT PAD_A").sees("Replays 1")


def test_the_first_enter_only_shows_the_target():
    player = Player().keys("RETURN")
    assert (player.target, player.history) == ("1", [])
    assert player.keys("LEFT RETURN").history == ["H8"]
    assert player.keys("4").target is None


def test_a_click_moves_the_current_card_or_picks_a_waste_card_that_fits():
    assert Player().tap("5 4 5").history == ["H5", "H4", "H5"]
    player = Player().play(WIN[:40]).tap("5")
    assert (player.flashing, player.history) == ("5", WIN[:40])
    assert player.tap("H 5").history[-1] == "H5"


def test_enter_is_promised_only_for_a_pile_that_takes_the_card():
    player = Player().keys("RIGHT RIGHT")
    assert player.sees("Pile 2 cannot take it") and not player.sees("Enter plays")
    assert player.keys("RIGHT RIGHT RIGHT").sees("Enter plays it to pile 5")


def test_once_a_click_has_picked_a_waste_card_the_way_back_to_the_hand_is_shown():
    player = Player().tap("5 4 6 7 7 5 8 5 5 6 5")
    assert player.flashing == "5" and player.sees("or click the hand's card")
    assert player.tap("7").sees("click the hand first") and len(player.history) == 10
    assert player.tap("H 7").history[10:] == ["H7"]


def test_saved_games_leaves_out_the_game_on_the_table():
    player = Player(7).keys("5")
    assert "saved" not in player.keys("F10").spots
    player = Player(1992, player.store).keys("5 F10 G")
    assert player.sees("Deal 7 was left") and "other" not in player.spots
    assert player.keys("R").sees("Deal 7 ")


def test_a_screen_that_cannot_be_filled_has_no_such_option_and_f11_says_why():
    player = Player(host=Host("browser", can_fill_screen=False))
    assert player.keys("F11").sees("too small") and not player.program.fullscreen
    assert "fullscreen" not in player.keys("F10 O").spots


def test_the_key_bar_answers_to_clicks():
    player = Player().tap("5 down")
    assert player.flashing == "5"
    assert player.tap("help").sees("The rules")
    assert player.tap("bar-any-key mono quit bar-replay").sees("Replays 1")


@pytest.mark.parametrize("end", [(-40, 900), (330, 5), (400, 150)])
def test_a_card_dropped_off_the_piles_or_back_on_its_own_moves_nothing(end):
    player = Player().keys("5")
    player.drag(player.find("5"), end)
    assert player.history == ["H5"]
    assert player.rows == Player().keys("5").rows


def test_a_press_does_not_carry_over_to_another_screen():
    player = Player()
    player.run(["move 10 390", "press", "key Q", "release"])
    assert player.sees("Scoring")


def test_the_mouse_cursor_shows_only_after_the_mouse_moves_and_is_not_in_text_memory():
    player = Player()
    before, memory = player.screenshot().tobytes(), bytes(player.program.machine.memory)
    assert not player.look()["pointer"]
    player.move(300, 200)
    assert player.look()["pointer"] and player.screenshot().tobytes() != before
    assert player.program.machine.memory == memory
    assert not player.keys("DOWN").look()["pointer"]


@pytest.mark.parametrize("seed", [0, pytest.param(1, marks=pytest.mark.slow)])
@pytest.mark.slow
def test_a_monkey_breaks_nothing(seed):
    rng, player = random.Random(seed), Player(None)
    keys = [*"1234567855667788HQRUXS", "UP", "DOWN", "LEFT", "RIGHT", "RETURN", "ESCAPE"]
    keys += [*PAD_BUTTONS, *(f"F{number}" for number in range(1, 13))]
    for _ in range(700):
        x, y = rng.randrange(-20, 660), rng.randrange(-20, 420)
        name = rng.choice(keys)
        events = [Key(name), Key(name, False), Move(x, y), Button(x, y, True), Button(x, y, False)]
        player.frame(*rng.choices(events, k=rng.randrange(4)))
        if player.spots and rng.random() < 0.2:
            player.tap(rng.choice(list(player.spots)))
        assert [len(row) for row in player.rows] == [80] * 25
        assert len(player.program.screens) <= 4
        if player.program.finished:
            player = Player(None, player.store)
    for index, result in enumerate(history_of(player.store).games):
        assert recorded(player.store, index=index).scores == (result.details.score,)
