"""The daily deal: its rule, its one counted attempt, and the streak."""

import errno
import sys
from contextlib import suppress
from datetime import date, timedelta

import pytest

from retro.bots.solvers import solve
from retro.commands.export import start
from retro.games import TITLES
from retro.match import Match
from retro.play import daily, game_options
from retro.play.games import Games
from retro.play.history import Day
from retro.store import Store, dates, open_store
from retro.support.steps import run_to_end
from tests.calc.player import Player as CalcPlayer
from tests.commands import looks, retro
from tests.store.helpers import Disk, Killed, history_of, reopen, unfinished
from tools.player import Player

DAY = date(2027, 3, 14)
ITS_DEALS = [
    1859261,
    172483437,
    196149629,
    88434950,
    234616533,
    8437605,
    859896267,
    740807689,
    580485549,
    962331973,
    687390155,
    750965380,
]


@pytest.fixture
def set_day(monkeypatch):
    def set_day(offset):
        monkeypatch.setattr(dates, "today", lambda: DAY + timedelta(offset))

    set_day(0)
    return set_day


def open_day(store, offset=0):
    return Games(store).daily("hi-lo", DAY + timedelta(offset))


def finish(session):
    while session.match.turn is not None:
        session.play("higher")
    return session


def streaks(store):
    calendar = daily.Calendar(history_of(store, "hi-lo").days)
    return calendar.streak, calendar.best_streak


def test_the_rule_never_changes():
    assert [daily.deal_for(game, DAY) for game in TITLES] == ITS_DEALS
    assert daily.deal_for("calculation", date(2047, 3, 14)) == daily.deal_for("calculation", DAY)


@pytest.mark.parametrize("program", [["calc"], ["cardpro", "calculation"]])
def test_the_flag_deals_todays_cards(program):
    days = {date.today()}
    (seen,) = looks(retro(*program, "--daily", "--script", "-", stdin="look"))
    deals = [daily.deal_for("calculation", day) for day in days | {date.today()}]
    assert any(str(deal) in " ".join(seen["text"]) for deal in deals)
    assert retro(*program, "--daily", "--deal", 7).returncode == 2


def test_a_link_leads_to_it_with_the_players_options_but_the_same_task(set_day):
    store = Store.in_memory()
    game_options.set_opponent(store, "gentle")
    game_options.remember(store, "cribbage", {"pegging": "standard", "counting": "own"})
    game_options.remember(store, "cribbage", {"dealer": "player", "match": 3})
    session = start.cardpro(store, "?game=cribbage&daily").session
    assert session.match.deal == daily.deal_for("cribbage", DAY)
    assert session.match.options == {"pegging": "standard", "counting": "own", "dealer": "cut"}
    assert (session.notes.opponent, session.standing) == ("best", None)
    assert start.calc(store, "?daily=yes").session.match.deal == daily.deal_for("calculation", DAY)
    assert "not both" in " ".join(start.calc(store, "?daily&deal=7").text())


def test_only_the_first_attempt_counts_even_if_it_was_given_up(set_day, tmp_path):
    (first := open_day(reopen(tmp_path))).play("higher")
    first.play("resign")
    again = finish(open_day(reopen(tmp_path)))
    assert again.assisted and again.match.scores[0] > first.match.scores[0]
    assert history_of(reopen(tmp_path), "hi-lo").days[DAY] == Day(
        dates.zone_now(), "scored", first.match.scores[0]
    )
    assert streaks(reopen(tmp_path)) == (1, 1)


def test_of_two_first_attempts_the_earlier_is_the_days(set_day, tmp_path):
    one, other = open_day(reopen(tmp_path)), open_day(reopen(tmp_path))
    finish(one)
    other.play("lower")
    other.play("resign")
    assert other.assisted
    assert history_of(reopen(tmp_path), "hi-lo").days[DAY].score == one.match.scores[0]


def test_midnight_in_mid_game_loses_nothing(set_day, tmp_path):
    open_day(reopen(tmp_path)).play("higher")
    set_day(1)
    resumed = open_day(reopen(tmp_path))
    resumed.play("higher")
    assert streaks(reopen(tmp_path)) == (1, 1) and not resumed.assisted
    finish(open_day(reopen(tmp_path), 1))
    finish(open_day(reopen(tmp_path)))
    assert streaks(reopen(tmp_path)) == (2, 2)


def test_a_past_day_mends_no_streak_and_a_clock_set_back_loses_none(set_day):
    store = Store.in_memory()
    for offset in (0, 1, 2, 4, 5):
        set_day(offset)
        finish(open_day(store, offset))
    finish(open_day(store, 3))
    assert (len(history_of(store, "hi-lo").days), streaks(store)) == (6, (2, 3))
    for offset, now in ((4, 2), (6, 2), (7, 0)):
        set_day(offset)
        assert streaks(store) == (now, 3)


