"""The short ways to play, and the helps for a finger."""

import pytest

from retro.match import Match
from retro.play import settings
from tests.calc.player import WIN, Player as CalcPlayer
from tests.cardpro.keyboard_players import PadPlayer
from tests.cardpro.test_tables import hurried
from tests.store.helpers import play, tally
from tests.touch import tap_at
from tools.player import Player

HAND_EMPTY = 1 + max(index for index, move in enumerate(WIN) if move[0] == "H")
WAYS = {
    "right click": lambda player, pile: player.click(*player.find(pile), right=True),
    "double click": lambda player, pile: player.double_click(*player.find(pile)),
    "double tap": lambda player, pile: player.double_click(*player.find(pile), touch=True),
}


def first_with(takers):
    """The moves of the winning line before a card that so many foundations take, and its pile."""
    match = Match("calculation", 1992)
    for move in WIN:
        if len(match.view().takers(move[0])) == takers:
            return match.history, move
        match.play(move)
    raise AssertionError


def at_table(moves, fanned=False, kind=Player):
    store = hurried()
    settings.FANNED.set(store, fanned)
    player = kind("calculation", 1, store)
    player.app.router.resume(play(store, moves, category="calculation"))
    player.wait(40)
    return player


@pytest.mark.parametrize("takers", [0, 1, 2])
@pytest.mark.parametrize("way", WAYS)
def test_a_card_goes_home_only_if_just_one_foundation_takes_it(way, takers):
    before, move = first_with(takers)
    player = at_table(before, fanned=way == "double tap")
    WAYS[way](player, move[0])
    assert player.match.history == before + [move] * (takers == 1)
    assert ("you choose" in player.text) == (takers == 2)


@pytest.mark.parametrize("takers", [0, 1, 2])
def test_calcs_right_click_does_the_same(takers):
    before, move = first_with(takers)
    player = CalcPlayer().play(before)
    WAYS["right click"](player, move[0])
    assert player.history == before + [move] * (takers == 1)


def test_a_double_click_that_discards_a_card_does_not_then_send_it_home():
    before, _ = first_with(1)
    player = at_table(before)
    player.use("H")
    player.do("double-click 5")
    assert player.match.history == [*before, "H5"]


def test_finish_is_offered_only_for_a_certain_win_and_is_no_assistance():
    assert "finish" not in at_table(WIN[: HAND_EMPTY - 1]).spots
    lost = at_table([*WIN[:10], *["H5"] * 37, "H6"])
    assert lost.match.moves() and "finish" not in lost.spots
    player = at_table(WIN[:HAND_EMPTY])
    player.use("finish")
    player.ready()
    assert tally(player.store, "calculation").won == 1


def test_a_won_position_that_is_resigned_cannot_be_finished():
    player = at_table(WIN[:HAND_EMPTY])
    player.use("new", "resign")
    player.wait(100)
    assert player.table.over and "finish" not in player.spots


@pytest.mark.slow
def test_calc_finishes_whatever_is_typed_meanwhile():
    player = CalcPlayer().play(WIN[: HAND_EMPTY - 1]).keys("F")
    assert "finish" not in player.spots
    player.play(WIN[HAND_EMPTY - 1 : HAND_EMPTY]).wait(20)
    player.keys("F Q U 1").wait_for("You win")
    assert tally(player.store, "calc").won == 1


@pytest.mark.slow
def test_a_gamepad_sends_a_card_home_and_finishes():
    before, move = first_with(1)
    player = at_table(before, kind=PadPlayer)
    player.steer_to(move[0])
    player.key("PAD_X")
    assert player.match.history == [*before, move]
    player = at_table(WIN[:HAND_EMPTY], kind=PadPlayer)
    player.use("finish")
    player.ready()
    assert player.match.winner == 0
    calc = CalcPlayer().play(WIN[:HAND_EMPTY])
    calc.wait(20)
    calc.keys("PAD_B").wait_for("You win")
    assert tally(calc.store, "calc").won == 1


def test_the_piles_are_fanned_from_the_tables_settings_and_a_game_is_won_so():
    def seen():
        return sum(card is not None for card, _ in player.table.stage.cards())

    player = at_table(WIN[:20])
    hidden = seen()
    player.use("settings", "piles", "done")
    assert seen() > hidden + 8
    player.play(WIN[20:])
    assert player.match.winner == 0


def test_settings_stop_a_clock():
    player = Player("twenty-ones", 1)
    player.use("1", "settings")
    ticks = player.match.ticks
    player.wait(100)
    assert player.match.ticks == ticks


def test_whist_shows_the_last_trick_once_there_is_one():
    player = Player("whist", 5, hurried())
    player.ready()
    assert "last-trick" not in player.spots
    player.play(limit=1)
    player.use("last-trick")
    assert "King leads You play You take it." in player.text


def test_sevens_marks_the_cards_that_fit():
    player = Player("sevens", 2, hurried())
    player.await_turn()
    picture = player.screenshot()
    under = {
        n: picture.getpixel((r.centre[0], r.y - 2)) for n, r in player.spots.items() if r.h == 44
    }
    assert {name for name in under if under[name] == (255, 204, 34)} == set(player.match.moves())


def test_a_finger_may_just_miss_a_button_and_a_mouse_may_not():
    player = Player("calculation", 7)
    x, y = player.find("hint")[0], player.spots["hint"].y - 3
    player.click(x, y)
    assert not player.table.session.assisted
    tap_at(player, x, y)
    assert player.table.session.assisted


def tap_button(player, label):
    """As the page does for a button beside the picture."""
    buttons = {button.label: button.name for button in player.app.small_buttons()}
    assert len(buttons) <= 14, "a phone has room for no more"
    tap_at(player, *player.find(buttons[label]))
    player.wait(40)


def test_a_phones_buttons_step_through_the_choices_before_a_game():
    player = Player("cribbage")
    player.use("no", "club")
    player.wait(40)
    for label in ("Options", "Counting: Your own", "Skunk: 2 games", "Match: 1 game", "Play"):
        tap_button(player, label)
    assert player.match.options["counting"] == "muggins"
    assert str(player.table.session.standing) == "0-0 to 2"
    player = Player("twenty-ones")
    player.use("no")
    player.wait(40)
    for label in ("Hard", "More passes", "Play"):
        tap_button(player, label)
    assert player.match.options == {"seconds": 90, "passes": 4, "timing": "timed"}


def test_a_phones_buttons_change_the_settings():
    player = Player("calculation", 7)
    player.use("settings")
    player.wait(40)
    for label in ("Piles: Hidden", "Speed: 030", "Speed: 040", "Done"):
        tap_button(player, label)
    assert settings.FANNED.get(player.store) and player.app.pace.profile.key == "060"


def test_a_script_that_does_not_wait_long_enough_for_a_hint_still_works():
    player = Player("monte-carlo", 1992)
    player.ready()
    first, second = player.match.moves()[0].split("-")
    player.do("click hint", f"click {first}", f"click {second}")
    assert len(player.match.history) == 1
