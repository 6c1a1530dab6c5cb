"""Today's page, and the one streak."""

from datetime import date, timedelta

import pytest

from retro.games import TITLES
from retro.play import daily, settings
from retro.play.games import Games
from retro.play.today import Streak
from retro.store import Store, dates
from retro.store.log import FINISHED, Details, Event
from tests.calc.player import Player as CalcPlayer
from tools import overlaps, plain_words
from tools.player import Player

DAY = date(2027, 3, 14)


@pytest.fixture(autouse=True)
def set_day(monkeypatch):
    def set_to(offset):
        monkeypatch.setattr(dates, "today", lambda: DAY + timedelta(offset))

    set_to(0)
    return set_to


def begin(store, category, offset=None):
    session = Games(store).daily(category, None if offset is None else DAY + timedelta(offset))
    while not session.begun:
        session.play(session.match.moves()[0])
    return session


def finish(store, category, offset=None):
    begin(store, category, offset).play("resign")


def today_of(store):
    player = Player(store=store, profile="modern", daily=True)
    player.ready()
    return player


def log_days(store, category, offsets, **details):
    days = (DAY + timedelta(offset) for offset in offsets)
    store.files_of(category).log.add(
        Event(f"{day}T10:00:00.000000Z", str(day), FINISHED, f"g{n}", 1, f"{n:06}", how)
        for n, day in enumerate(days, 1)
        for how in [Details("lost", daily=day, zone=0)._replace(**details)]
    )


def test_any_finished_deal_keeps_the_streak_and_both_programs_show_it(set_day):
    store = Store.in_memory()
    for offset, category in enumerate(("hi-lo", "calc", "pairs")):
        set_day(offset)
        finish(store, category)
    finish(store, "hi-lo")
    player = today_of(store)
    assert "3 days in a row" in player.text
    player.use("pairs")
    assert "You have played this game 1 day in a row." in player.look()["table"]
    assert CalcPlayer(None, store).keys("F5").sees("3 days in a row")
    assert CalcPlayer(None, store).keys("F5 RETURN 5 Q").sees("Days in a row: 3")
    player.use("back", "today-tiles")
    player.play(limit=1)
    player.use("new", "resign", "details")
    assert "Days in a row 3" in player.text


def test_a_deal_keeps_the_streak_once_it_is_finished_if_it_was_begun_on_its_day(set_day):
    session = begin(store := Store.in_memory(), "hi-lo")
    finish(store, "pairs", -1)
    assert Streak(Games(store)).days == 0
    set_day(1)
    session.play("resign")
    assert Streak(Games(store)).days == 1
    set_day(2)
    assert Streak(Games(store)).words == "0 days in a row, best 1"


def test_one_click_plays_the_next_from_today_and_from_an_ending():
    finish(store := Store.in_memory(), "pairs")
    begin(store, "hi-lo")
    player = today_of(store)
    labels = player.look()["labels"]
    assert labels["today-pairs"] == "Pairs, resigned" and labels["play"] == "Resume Hi-Lo"
    assert labels["today-whist"] == "Knockout Whist, not played"
    player.use("play", "new", "resign")
    player.ready()
    overlaps.check(player.app)
    assert {"new-deal", "same-deal", "daily", "share"} < set(player.spots)
    player.do("key RETURN")
    assert (player.match.game, player.match.deal) == ("tiles", daily.deal_for("tiles", DAY))
    assert player.app.session.notes.daily == DAY


def test_calcs_result_stands_for_calculation_and_opens_at_its_ending():
    finish(store := Store.in_memory(), "calc")
    player = today_of(store)
    assert player.look()["labels"]["today-calculation"].endswith("points in CALC")
    player.use("today-calculation", "share")
    assert "retro calc --challenge" in player.look()["shared"]


def test_a_whole_day_fits_with_the_longest_results():
    store = Store.in_memory()
    for game in TITLES:
        ended = "timeout" if game == "twenty-ones" else "resign"
        log_days(store, game, [0], score=40, ended=ended, assisted=True)
    player = today_of(store)
    player.move(0, 0)
    assert "play" not in player.spots and "That is all for today" in player.text
    for _ in range(2):
        overlaps.check(player.app)
        plain_words.check(player.app)
        player.do("key RETURN")
    assert len(player.look()["shared"].splitlines()) == 16
    player.use("today-hi-lo")
    assert "missing" in player.text


def test_midnight_brings_new_deals_to_the_page_and_to_an_ending(set_day):
    ending = Player("hi-lo", profile="modern", daily=True)
    ending.use("higher", "new", "resign")
    ending.ready()
    page = today_of(ending.store)
    assert "share" in page.spots
    set_day(1)
    ending.use("next")
    for player in (page, ending):
        player.wait(20)
        assert "15 March 2027 1 day in a row" in player.text and "share" not in player.spots


def test_years_of_results_are_added_up_over_several_frames_while_the_page_works():
    store = Store.in_memory()
    for n, category in enumerate(("whist", "calc", "tiles")):
        log_days(store, category, range(-n, -900, -3))
    player = Player(store=Store(store.backend), daily=True)
    assert "Adding up" in player.text and "Lost" in player.text and "play" in player.spots
    player.until(lambda: "share" in player.spots, limit=20)
    assert "900 days in a row" in player.text


def test_as_the_manual_leaves_an_ending_without_next_or_share():
    settings.AS_MANUAL.set(store := Store.in_memory(), True)
    player = Player("hi-lo", store=store, profile="modern", daily=True)
    player.use("higher", "new", "resign")
    player.ready()
    assert not {"next", "share", "daily"} & set(player.spots)
