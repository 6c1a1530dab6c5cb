"""One setting in each program hides what its manual lacks."""

import pytest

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
    "their-cards",
    "discards",
    "last-trick",
    "finish",
    "daily",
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
