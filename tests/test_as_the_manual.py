"""One setting in each program hides what its manual lacks."""

import re

import pytest

from retro.cardpro.ui import texts
from retro.games import TITLES
from retro.play import settings
from tests.calc.player import DEAD_END, Player as CalcPlayer
from tests.cardpro.test_tables import hurried
from tools.player import Player

ADDITIONS = {
    "hint",
    "demo",
    "undo",
    "redo",
    "deal",
    "same-deal",
    "review",
    "details",
    "discards",
    "last-trick",
    "finish",
    "learn",
    "mark",
    "daily",
    "share",
}


def test_calc_hides_its_additions_keeps_saving_and_leaves_a_way_back():
    player = CalcPlayer().tap("menu options as-manual back").keys("5 U F5 F6 F9")
    player.wait(100)
    assert set(player.spots) == {*"H12345678", "help", "quit", "down", "menu"}
    assert not (player.sees("1992") or player.sees("Assisted") or player.keys("H").sees("Hint"))
    player = CalcPlayer(None, player.store)
    assert not player.sees("Deal 1992") and player.keys("R").history == ["H5"]
    assert not ADDITIONS & set(player.finish(DEAD_END[1:]).spots)
    assert "undo" in player.tap("menu options as-manual back").spots


@pytest.mark.parametrize("game", TITLES)
def test_card_pro_hides_its_additions_in_play_in_help_and_at_the_end(game):
    store = hurried()
    settings.AS_MANUAL.set(store, True)
    player = Player(game, 1992, store)
    player.await_turn()
    player.do("key I", "key D", "key G", "key U")
    assert not ADDITIONS & set(player.spots) and "1992" not in player.text
    assert (player.app.screen, player.table.session.assisted) == (player.screen, False)
    player.use("help")
    while "next" in player.spots:
        assert "hint" not in player.text.lower()
        player.use("next")
    player.use("close")
    player.table.play("resign")
    player.ready()
    assert not ADDITIONS & set(player.spots)
    player.use("menu", "settings", "as-manual")
    assert not settings.AS_MANUAL.get(store)


def test_calc_sets_aside_its_statistics_and_winnable_deals():
    player = CalcPlayer().tap("menu options winnable-only as-manual")
    assert "winnable-only" not in player.spots
    assert "statistics" not in player.tap("back menu").spots
    assert player.program.games.search_for_deal("calc") is None
    assert player.program.games.search_for_deal("calculation") is not None


def at_the_club():
    """In a game against the Jack with standard pegging, when the setting is turned on."""
    player = Player("cribbage", store=hurried())
    player.use("options", "standard", "jack", "play", "deal", "8", "play")
    player.play(limit=1)
    player.use("settings", "as-manual", "done")
    return player


@pytest.mark.parametrize(
    "route",
    [["new", "keep-it"], ["new", "resign", "new-deal"], ["menu", "cribbage", "new-game", "no"]],
)
def test_every_new_deal_is_the_manuals(route):
    player = at_the_club()
    player.use(*route)
    assert (player.match.options["pegging"], player.table.names[1]) == ("cardpro", "King")


def test_a_numbered_deal_is_the_manuals_and_a_resumed_game_says_that_it_is_not():
    store = at_the_club().store
    assert Player("cribbage", 9, store).match.options["pegging"] == "cardpro"
    player = Player("cribbage", store=store)
    assert "keeps its own options" in player.text
    player.use("resume")
    assert (player.match.options["pegging"], player.table.names[1]) == ("standard", "Jack")
    settings.AS_MANUAL.set(store, False)
    assert Player("cribbage", 9, store).match.options["pegging"] == "standard"


def test_the_menu_and_the_settings_lose_their_additions_and_no_button_moves():
    player = Player(store=hurried())
    player.use("start", "settings")
    player.ready()
    before = player.spots
    player.use("as-manual")
    assert before.keys() - player.spots.keys() == {"opponents", "deals", "piles"}
    assert player.spots.items() <= before.items()
    player.use("done")
    player.ready()
    assert set(player.spots) - set(TITLES) == {"backs", "paint", "settings", "exit", "help"}


def test_a_daily_deal_ends_as_any_other_once_the_setting_is_on():
    player = Player("hi-lo", store=hurried(), daily=True)
    player.use("higher", "settings", "as-manual", "done", "new", "resign")
    player.ready()
    assert not ADDITIONS & set(player.spots) and "daily" not in player.text.lower()


@pytest.mark.parametrize("game", TITLES)
def test_no_help_tells_of_an_addition(game):
    words = " ".join(texts.paragraphs(game, "help", as_manual=True)).lower()
    assert not re.findall(r"\b(?:hint|review|undo|demo|daily|standard|skunk|muggins)", words)


def test_the_instructions_leave_out_the_additions_too():
    store = hurried()
    settings.AS_MANUAL.set(store, True)
    player = Player("calculation", store=store)
    player.use("yes")
    pages = [player.text]
    while "next" in player.spots:
        player.use("next")
        pages.append(player.text)
    assert "top card" in " ".join(pages) and "Settings" not in " ".join(pages)
