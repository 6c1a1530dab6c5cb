"""The opening, the display modes, and the boxes that were added."""

import itertools

import pytest

from retro.calc.page import length, lines_of, wrapped
from retro.store import Store
from tests.calc.player import DEAD_END, WIN, Player


def unfinished():
    return Player(None, Player().keys("5").store)


SCREENS = {
    "title": lambda: Player(None),
    "game": lambda: Player(None).keys("X"),
    "play": lambda: Player(None).keys("X X"),
    "help": lambda: Player().keys("H"),
    "resume": unfinished,
    "table": lambda: Player().keys("5 4 6 RIGHT"),
    "demo": lambda: Player().keys("F6").wait_for("Demo:"),
    "menu": lambda: Player().keys("F10"),
    "options": lambda: Player().keys("F10 O"),
    "deal": lambda: Player().keys("F9 7"),
    "statistics": lambda: Player().keys("Q F10 S"),
    "quit": lambda: Player().keys("5 4 Q"),
    "dead end": lambda: Player().keys("5 " * 48),
    "reviewing": lambda: Player().keys("Q F5"),
    "more": lambda: Player().keys("5 Q F6"),
    "review": lambda: Player().keys("Q F5").wait_for("Play on from here"),
    "school": lambda: Player().keys("F10 L"),
    "guide": lambda: Player().keys("5 F10 L G ESCAPE"),
    "pencil": lambda: Player().keys("5 F10 L M P"),
    "closing": lambda: Player().keys("Q Q"),
}


@pytest.mark.parametrize("name", SCREENS)
def test_f2_toggles_every_screen_and_mono_is_normal_bright_and_reverse(name):
    player = SCREENS[name]()
    screen, colour = player.program.screen, set(player.attributes())
    assert {attribute & 0x7F for attribute in colour} - {0x07, 0x0F, 0x70}
    player.keys("F2")
    assert {attribute & 0x7F for attribute in player.attributes()} <= {0x07, 0x0F, 0x70}
    assert player.program.screen is screen
    assert set(player.keys("F2").attributes()) == colour


@pytest.mark.parametrize("name", SCREENS)
def test_spots_are_on_screen_apart_and_large_enough_for_a_finger(name):
    spots = SCREENS[name]().program.painted().spots
    assert "mono" in spots
    for spot, (x, y, w, h) in spots.items():
        assert " " not in spot and w >= 48 and h >= 24
        assert x >= 0 and y >= 0 and x + w <= 640 and y + h <= 400
    for (one, a), (other, b) in itertools.combinations(spots.items(), 2):
        assert a.right <= b.x or b.right <= a.x or a.bottom <= b.y or b.bottom <= a.y, (one, other)


@pytest.mark.parametrize("name", SCREENS)
def test_a_notice_shows_on_any_screen(name):
    player = SCREENS[name]()
    player.program.notify("There is no deal [*x*] or 日.")
    assert player.sees("There is no deal [*x*] or ?.")


def test_notices_take_turns_and_go_by_time_or_a_tap():
    player = Player()
    for text in ("First news", "Second news"):
        player.program.notify(text)
    assert player.tap("notice").sees("Second news")
    player.wait(8 * 60)
    assert player.rows == Player().rows


def test_the_stores_notices_are_shown_and_play_goes_on(monkeypatch):
    def refuse(*arguments, **keywords):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("retro.store.backends.base.Memory.write", refuse)
    player = Player().keys("5 6")
    assert player.sees("Cannot save")
    assert player.history == ["H5", "H6"]


def test_it_opens_with_three_screens_and_in_colour_the_second_mentions_slash_b():
    player = Player(None)
    assert player.sees("Robert Gellman") and player.sees("independent re-creation")
    assert player.keys("X").sees("/B")
    assert player.keys("X").sees("Kings are needed last")
    assert player.keys("5").history == []
    assert not Player(None, mono=True).keys("X").sees("/B")


@pytest.mark.parametrize("name", ["title", "game", "play", "resume"])
def test_h_shows_the_rules_at_the_start(name):
    player = SCREENS[name]()
    before = player.rows
    assert player.keys("H").sees("The rules")
    assert player.keys("X").rows == before


@pytest.mark.parametrize("name", ["game", "play", "rules"])
def test_pages_fit_their_panel(name):
    lines = [line.rpartition("|")[2] for line in lines_of(f"pages/{name}")]
    assert max(map(length, lines)) <= 68


def test_wrapping_loses_nothing():
    assert wrapped("one two  three", 7) == ["one two", "three"]
    assert wrapped("in /a/long/path", 5) == ["in /a", "/long", "/path"]


def test_slash_b_is_for_one_run_and_f2_is_remembered():
    store = Store.in_memory()
    assert Player(store=store, mono=True).sees("F2 Colour")
    assert Player(store=store).keys("F2").sees("F2 Colour")
    assert Player(store=store).sees("F2 Colour")


def test_f3_goes_round_the_monitors_and_is_remembered():
    def normal(player):
        player.program.draw()
        return player.program.display.palette[7]

    player = Player(mono=True)
    assert normal(player) == 0xAAAAAA
    assert [normal(player.keys("F3")) for _ in range(4)] == [0x08C62D, 0xEF7900, 0xAAAAAA, 0x08C62D]
    assert normal(Player(store=player.store, mono=True)) == 0x08C62D
    assert normal(Player(store=player.store)) == 0xAAAAAA


def test_an_unknown_monitor_in_the_settings_is_white():
    store = Store.in_memory()
    store.settings.set("calc.monitor", "purple")
    assert Player(store=store).keys("F10 O").sees("White")


@pytest.mark.parametrize("switch", ["mute", "no-flashing", "winnable-only", "fullscreen"])
def test_options_are_stored_under_the_names_that_card_pro_uses(switch):
    assert Player().tap(f"menu options {switch}").store.settings.get(switch, False)


def test_f11_asks_for_the_full_screen():
    assert not Player().program.fullscreen
    assert Player().keys("F11").program.fullscreen


def test_a_typed_deal_starts_and_the_unfinished_game_is_kept():
    player = Player().keys("5 F9 4 KP_2 9 BACKSPACE")
    assert player.program.painted().cursor
    assert player.keys("RETURN").rows == Player(42).rows
    assert Player(None, player.store).sees("Deal 1992")


@pytest.mark.parametrize("keys", ["RETURN", "0 RETURN", "9 " * 10])
def test_a_bad_deal_number_is_refused_with_the_limits(keys):
    player = Player().keys(f"5 F9 {keys}")
    assert player.sees("A deal is a number from 1 to 999,999,999") and player.heard
    assert player.keys("ESCAPE").history == ["H5"]


def test_leaving_the_offer_to_resume_leads_to_the_title_and_keeps_the_game():
    player = unfinished().keys("ESCAPE")
    assert player.sees("Press any key")
    assert Player(None, player.store).keys("RETURN").history == ["H5"]


def test_statistics_tell_assisted_games_apart_and_outlast_the_run():
    first = Player().finish(WIN).keys("R").finish(DEAD_END).keys("R 5 4 6 F7 Q")
    player = Player(7, first.store).keys("F10 S")
    expected = {
        "Played": "2 1",
        "Won": "1 0",
        "Best streak": "1 0",
        "Average": "150 5",
    }
    for label, figures in expected.items():
        assert player.read(rf"{label} +(\S+ +\S+)").split() == figures.split()
    assert player.sees(first.store.files_of("calc").place)


def test_the_icon_is_16_dots_square_in_cga_colours():
    icon, colours = Player().program.icon()
    assert (icon.width, icon.height, len(icon.pixels), len(colours)) == (16, 16, 256, 16)
