"""What stands between the menu and the table."""

import pytest

from retro.match import Match
from retro.play import settings
from retro.store import Store
from retro.store.backends.files import Files
from tests.cardpro.keyboard_players import PadPlayer
from tests.cardpro.test_tables import hurried
from tests.store.helpers import begin
from tools.player import Player

OPPONENTS = {"jack", "queen", "king"}
SMALL_SCREEN = OPPONENTS | {"back", "options", "play"}


def after_games(count, game, store=None):
    store = store or hurried()
    for deal in range(1, count + 1):
        session = begin(store, game, Match(game, deal))
        session.begin()
        session.play("resign")
    return store


def offered(player):
    player.ready()
    return set(player.spots)


def test_cribbage_offers_a_style_and_an_opponent_and_keeps_the_rest_behind_options():
    player = PadPlayer("cribbage", store=hurried())
    player.use("no")
    assert offered(player) == SMALL_SCREEN | {"cardpro", "club"}
    player.use("club", "queen", "options", "muggins", "first-to-2", "play")
    assert player.match.options == {"pegging": "standard", "counting": "muggins", "dealer": "cut"}
    assert (player.table.names[1], player.table.session.standing.length) == ("Queen", 2)


def test_options_are_remembered_until_a_style_replaces_them():
    player = Player("cribbage", store=hurried())
    player.use("no", "club", "options", "muggins", "back")
    assert "your own options" in player.text
    later = Player("cribbage", store=Store(player.store.backend))
    later.use("no", "play")
    assert later.match.options["counting"] == "muggins"
    later.use("menu", "cribbage", "no", "cardpro", "play")
    assert later.match.options == Match("cribbage", 1).options


def test_a_double_click_on_options_starts_no_game_and_does_not_go_back():
    player = Player("cribbage")
    player.use("no")
    player.do("double-click options")
    assert "muggins" in offered(player)


def test_the_instructions_are_offered_until_three_games_are_finished_and_stay_in_help():
    assert "yes" in offered(Player("calculation", store=after_games(2, "calculation")))
    store = after_games(3, "calculation")
    assert "yes" in offered(Player("monte-carlo", store=store))
    player = Player("calculation", store=store)
    player.use("help")
    assert player.match.game == "calculation" and "foundations" in player.text
    settings.AS_MANUAL.set(store, True)
    assert "yes" in offered(Player("calculation", store=store))


@pytest.mark.parametrize("game", ["whist", "brag", "sevens"])
def test_the_opponent_and_the_options_stay_within_reach_without_the_question(game):
    player = Player(game, store=after_games(3, game))
    assert offered(player) == SMALL_SCREEN
    player.use("options", "jack", "first-to-3", "play")
    notes = player.table.session.notes
    assert (notes.opponent, notes.series.length) == ("gentle", 3)


def test_choosing_a_game_reads_no_log(tmp_path, monkeypatch):
    after_games(3, "whist", Store(Files(tmp_path)))
    logs = []
    monkeypatch.setattr(Files, "read_log", lambda _, key: logs.append(key))
    player = Player("whist", store=Store(Files(tmp_path)))
    assert set(player.spots) == SMALL_SCREEN and not logs
