import pytest

from retro.match import Match
from retro.play import game_options
from retro.play.notes import Notes
from retro.play.series import Series
from retro.store import Store
from retro.store.backends.files import Files
from retro.store.tally import MATCHES
from tests.store.helpers import tally, unfinished
from tools.player import Player

GAMES = ["whist", "brag", "cribbage", "sevens"]


def started(game, store):
    game_options.remember(store, game, {"match": 2})
    game_options.set_opponent(store, "gentle")
    player = Player(game, 7, store)
    player.await_turn()
    return player


def resign(player):
    player.await_turn()
    player.table.play("resign")
    player.await_turn()


@pytest.mark.parametrize("game", GAMES)
def test_a_match_survives_closing_at_any_point_and_is_counted_once(game, tmp_path):
    def reopened():
        player = Player(store=Store(Files(tmp_path)))
        player.use("resume")
        player.await_turn()
        return player

    resign(started(game, Store(Files(tmp_path))))
    between = reopened()
    assert "Next game" in between.text
    between.use("new-deal")
    second = reopened()
    assert second.table.session.standing.won[:2] == (0, 1)
    assert "Games 0-1" in second.text
    assert {opponent.level for opponent in second.table.opponents.values()} == {"gentle"}
    resign(second)
    assert "wins the match" in second.text
    store = Store(Files(tmp_path))
    assert (tally(store, game, group=MATCHES).played, tally(store, game, group=MATCHES).won) == (
        1,
        0,
    )
    assert (tally(store, game).played, unfinished(store, game)) == (2, None)
    (tmp_path / f"games/{game}/results.txt").unlink()
    player = Player(store=Store(Files(tmp_path)))
    player.use("start", "statistics", game, "more")
    assert "Matches, unaided Played 1 Won 0" in player.text


@pytest.mark.slow
def test_winning_a_game_of_sevens_counts_before_the_others_have_finished():
    store = Store.in_memory()
    store.settings.set("cardpro.sevens.match", 2)
    store.settings.set("cardpro.opponent", "gentle")
    player = Player("sevens", 1992, store)
    session = player.table.session
    session.notes = session.notes._replace(series=Series((1, 1, 1), 2))
    player.play()
    won = int(player.match.winner == 0)
    assert tally(store, "sevens", group=MATCHES)[:2] == (1, won)


def test_a_default_game_is_no_match():
    player = Player("whist")
    player.use("no")
    assert player.table.session.standing is None


@pytest.mark.parametrize("text", ["", "1-0", "2-0 to 2", "0-0 to 9", "0-0-0 to 2", "x-0 to 2"])
def test_a_standing_that_makes_no_sense_is_a_single_game(text):
    assert Notes.of(Match("brag", 1).as_record()._replace(notes={"standing": text})).series is None
