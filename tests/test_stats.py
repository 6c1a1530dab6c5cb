"""`retro stats`."""

import csv
import re
import sys

import pytest

from retro.bots import choose
from retro.match import Match
from retro.play.games import Games
from retro.store import home, open_store
from tests.commands import retro
from tests.store.helpers import begin, lose, recent, win


def fill():
    store = open_store()
    win(store), lose(store, 7)
    session = begin(store, "tiles", Match("tiles", 3, seconds=180))
    session.play(session.match.moves()[0])
    session.assist()
    session.play("timeout")


def test_with_no_games():
    assert retro("stats").stdout == "No finished games yet.\n"
    assert retro("stats", "--csv").stdout.startswith("game,date,deal,result,score,")
    assert "cribbage" in retro("stats", "snap").stderr


def test_the_figures_are_the_screens():
    fill()
    words = " ".join(retro("stats").stdout.split())
    assert "Win streak Best streak Average Unaided 2 1 50% 0 1 150" in words
    assert "Hard, assisted 1 0 - -" in words
    assert "Recent form" not in words and "Spread" not in words
    lose(open_store(), 8)
    printed = retro("stats", "Calc").stdout
    assert re.search(r"Recent form, unaided: (█▁▁|@\.\.)\n", printed)  # Windows pipes lack blocks.
    assert "Spread, unaided: 0 [" in printed and "Tiles" not in printed


def test_the_csv_has_a_row_a_game_and_no_formula_whatever_a_record_says():
    fill()
    path = home() / "games/tiles/finished/000001.txt"
    text = path.read_text().replace("day: ", "day: +").replace("date: ", "daily: =2+2\ndate: @")
    path.write_text(text)
    path.with_stem("000002").write_text(text.replace("180", "=1+cmd|x"))
    (home() / "games/tiles/results.txt").unlink()
    rows = list(csv.DictReader(retro("stats", "--csv").stdout.splitlines()))
    assert [
        (row["game"], row["deal"], row["result"], row["score"], row["ended"]) for row in rows
    ] == [
        ("calc", "1992", "won", "300", ""),
        ("calc", "7", "lost", "0", "resigned"),
        ("tiles", "3", "lost", "1", "out of time"),
    ]
    assert (rows[2]["level"], rows[2]["level_name"]) == ("180 seconds", "Hard")
    assert rows[0]["date"] == recent(open_store(), "calc")[0].day
    assert all(cell[:1].isalnum() for row in rows for cell in row.values() if cell)


@pytest.mark.slow
def test_in_sevens_the_last_is_third_and_a_resignation_has_no_place():
    session = begin(open_store(), "sevens", match := Match("sevens", 9))
    while (seat := match.turn) is not None:
        session.play(choose("sevens", match.view(seat)) if seat else match.moves()[0])
    session = begin(open_store(), "sevens", match := Match("sevens", 1))
    while not match.player_moves:
        session.play(match.moves()[0])
    session.play("resign")
    rows = csv.DictReader(retro("stats", "--csv").stdout.splitlines())
    assert [row["score"] for row in rows] == ["3", ""]


def test_the_daily_streak_is_printed_after_clearing():
    retro("calc", "--daily", "--script", "-", stdin="key 5\nkey Q")
    Games(open_store()).results("calc").clear()
    assert retro("stats").stdout == "CALC\n  Daily deals: 1 played, 0 won. 1 day in a row.\n"


@pytest.mark.skipif(sys.platform == "win32", reason="Windows reads TZ differently")
def test_a_games_date_is_the_day_on_which_it_was_played(monkeypatch):
    monkeypatch.setenv("TZ", "EAST-14")
    retro("calc", "--daily", "--script", "-", stdin="key 5\nkey Q")
    monkeypatch.setenv("TZ", "WEST+12")  # These two never have the same date.
    [row] = csv.DictReader(retro("stats", "--csv").stdout.splitlines())
    assert row["date"] == row["daily"]
