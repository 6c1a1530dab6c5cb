"""Each game shows the figures that mean something for it, and charts only what varies."""

import csv

import pytest

from retro.match import Match
from retro.play.games import Games
from retro.store import Store, open_store
from retro.store.log import FINISHED, Details, Event
from tests.calc.player import Player as CalcPlayer
from tests.commands import retro
from tests.random_games import random_game
from tests.store.helpers import begin, recent
from tools.player import Player


def logged(store, category, *results):
    store.files_of(category).log.add(
        Event(f"2026-01-01T00:00:{n:02}.000000Z", "2026-01-01", FINISHED, f"g{n}", n, f"{n:06}", it)
        for n, it in enumerate(results, 1)
    )
    return store


def results_of(store, game):
    player = Player(store=store)
    player.use("start", "statistics", game)
    return player


@pytest.mark.parametrize(
    ("game", "result", "figures"),
    [
        ("monte-carlo", Details("won", 52), "Best streak 1 Average cards 52 2026"),
        ("hi-lo", Details("scored", 30), "Played 1 Best score 30 Average right guesses 30 2026"),
        ("pairs", Details("won", 20), "Played 1 Fewest moves 20 Average moves 20 2026"),
        ("tiles", Details("won", 90, level="seconds=360"), "Normal, unaided Played 1 Won 1 Fewest"),
        ("whist", Details("won", 2, level="best"), "Best streak 1 2026-01-01 Deal 1 Won"),
    ],
)
def test_one_game_has_its_own_figures_and_no_chart(game, result, figures):
    text = results_of(logged(Store.in_memory(), game, result), game).text
    assert figures in text and "Recent form" not in text and "Spread" not in text


@pytest.mark.parametrize(("scores", "charted"), [((9, 9, 9), False), ((9, 30, 9), True)])
def test_a_chart_needs_games_that_differ(scores, charted):
    store = logged(Store.in_memory(), "monte-carlo", *(Details("lost", it) for it in scores))
    text = results_of(store, "monte-carlo").text
    assert ("Recent form" in text, "Spread" in text) == (charted, charted)
    logged(store, "calc", *(Details("lost", 5 * score) for score in scores))
    calc = CalcPlayer(None, store).keys("F10 S")
    assert (calc.sees("Recent form"), calc.sees("Spread")) == (charted, charted)


def test_each_opponent_has_her_own_games_and_a_script_may_name_any():
    kings = Details("won", 121, level="best", theirs=60), Details("lost", 100, level="best")
    store = logged(Store.in_memory(), "cribbage", *kings, Details("lost", 90, level="club"))
    player = results_of(store, "cribbage")
    assert "Queen, unaided Played 1" in player.text and "90-121 Skunk" in player.text
    assert [name for name in player.spots if name.isdecimal()] == ["000003"]
    player.do("click 000001")
    assert "100-121 Lost" in player.text and "121-60 Double skunk" in player.text
    assert "Average" not in player.text and "000003" not in player.spots


@pytest.mark.slow
def test_the_opponents_score_is_in_the_line_or_else_comes_from_the_record():
    match = next(it for deal in range(9) if (it := random_game("cribbage", deal + 1)).winner == 0)
    begin(store := open_store(), "cribbage", Match.from_record(match.record()), opponent="best")
    theirs = match.scores[1]
    assert recent(store, "cribbage")[0].details.theirs == theirs
    store.backend.remove(Games(store).results("cribbage").files.log.key)
    [row] = csv.DictReader(retro("stats", "--csv").stdout.splitlines())
    assert (row["score"], row["opponent_score"], row["level_name"]) == ("121", str(theirs), "King")
    player = results_of(open_store(), "cribbage")
    player.until(lambda: f"121-{theirs}" in player.text, limit=30)
