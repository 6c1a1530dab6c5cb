"""Which game is the day's attempt, what makes it assisted, and how both programs show that."""

from datetime import date, timedelta

import pytest

from retro.cardpro.graphics import SMALL
from retro.cardpro.table.console import DEAL_BUTTON
from retro.commands.export import start
from retro.games import TITLES
from retro.hosts.script import Driver
from retro.machines.program import picture_of
from retro.play import daily, game_options
from retro.play.games import Games
from retro.store import Store, dates
from tests.calc.player import WIN, Player as CalcPlayer
from tests.cardpro.test_tables import hurried
from tests.store.helpers import history_of, played, tally, waiting
from tools.player import Player

DAY = date(2027, 3, 14)
DEAL = daily.deal_for("calculation", DAY)


@pytest.fixture(autouse=True)
def set_day(monkeypatch):
    def set_day(offset):
        monkeypatch.setattr(dates, "today", lambda: DAY + timedelta(offset))

    set_day(0)
    return set_day


def calcs_daily(store=None):
    return CalcPlayer(None, store).keys("F10 D RETURN")


@pytest.mark.parametrize("key", ["F5", "F6", "U"])
def test_calc_asks_once_before_any_help_in_a_daily(key):
    player = calcs_daily().keys(f"5 {key}")
    session = player.program.session
    assert player.sees("will count as assisted") and not session.assisted
    assert "H" in player.keys("RETURN").spots and not session.assisted
    player.keys(key).tap("yes")
    assert session.assisted and not player.keys("X F5").sees("will count as assisted")


@pytest.mark.parametrize("spot", ["hint", "undo"])
def test_card_pro_asks_before_any_help_in_a_daily(spot):
    player = Player("calculation", store=hurried(), daily=True)
    player.play(["H5"])
    player.use(spot, "no")
    assert not player.app.session.assisted
    player.use(spot, "yes")
    assert player.app.session.assisted and len(player.match.history) == (spot == "hint")


def test_todays_deal_by_its_number_is_the_days_attempt():
    player = CalcPlayer(DEAL).keys("5 Q")
    assert player.sees("14 Mar") and not history_of(player.store).days[DAY].assisted
    assert calcs_daily(player.store).sees("Only the first attempt counts")
    deal = daily.deal_for("monte-carlo", DAY)
    games = Games(Store.in_memory())
    assert [games.deal("monte-carlo", deal + n).notes.daily for n in (-1, 0)] == [None, DAY]


@pytest.mark.parametrize("game", ["tiles", "brag"])
def test_the_same_number_with_another_task_is_not_and_the_daily_says_why_it_is_assisted(game):
    game_options.remember(store := Store.in_memory(), "tiles", {"seconds": 180})
    game_options.set_opponent(store, "gentle")
    session = Games(store).deal(game, daily.deal_for(game, DAY))
    session.play(session.match.moves()[0])
    assert session.notes.daily is None
    assert "You have seen this deal before" in Player(game, store=store, daily=True).text


def test_the_two_programs_share_one_unaided_attempt(set_day):
    store = calcs_daily().keys("5 Q").store
    player = Player("calculation", store=store, daily=True)
    assert "seen this deal in CALC" in player.text and player.app.session.assisted
    set_day(1)
    Games(store).daily("calculation").play("H5")
    assert calcs_daily(store).keys("5 Q").sees("seen this deal in Card Pro")
    assert (tally(store).played, tally(store, assisted=True).played) == (1, 1)


def test_a_replay_of_calcs_daily_is_assisted_by_any_way():
    player = calcs_daily().keys("5 Q")
    others = calcs_daily(player.store), CalcPlayer(DEAL, player.store)
    for again in (player.keys("R"), *others):
        assert again.sees("Assisted") and not again.program.session.notes.daily


def test_looking_at_calcs_daily_or_quitting_it_untouched_leaves_the_day_to_play():
    player = calcs_daily()
    player.program.close()
    assert not waiting(player.store, "calc")
    assert player.keys("Q").sees("you made no move") and "review" not in player.spots
    assert not played(player.store) and player.keys("F10 D").sees("0 days in a row")
    player.keys("RETURN 5 Q")
    assert not history_of(player.store).days[DAY].assisted
    assert player.keys("F10 D").sees("1 day in a row")


def test_yesterdays_daily_has_its_date_in_calc_and_a_way_to_todays(set_day):
    left = calcs_daily().keys("5")
    assert "today" not in left.spots and left.keys("D").history == ["H5"]
    set_day(1)
    reloaded = Driver(start.calc(left.store, "?daily", left.program.bookmark()))
    for player in (CalcPlayer(None, left.store), reloaded):
        assert "14 Mar" in " ".join(player.look()["text"])
        player.run(["click today"])
        assert "15 Mar" in player.look()["text"][0]


def test_card_pro_dates_each_waiting_daily_and_its_table(set_day):
    store = hurried()
    for offset in (-100, 0):
        set_day(offset)
        Games(store).daily("hi-lo").play("higher")
    player = Player("hi-lo", store=store)
    assert "The daily deal of 14 Mar is" in player.text
    player.use("other")
    assert "The daily deal of 4 Dec '26" in player.text
    player.use("resume")
    player.ready()
    assert "4 Dec '26 daily" in player.text


def test_the_longest_date_fits_beside_the_longest_title():
    days = (date(2020, month, 20) for month in range(1, 13))
    note = max(SMALL.width(f"{daily.date_words(day)} assisted") for day in days)
    assert note + max(map(SMALL.width, TITLES.values())) < DEAL_BUTTON.x - 40


def test_a_day_that_was_won_with_help_has_its_own_mark(monkeypatch):
    monkeypatch.setattr(daily, "deal_for", lambda game, day: 1992)
    rows, pictures = [], []
    for helped in (False, True):
        for category in ("calc", "calculation"):
            session = Games(store := hurried()).daily(category)
            for move in WIN[:-1]:
                session.match.play(move)
            if helped:
                session.assist()
            session.play(WIN[-1])
            if category == "calc":
                rows += CalcPlayer(None, store).keys("F5").inside("day-14")[:1]
                continue
            player = Player(store=store, daily=True)
            player.use("calculation")
            player.wait(30)
            x, y, w, h = player.spots["day-14"]
            pictures.append([row[x : x + w] for row in picture_of(player.app).rows()[y : y + h]])
    assert rows == ["►14 ♥◄", "►14 +◄"] and pictures[0] != pictures[1]


def test_a_notice_leaves_calcs_month_in_view():
    player = calcs_daily().keys("5 Q F10 D")
    assert player.sees("Play again")
    player.keys("RETURN F10 D")
    assert player.sees("Only the first attempt counts") and player.sees("March 2027")
