"""A window or tab never shows an outdated game as if it were current."""

import json

import pytest

from retro.commands.export import start
from retro.hosts.script import Driver
from retro.machines.program import Host
from retro.play import game_options, settings
from retro.store import Store
from retro.store.backends.base import Memory
from retro.store.tally import MATCHES
from tests.calc.player import WIN
from tests.store.helpers import played, tally, unfinished


class Tab(Driver):
    def __init__(self, storage, make, link="", bookmark=None):
        self._opening = storage, make, link
        self.store = Store(storage)
        super().__init__(make(self.store, link, bookmark, Host("browser", False, None)))

    def reloaded(self):
        self.program.close()
        return Tab(*self._opening, self.program.bookmark())

    @property
    def history(self):
        return self.program.session.match.history

    @property
    def text(self):
        return " ".join(self.look()["text"])

    def settle(self):
        self.wait(30)
        while self.program.spots().keys() <= {"menu"}:  # Menu alone works during a shuffle.
            self.frame()
        return self

    def use(self, *spots):
        for spot in spots:
            self.settle().click(*self.find(spot))
        return self.settle()

    def keys(self, names):
        self.run(f"key {name}" for name in names.split())
        return self


@pytest.fixture
def storage():
    Store(memory := Memory()).settings.set("cardpro.quick", True)
    return memory


@pytest.fixture
def calc(storage):
    return lambda link="": Tab(storage, start.calc, link)


@pytest.fixture
def cardpro(storage):
    return lambda link="": Tab(storage, start.cardpro, link)


@pytest.mark.parametrize("comes_back", [Tab.reloaded, Tab.settle, lambda tab: tab.keys("7")])
def test_an_older_tab_catches_up_and_a_press_meant_for_the_old_table_is_dropped(calc, comes_back):
    older = calc("?daily").keys("5 5 5")
    calc().keys("R 6 6 6 6 6")
    older = comes_back(older)
    assert older.history == ["H5"] * 3 + ["H6"] * 5 and "another window" in older.text
    assert len(older.keys("8").history) == 9
    assert older.program.games.count_unfinished("calc") == 1


@pytest.mark.parametrize(("moves", "told"), [("", "played this daily"), ("5", "another window")])
def test_a_tab_is_told_that_its_daily_was_finished_in_another(calc, moves, told):
    a = calc("?daily").keys(moves)
    calc("?daily").keys("6 Q")
    assert told in a.reloaded().text and played(a.store) == 1


def test_an_untouched_daily_joins_the_attempt_that_another_tab_began(calc):
    a = calc("?daily")
    calc("?daily").keys("6 7")
    assert a.settle().history == ["H6", "H7"] and not a.program.session.assisted


def test_known_cards_cannot_be_guessed_again_in_an_older_tab(cardpro):
    older = cardpro("?game=hi-lo&deal=7").use("higher")
    cardpro().use("resume", "lower", "lower", "lower")
    assert older.reloaded().use("higher").history == ["higher", *["lower"] * 3, "higher"]
    assert older.program.games.count_unfinished("hi-lo") == 1


def test_a_tab_that_looks_on_neither_moves_for_the_computer_nor_disturbs_the_clock(cardpro):
    a = cardpro("?game=twenty-ones&deal=7").use("1")
    b = cardpro().use("resume")
    for _ in range(300):
        a.frame(), b.frame()
    assert "another window" not in a.text + b.text
    a = cardpro("?game=brag&deal=5").settle()
    a.program.session.keep()
    b = cardpro().use("resume")
    a.click(*a.find("done"))
    b.wait(200)
    assert b.history == [] and "another window" in b.text
    assert len(a.history) == 1 and "another window" not in a.text


def test_a_setting_from_another_tab_outlasts_a_reload_unless_the_link_names_it(calc):
    a = calc("?deal=7&monitor=flat")
    calc().keys("F4 F12")
    a = a.reloaded().reloaded()
    assert (settings.MUTE.get(a.store), a.program.monitor) == (True, "flat")


def match_in_two_tabs(cardpro, storage, game, deal):
    game_options.remember(Store(storage), game, {"match": 2})
    a = cardpro(f"?game={game}&deal={deal}").settle()
    a.program.session.keep()
    return a, cardpro().use("resume")


def resign(tab):
    tab.program.screen.table.play("resign")
    return tab.settle()


def test_an_ending_that_was_not_counted_does_not_take_over_the_match(cardpro, storage):
    a, b = match_in_two_tabs(cardpro, storage, "brag", 387975876)
    a.program.screen.table.play("AS-7S-4S-6H-8C-TD-8H")
    assert "You win" in a.settle().text
    assert "another window" in resign(b).text
    b = b.reloaded().settle()
    a.use("new-deal")
    assert "Games 1-0" in a.text and "Games 1-0" in b.settle().text
    assert a.program.session.notes.id == b.program.session.notes.id


def test_a_match_that_another_tab_has_finished_is_not_offered_again(cardpro, storage):
    a, b = match_in_two_tabs(cardpro, storage, "brag", 5)
    resign(resign(a).use("new-deal"))
    b.click(*b.find("done"))
    assert "another window" in b.settle().text and "wins the match" in b.settle().text
    assert unfinished(Store(storage), "brag") is None
    assert (played(a.store, "brag"), tally(a.store, "brag", group=MATCHES).played) == (2, 1)


def test_next_game_in_a_match_that_is_over_deals_nothing(cardpro, storage):
    a, _ = match_in_two_tabs(cardpro, storage, "whist", 7)
    resign(a)
    b = cardpro().use("resume")
    resign(a.use("new-deal"))
    b.click(*b.find("new-deal"))
    assert "another window" in b.settle().text and "wins the match" in b.text
    assert unfinished(Store(storage), "whist") is None


def test_each_tab_comes_back_to_its_own_painting(cardpro):
    a, b = (cardpro().use("start", "paint") for _ in range(2))
    a.click(60, 60)
    grey = a.program.screen.document.picture
    b.click(90, 90)
    assert b.program.screen.document.picture != grey
    assert a.reloaded().use("start", "paint").program.screen.document.picture == grey


def test_calcs_average_keeps_each_games_first_score_through_reloads(calc):
    tab = calc("?deal=1992")
    for move in WIN[:30]:
        tab.drag(*map(tab.find, move))
    score = tab.keys("Q").program.session.match.scores[0]
    tab = tab.reloaded().keys("R").reloaded().keys("Q").reloaded()
    assert score and "Average of 2 games" in tab.text and tab.program.average.score == score / 2
    tab = calc("?deal=1992").keys("5 " * 48).reloaded().keys("U 1 6").reloaded()
    assert list(tab.program.average.scores.values()) == [0]


def test_a_replay_after_the_demo_is_assisted(calc):
    tab = calc("?deal=1992").keys("F6")
    tab.wait(100)
    assert tab.keys("X Q R").program.session.assisted


def test_resigning_after_watching_the_lady_is_a_loss(cardpro):
    tab = cardpro("?game=find-the-lady&deal=7").use("start", "new", "resign")
    assert "no move" not in tab.text and tally(tab.store, "find-the-lady")[:2] == (1, 0)


def test_a_bookmark_of_another_release_gives_way_to_the_link(storage):
    assert (
        Tab(storage, start.calc, "?deal=7", json.dumps([None, {}])).program.session.match.deal == 7
    )