@pytest.mark.parametrize(("zone", "streak"), [(-8, 1), (11, 2)])
def test_a_day_that_was_lost_at_the_date_line_breaks_no_streak(zone, streak, monkeypatch):
    monkeypatch.setattr(dates, "zone_now", lambda: zone)
    monkeypatch.setattr(dates, "today", lambda: DAY + timedelta(2))
    days = {DAY: Day(-8), DAY + timedelta(2): Day(zone)}
    assert daily.Calendar(days).streak == streak


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reads TZ differently")
def test_flying_west_over_the_date_line_loses_no_day(monkeypatch):
    for zone in ("EAST-14", "WEST+12"):  # which never have the same date
        monkeypatch.setenv("TZ", zone)
        retro("calc", "--daily", "--script", "-", stdin="key 5\nkey Q")
    (_, west), (_, east) = sorted(history_of(open_store(), "calc").days.items())
    assert (west, east) == (Day(-12, "lost", 0), Day(14, "lost", 0))


def test_a_full_disk_loses_no_day(set_day, tmp_path):
    store = Store(disk := Disk(tmp_path, changes_left=0))
    finish(open_day(store))
    assert streaks(store) == (1, 1)
    disk.changes_left = None
    store.flush()
    assert history_of(reopen(tmp_path), "hi-lo").days[DAY].outcome == "scored"


@pytest.mark.parametrize("cut", [3, 200, 10_000])
def test_a_cut_log_loses_no_day(set_day, tmp_path, cut):
    for offset in range(3):
        set_day(offset)
        finish(open_day(reopen(tmp_path), offset))
    log = tmp_path / "games/hi-lo/results.txt"
    log.write_bytes(log.read_bytes()[:-cut])
    assert not open_day(reopen(tmp_path), 2).notes.daily
    assert streaks(reopen(tmp_path)) == (3, 3)


def test_a_day_counts_from_its_first_move_and_an_untouched_game_is_not_kept(set_day):
    untouched = open_day(store := Store.in_memory())
    assert not unfinished(store, "hi-lo")
    for offset in (1, 2):
        set_day(offset)
        finish(open_day(store, offset))
    untouched.play("higher")
    assert streaks(store) == (2, 2)


def test_days_to_come_count_for_nothing(set_day):
    set_day(365)
    finish(open_day(store := Store.in_memory(), 365))
    set_day(0)
    assert streaks(store) == (0, 0) and not daily.Calendar(history_of(store, "hi-lo").days).days


def test_a_waiting_game_whose_deal_was_played_meanwhile_is_assisted(set_day):
    (first := open_day(store := Store.in_memory())).play("higher")
    finish(Games(store).deal("hi-lo", first.match.deal))
    assert finish(open_day(store)).assisted and history_of(store, "hi-lo").days[DAY].assisted


def test_on_a_read_only_disk_a_resigned_day_is_lost(set_day, tmp_path):
    player = Player("pairs", store=Store(Disk(tmp_path, 0, errno.EROFS)), daily=True)
    player.use("1", "new", "resign", "daily", "pairs")
    player.ready()
    player.move(0, 0)
    assert "Today: lost." in player.text


@pytest.mark.parametrize("changes", range(7))
def test_a_kill_at_any_write_does_not_spoil_the_day(set_day, tmp_path, changes):
    with suppress(Killed):
        session = open_day(Store(Disk(tmp_path, changes, Killed)))
        session.play("higher")
        session.play("resign")
    if (session := open_day(reopen(tmp_path))).notes.daily:
        finish(session)
    day = history_of(reopen(tmp_path), "hi-lo").days[DAY]
    assert (day.outcome, day.assisted, streaks(reopen(tmp_path))) == ("scored", False, (1, 1))


def test_card_pros_calendar_plays_today_and_past_days_but_none_to_come(set_day):
    player = Player()
    player.use("daily", "hi-lo")
    assert "day-14" in player.spots and not {"day-15", "later"} & set(player.spots)
    player.use("play")
    player.play()
    player.use("details")
    assert "Days in a row 1" in player.text
    player.use("close")
    player.use("daily", "hi-lo", "earlier", "day-28", "higher")
    assert player.match.deal == daily.deal_for("hi-lo", date(2027, 2, 28))
    player.use("menu", "daily", "hi-lo", "play")
    assert "Only the first attempt counts" in player.text


def test_the_players_own_options_come_back_after_it(set_day):
    game_options.remember(store := Store.in_memory(), "tiles", {"seconds": 180})
    player = Player("tiles", store=store, daily=True)
    assert player.match.options["seconds"] == 360
    player.use("new")
    assert player.match.options["seconds"] == 180


def test_calcs_calendar_is_on_the_title_and_the_menu(set_day):
    player = CalcPlayer(None).keys("F5 RETURN 5 Q")
    assert player.sees(f"Daily deal {daily.deal_for('calculation', DAY)}")
    assert player.keys("F10 D").sees("1 day in a row") and player.sees("Lost, 0 points")
    assert player.keys("RIGHT LEFT").sees("count as late")
    assert player.keys("RETURN").sees(str(daily.deal_for("calculation", DAY - timedelta(1))))


@pytest.mark.slow
@pytest.mark.parametrize("year", range(2027, 2037))
@pytest.mark.parametrize("game", ["calculation", "monte-carlo"])
def test_ten_years_of_deals_can_be_won(game, year):
    for ordinal in range(date(year, 1, 1).toordinal(), date(year + 1, 1, 1).toordinal()):
        match = Match(game, daily.deal_for(game, date.fromordinal(ordinal)))
        for move in run_to_end(solve(game, match.state)).moves:
            match.play(move)
        assert match.winner == 0, date.fromordinal(ordinal)
