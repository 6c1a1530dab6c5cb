import random
import shutil

import pytest

from retro.bots import choose
from retro.bots.cribbage import figures
from retro.cardpro.games.cribbage import given_away
from retro.cardpro.games.cribbage.decision import DecisionScreen
from retro.cardpro.games.cribbage.review import CribbageReview
from retro.cardpro.games.cribbage.verdict import fitted
from retro.cardpro.graphics import SMALL
from retro.cards import spoken
from retro.match import Match
from retro.play import settings
from retro.store import Store
from retro.store.backends.files import Files
from tests.bots.test_cribbage_review import FORMATS
from tests.cardpro.keyboard_players import Typist
from tests.cardpro.test_club_cribbage import club
from tests.random_games import random_game
from tools import overlaps, plain_words
from tools.player import Player


def to_the_hands_end(player):
    """Nothing of the verdict may show on the way."""
    while player.ready() is not None and "resign" not in player.spots:
        assert "Discard" not in player.text and "why" not in player.spots
        if "go-on" in player.spots:
            player.use("go-on")
        else:
            player.make(choose("cribbage", player.match.view(0), "gentle"))
    player.wait(60)
    return player


def check(player):
    player.app.draw()
    overlaps.check(player.app)
    plain_words.check(player.app)


def told(player):
    return " ".join(player.look()["table"])


def test_a_club_hand_ends_with_a_verdict_that_is_not_assistance():
    player = to_the_hands_end(club())
    assert "Discard" in player.text and "Pegging" in player.text and "Discard" in told(player)
    assert sum("Pegging" in news for news in player.listen()) == 1
    player.use("why")
    assert "Round 1" in player.text and "yours" in player.text and "121 to go" in player.text
    check(player)
    seen = player.match.states[0].dealt
    hidden = set(player.match.state.dealt[1]) - {
        *seen[0],
        *seen[1],
        player.match.states[0].top_card,
    }
    assert hidden and not any(card.words in told(player) for card in hidden)
    player.use("close", "go-on")
    player.ready()
    assert "Discard" not in player.text and not player.table.session.assisted


def test_the_board_is_numbered_only_for_club_play():
    player = club()
    assert "30 60 90 120" in player.text
    settings.AS_MANUAL.set(player.store, True)
    player.wait(1)
    assert "120" not in player.text
    assert "120" not in Player("cribbage", 5).text


@pytest.mark.slow
@pytest.mark.parametrize("how", ["default", "turned off", "as the manual"])
def test_no_verdict_is_given_unless_it_is_on(how):
    player = Player("cribbage", 1992) if how == "default" else club(verdict="off")
    if how == "as the manual":
        player = club()
        settings.AS_MANUAL.set(player.store, True)
    to_the_hands_end(player)
    assert "Discard" not in player.text and "why" not in player.spots


@pytest.mark.slow
def test_the_verdict_comes_back_after_closing_and_works_by_keyboard():
    first = to_the_hands_end(club())
    player = Typist(store=first.store)
    player.use("resume", "why", "next", "close")
    assert player.table.console_lines("")[1] == first.table.console_lines("")[1]


@pytest.mark.slow
@pytest.mark.parametrize("in_the_show", [False, True])
def test_the_last_hand_has_its_verdict_before_the_ending(in_the_show):
    games = (random_game("cribbage", deal) for deal in range(1, 100))
    whole = next(game for game in games if bool(game.state.shown) == in_the_show)
    player = Player(store=club().store)
    session = player.app.games.start("cribbage", Match("cribbage", whole.deal))
    session.must_show = lambda match: match.turn is None
    for move in whole.history:
        session.play(move)
    player.app.router.resume(session)
    while "why" not in player.spots:
        assert not player.table.over
        if "go-on" in player.spots and player.table._scene.board.front != list(whole.scores):
            player.use("go-on")
        player.frame()
    assert "Discard" in player.text
    player.use("why")
    assert f"Round {whole.state.round + 1}" in player.text
    player.use("close", "go-on")
    player.until(lambda: player.table.over)
    assert "Discard" not in player.text


def test_the_longest_verdict_fits_its_line():
    line = "Discard: gained 10.4 points but cost 44%. Pegging: gained 4.4 points but cost 44%."
    assert SMALL.width(fitted(line, line)) <= 316


@pytest.mark.slow
@pytest.mark.parametrize("deal", [2, 3])
def test_every_page_of_a_careless_games_review_fits_and_can_be_said(deal):
    match = random_game("cribbage", deal, counting=("own", "muggins")[deal % 2])
    if deal > 2:
        match.rewind(random.Random(deal).randrange(20, len(match.history)))
        match.play("resign")
    player = Player()
    player.use("start")
    player.app.push(CribbageReview(player.app, match))
    player.until(lambda: "Luck" in player.text)
    check(player)
    listed = player.look()["labels"]["mistake-1"]
    player.use("mark-1")
    assert isinstance(player.app.screen, DecisionScreen)
    assert listed.startswith(spoken(player.app.screen.title.split(":")[0]))
    for _ in range(match.player_moves):
        check(player)
        player.use("next")
    player.use("close", "miscounts")
    check(player)
    player.use("game")
    for _ in range(match.state.round + 1):
        player.use("next")
        check(player)


@pytest.mark.slow
def test_a_game_with_figures_of_the_first_version_is_reviewed_again(tmp_path):
    store = Store(Files(shutil.copytree(FORMATS / "2" / "home", tmp_path / "home")))
    player = Player(store=store)
    player.use("start", "statistics", "cribbage", "club-figures")
    player.until(lambda: "Discards:" in player.text and "to go" not in player.text)
    assert "Skunks against 1" in player.text and "Pegging:" in player.text
    assert figures.read(store.files_of("cribbage").analyses()["000001"]).given_away


def test_the_trend_compares_the_latest_games_with_those_before():
    games = [
        figures.GameFigures("best", False, {}, {"discards": [lost, 100], "pegging": [500, 200]})
        for lost in (2000, 1000, 600, 400)
    ]
    discards, pegging = (" ".join(given_away.tell(trend)) for trend in given_away.trends(games))
    assert "1.0 points, 10% a game in discards" in discards and "5%, which is down 10%" in discards
    assert "2.0 points, 5%, which is level" in pegging
