"""The tables' scenery, the celebration, and where notices lie."""

import pytest

from retro.games import TITLES
from retro.machines.events import Key
from retro.play import settings
from tests.calc.player import Player as CalcPlayer
from tools.player import Player


def test_the_games_share_five_scenes():
    def floor(game):
        player = Player(game, 1)
        player.app.draw()
        return player.app.machine.copper[8:12]

    assert len(set(map(floor, TITLES))) == 5


def winner(store=None):
    player = Player("find-the-lady", 3, store, profile="060")
    player.play()
    player.move(-9, -9)
    return player


def test_the_cards_celebrate_and_come_back_to_their_places():
    still = winner()
    still.do("key X")
    player = winner()
    player.wait(80)
    assert player.screenshot() != still.screenshot() and "new-deal" in player.spots
    player.wait(200)
    assert player.screenshot() == still.screenshot()


@pytest.mark.parametrize("key", ["SPACE", "RETURN", "ESCAPE"])
def test_a_key_that_skips_the_celebration_leaves_the_ending_up(key):
    player = winner()
    player.wait(80)
    player.frame(Key(key), Key(key, down=False))
    picture = player.screenshot()
    player.wait(40)
    assert player.screenshot() == picture and "You win!" in player.text


def test_without_flashing_a_win_is_still():
    store = Player().store
    settings.NO_FLASHING.set(store, True)
    player = winner(store)
    picture = player.screenshot()
    player.wait(80)
    assert player.screenshot() == picture


def test_whist_shows_its_rounds():
    player = Player("whist", 1992)
    player.play(limit=7)
    assert "Round 2 of 7 7 6 5 4 3 2 1" in player.text


@pytest.mark.parametrize(("make", "bar"), [(CalcPlayer, 16), (lambda: Player("hi-lo", 1), 14)])
def test_a_notice_leaves_the_title_bar_clear(make, bar):
    player = make()
    player.wait(60)
    before = player.screenshot()
    player.program.notify("Cannot save: the disk is full. Play goes on.")
    after, area = player.screenshot(), (0, 0, before.width, bar)
    assert after != before and after.crop(area) == before.crop(area)
