"""A page's words follow the program, although they are built only after a sign of change."""

import json

import pytest

from retro.calc.program import Calc
from retro.games import TITLES
from retro.hosts.narrator import UNAVAILABLE, WAIT, Narrator
from retro.hosts.script import Driver
from retro.play import settings
from retro.store import Store
from tools.player import Player


class Page:
    """Stands in for the browser, and steps a driver's program as a tab does."""

    def __init__(self, driver):
        self.program, self.presses, self.news = driver.program, [], []
        narrator, step = Narrator(self.program, self), self.program.step

        def step_and_tell(events):
            events = events + narrator.presses()
            step(events)
            narrator.step(events, None)
            self.program.draw()

        self.program.step = step_and_tell

    def takePress(self):
        return self.presses.pop(0) if self.presses else ""

    def showReading(self, text):
        self.reading = json.loads(text)[2]

    def announce(self, text):
        self.news += json.loads(text)

    def is_current(self):
        return self.reading == json.loads(json.dumps(self.program.reading()))


@pytest.mark.slow
@pytest.mark.parametrize("game", TITLES)
def test_the_words_are_current_at_every_turn(game):
    player = Player(game, 7)
    page = Page(player)
    for _ in range(12):
        goes_on = player.await_turn()
        player.wait(10)
        if not page.is_current():  # A clock may just have ticked.
            player.wait(6)
        assert page.is_current()
        if not goes_on:
            break
        player.play(limit=1)


def test_a_table_at_rest_is_not_read_again(monkeypatch):
    driver = Driver(Calc(Store.in_memory(), 7))
    page = Page(driver)
    driver.key("5")
    driver.wait(10)
    assert page.is_current()
    monkeypatch.setattr(page.program, "reading", lambda: pytest.fail("it was read again"))
    driver.move(100, 100)
    driver.wait(30)


def test_quick_presses_all_count_and_one_that_cannot_is_answered():
    driver = Driver(Calc(Store.in_memory(), 7))
    page = Page(driver)
    page.presses += ["5", "undo", "5", "6", "no-such-spot"]
    driver.wait(12)
    assert page.program.session.match.history == ["H5", "H6"]
    assert page.news.count(UNAVAILABLE) == 1


def test_a_press_on_a_locked_table_is_answered_and_stops_a_demo():
    player = Player("calculation", 7)
    page = Page(player)
    player.ready()
    player.use("demo")
    player.use("yes")
    player.wait(10)
    assert not player.spots
    page.presses.append("5")
    player.wait(6)
    assert page.news.count(WAIT) == 1
    player.ready()
    assert "5" in player.spots


def test_a_wish_for_less_motion_is_only_a_default():
    store = Store.in_memory()
    settings.prefer_no_flashing(store)
    calc = Calc(store, 7)
    assert not calc.flashing
    assert "flashing" not in calc.bookmark() and not store.settings.stored()
    calc.run_command("no-flashing")
    settings.prefer_no_flashing(store)
    assert calc.flashing
