"""`retro stats`."""

import csv
import re

from retro.match import Match
from retro.store import home, open_store
from tests.commands import retro
from tests.store.helpers import lose, win


def fill():
    store = open_store()
    win(store), lose(store, 7)
    session = store.start("tiles", Match("tiles", 3, seconds=180))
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
    assert "Best streak Best score Average Unaided 2 1 50% 0 1 300 150" in words
    assert "180 seconds, assisted 1 0 0%" in words
    assert re.search(r"Recent form, unaided: (█▁|@\.) ", words)  # a Windows pipe has no blocks
    assert "Recent form, assisted: " in words and "Spread, assisted" not in words
    assert "CALC" not in retro("stats", "Tiles").stdout


def test_the_csv_has_a_row_a_game_and_no_formula_whatever_a_record_says():
    fill()
    path = home() / "games/tiles/finished/000001.txt"
    text = path.read_text().replace("180", "=1+cmd|x").replace("date: ", "daily: =2+2\ndate: @")
    path.write_text(text)
    rows = list(csv.DictReader(retro("stats", "--csv").stdout.splitlines()))
    assert [
        (row["game"], row["deal"], row["result"], row["score"], row["ended"]) for row in rows
    ] == [
        ("calc", "1992", "won", "300", ""),
        ("calc", "7", "lost", "0", "resigned"),
        ("tiles", "3", "lost", "1", "out of time"),
    ]
    assert rows[0]["date"] == open_store().recent("calc", 1)[0].date
    assert all(cell[:1].isalnum() for row in rows for cell in row.values() if cell)
