"""An ending is three lines, leaves the table in view, and has the rest behind Details."""

import pytest

from retro.games import TITLES
from retro.machines.events import Key
from retro.match import Match
from retro.play import endings, settings
from tests.cardpro.test_progress import finished
from tests.cardpro.test_tables import hurried
from tests.store.helpers import begin
from tools.player import Player


def resigned(game):
    player = Player(game, 1992, hurried(), "060")
    player.play(limit=1)
    if not player.table.over:
        player.table.play("resign")
        player.until(lambda: player.table.over)
    return player


def winner(game, store=None):
    player = Player(game, 1992 if game == "monte-carlo" else 3, store or hurried(), profile="060")
    player.play()
    assert player.match.winner == 0
    player.move(-9, -9)
    return player


def table_of(player):
    return player.screenshot().crop((0, 14, 320, player.table.console.edge(over=True) - 1))


@pytest.mark.parametrize("game", TITLES)
@pytest.mark.slow
def test_only_a_one_player_game_with_hints_is_compared_with_them_and_only_on_request(game):
    player = resigned(game)
    player.wait(30)
    assert "hints" not in player.text
    player.use("details")
    compared = {"calculation", "monte-carlo", "poker-patience", "tiles", "twenty-ones"}
    assert ("hints" in player.text) == (game in compared)


@pytest.mark.slow
def test_the_details_say_what_the_hints_made_of_the_deal():
    player = resigned("twenty-ones")
    player.use("details")
    player.until(lambda: "The hints alone win this deal" in player.text)
    assert "Moves 1 Time 0:0" in player.text


def test_a_new_best_is_told_once_and_the_best_is_in_the_details():
    store = hurried()
    worse = finished(store, "hi-lo", 1).scores[0]
    player = Player("hi-lo", 2, store)
    player.play()
    score = player.match.scores[0]
    assert score > worse and f"You scored {score}. New best!" in player.text
    player = Player("hi-lo", 3, store)
    player.play(["lower"] * 42)
    assert "best" not in player.text.lower()
    player.use("details")
    assert f"Best score {score}" in player.text


def test_where_every_win_scores_alike_the_personal_best_is_a_streak():
    store, told = hurried(), []
    for deal, wins in enumerate((True, True, False, True), 1):
        for place in Match("find-the-lady", deal).moves():
            (match := Match("find-the-lady", deal)).play(place)
            if (match.winner == 0) == wins:
                break
        told.append(endings.figures(begin(store, "find-the-lady", match)))
    assert [set(figures) for figures in told] == [{"Moves", "Win streak", "Best streak"}] * 4
    assert [figures["Win streak"] + figures["Best streak"] for figures in told] == [
        *("11", "22", "02", "12")
    ]


def test_a_win_leaves_the_final_table_in_view_and_only_its_heading_glints():
    player = winner("find-the-lady")
    table, pictures = table_of(player), set()
    for _ in range(4):
        player.wait(25)
        assert table_of(player) == table
        pictures.add(player.screenshot().tobytes())
    assert len(pictures) > 1


@pytest.mark.slow
def test_a_celebration_fills_an_empty_table_and_then_leaves_it_as_it_was():
    player = winner("monte-carlo")
    player.wait(80)
    celebrating = table_of(player)
    assert "new-deal" in player.spots
    player.wait(200)
    still = player.screenshot()
    assert table_of(player) != celebrating
    player.wait(10)
    assert player.screenshot() == still


@pytest.mark.slow
@pytest.mark.parametrize("key", ["SPACE", "ESCAPE"])
def test_a_key_that_skips_the_celebration_leaves_the_ending_up(key):
    player = winner("monte-carlo")
    player.wait(80)
    player.frame(Key(key), Key(key, down=False))
    picture = player.screenshot()
    player.wait(40)
    assert player.screenshot() == picture and "You win!" in player.text


@pytest.mark.slow
def test_without_flashing_a_win_is_still():
    store = hurried()
    settings.NO_FLASHING.set(store, True)
    player = winner("monte-carlo", store)
    picture = player.screenshot()
    player.wait(85)
    assert player.screenshot() == picture
