"""Tiles and Twenty 1s with the clock turned off."""

import csv

import pytest

from retro.commands.main import main
from retro.match import Match
from retro.play import game_options, settings
from retro.play.daily import Calendar
from retro.play.games import Games
from retro.store import dates, open_store
from tests.cardpro.test_tables import hurried
from tests.store.helpers import history_of
from tools import overlaps
from tools.player import Player

every_game = pytest.mark.parametrize("game", ["tiles", "twenty-ones"])


def at_setup(game, store):
    player = Player(game, store=store)
    player.use(*["no"] * (game == "twenty-ones"))
    player.ready()
    return player


def give_up(session):
    session.play(session.match.moves()[0])
    session.play("resign")


@pytest.mark.slow
@every_game
def test_the_choice_is_remembered_and_the_cards_are_the_same(game):
    player = at_setup(game, hurried())
    player.use("no-clock")
    overlaps.check(player.app)
    player.use("play")
    player.play(limit=1)
    assert player.match.ticks_left is None and "Time" not in player.text
    again = Player(game, 7, player.store).match
    assert again.ticks_left is None and again.state == Match(game, 7).state
    assert Match.from_record(again.record()).ticks_left is None


@pytest.mark.parametrize(("game", "spot"), [("tiles", "hard"), ("twenty-ones", "no-clock")])
def test_the_clock_can_be_turned_on_again(game, spot):
    game_options.remember(store := hurried(), game, {"timing": "untimed"})
    player = at_setup(game, store)
    player.use(spot, "play")
    assert player.match.ticks_left


@every_game
def test_as_the_manual_hides_it_and_keeps_the_clock(game):
    game_options.remember(store := hurried(), game, {"timing": "untimed"})
    settings.AS_MANUAL.set(store, True)
    player = at_setup(game, store)
    assert "no-clock" not in player.spots
    player.use("play")
    assert player.match.ticks_left


@every_game
def test_an_untimed_daily_is_the_days_attempt_and_is_marked(game):
    timed = Player(game, daily=True).match
    player = at_setup(game, hurried())
    player.use("no-clock", "back")
    player = Player(game, store=player.store, daily=True)
    assert player.match.state == timed.state and player.match.ticks_left is None
    assert "clock" not in player.text
    give_up(player.table.session)
    calendar = Calendar(history_of(player.store, game).days)
    assert (calendar.note(dates.today()), calendar.streak) == ("lost with no clock.", 1)


def test_results_are_kept_apart_and_named(capsys):
    games = Games(open_store())
    for deal, timing in enumerate(("timed", "untimed"), 1):
        give_up(games.deal("tiles", deal, {"timing": timing}))
        give_up(games.deal("twenty-ones", deal, {"timing": timing, "seconds": 90, "passes": 3}))
    give_up(games.deal("tiles", 3, {"timing": "untimed", "shuffle": "short"}))
    give_up(games.deal("twenty-ones", 3, {"timing": "untimed", "passes": 1}))
    main(["stats", "--csv"])
    rows = csv.DictReader(capsys.readouterr().out.splitlines())
    assert [(row["level"], row["level_name"]) for row in rows] == [
        ("360 seconds", "Normal"),
        ("No clock", "No clock"),
        ("Short shuffle", "Beginner"),
        ("90 seconds, 3 passes", "Hard"),
        ("3 passes, no clock", "Hard, no clock"),
        ("1 pass, no clock", "1 pass, no clock"),
    ]
    give_up(games.deal("twenty-ones", 4, {"timing": "untimed"}))
    player = Player(store=games.store)
    player.app.router.open("statistics")
    player.ready()
    overlaps.check(player.app)
    player.use("twenty-ones")
    assert "Normal, no clock, unaided" in player.text
    overlaps.check(player.app)


@every_game
def test_an_untimed_look_at_a_deal_makes_a_timed_game_of_it_assisted(game):
    games = Games(hurried())
    give_up(games.deal(game, 7, {"timing": "untimed"}))
    assert games.deal(game, 7, {"timing": "timed"}).assisted
