"""A notice goes away as soon as it is no longer true."""

from retro.play import settings
from retro.store import Store
from tests.calc.player import Player as CalcPlayer
from tests.cardpro.paint.painter import in_the_paint_program, stroke
from tests.cardpro.paint.test_keeping import Disk
from tests.cardpro.test_tables import hurried
from tools.player import Player


def test_paint_does_not_say_saved_beside_cannot_save():
    disk = Disk()
    player = in_the_paint_program(Store(disk))
    disk.full = True
    stroke(player, (5, 5))
    player.use("save")
    assert "could not be stored" in player.text and "Saved" not in player.text
    disk.full = False
    player.use("save")
    assert "Saved" in player.text and "the disk is full" not in player.text


def test_paint_stops_asking_for_a_painting_at_the_first_stroke():
    player = in_the_paint_program(hurried())
    player.use("save")
    assert "Paint something first" in player.text
    stroke(player, (5, 5))
    assert "Paint something first" not in player.text


def test_cannot_save_follows_the_disk_in_calc():
    disk = Disk()
    player = CalcPlayer(store=Store(disk))
    for disk.full in (True, True, False, True, False):
        assert player.keys("5").sees("Cannot save") == disk.full


def test_a_bad_setting_is_not_mentioned_once_it_has_been_set():
    store = hurried()
    store.settings.update({settings.VOLUME: "loud", settings.SPEED.name: "lost"})
    player = Player("hi-lo", 1, store)
    assert "Using the 030" in player.text
    player.use("settings", "040")
    assert "Using the 030" not in player.text and "volume must be" in player.text
    player.use("volume")
    assert "volume must be" not in player.text


def test_a_notice_about_a_game_does_not_follow_the_player_to_another():
    first = Player("hi-lo", store=hurried(), daily=True)
    first.use("higher", "new", "resign", "daily")
    player = Player("hi-lo", store=first.store, daily=True)
    player.wait(5)
    assert "first attempt" in player.text
    player.use("new")
    assert "first attempt" not in player.text
