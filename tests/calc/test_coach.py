import subprocess
import sys

import pytest

from retro.bots import choose, solvers, think
from retro.bots.solvers import Review
from retro.calc.coach import described
from retro.match import Match
from retro.play.coaching import verdict
from retro.support.steps import run_to_end
from tests.calc.player import DATA, DEAD_END, WIN, Player
from tests.store.helpers import tally


def after(moves):
    match = Match("calculation", 1992)
    for move in moves:
        match.play(move)
    return match


@pytest.mark.parametrize("moves", [0, 1, 40, 75])
def test_a_hint_shows_the_coachs_move_and_reason_and_plays_nothing(moves):
    advice = run_to_end(think("calculation", after(WIN[:moves]).view()))
    player = Player().play(WIN[:moves]).keys("F5").wait_for("Hint:")
    shown = " ".join(row[3:29].strip() for row in player.rows[21:23])
    assert advice.reason.lower() in shown.lower()
    assert player.flashing + player.target == advice.move
    assert player.history == WIN[:moves] and player.sees("Assisted")
    assert player.keys("RETURN").history[-1] == advice.move


def test_a_move_cancels_a_hint_that_is_on_its_way(monkeypatch):
    def slowly(game, view):
        yield from [None] * 30
        return (yield from think(game, view))

    monkeypatch.setattr("retro.bots.think", slowly)
    player = Player().keys("F5")
    assert player.sees("Thinking")
    player.keys("5").wait(100)
    assert not player.sees("Hint:") and player.target is None


def test_the_demo_plays_the_hints_until_a_key_which_makes_no_move():
    player, match = Player().keys("F6"), after([])
    while len(player.history) < 3:
        player.frame()
    player.hold("8", 120)
    for _ in range(3):
        match.play(choose("calculation", match.view()))
    assert player.history == match.history
    assert player.sees("Assisted")


def test_the_demo_ends_with_the_game():
    player = Player().play(WIN[:74]).keys("F6").wait_for("You win")
    player.wait(300)
    assert player.figure("This game, assisted") == "300"
    assert tally(player.store, "calc", assisted=True).won == 1


def test_the_review_goes_back_to_a_win_and_the_attempt_counts_once():
    moves = [*WIN[:60], "resign"]
    review = run_to_end(solvers.review("calculation", after(moves).states))
    player = Player().play(WIN[:60]).keys("Q")
    first_score = player.figure("This game")
    player.keys("F5").wait_for("You had not lost").tap("go-on")
    assert player.history == WIN[:60]
    player.finish(review.moves)
    assert player.figure("This game, assisted") == "300"
    assert player.figure("Average of 1 game") == first_score
    assert tally(player.store).won == tally(player.store, assisted=True).won == 0


def test_the_review_names_the_move_that_lost():
    moves = [*WIN[:47], "H5"]
    player = Player().play(moves).keys("Q F5").wait_for("Go on from there")
    review = run_to_end(solvers.review("calculation", after([*moves, "resign"]).states))
    assert review.kept == 47 and review.proved
    assert player.sees("Move 48, ") and player.sees("to 5, lost the game")
    assert player.keys("RETURN").history == WIN[:47]


def test_the_review_claims_no_more_than_is_known():
    match = after(DEAD_END)
    assert verdict(match, Review(0, ("H6",), True), described) == "Move 1, 7♥ to 5, lost the game."
    assert "though there may be one" in verdict(match, Review(0, ("H6",), False), described)
    assert verdict(match, None, described).startswith("No win was found")


def test_a_review_can_be_cancelled_and_a_win_has_none():
    player = Player().finish(DEAD_END).keys("F5")
    assert player.sees("Please wait")
    player.keys("ESCAPE").wait(5)
    assert player.sees("Dead end")
    assert Player().finish(WIN).keys("F5").sees("You win")


def test_winnable_only_deals_what_the_solver_finds(monkeypatch):
    monkeypatch.setattr("retro.play.games.random_deal", lambda: 41)
    player = Player().tap("menu options winnable-only back").keys("Q X").wait_for("in the hand")
    assert player.read(r"Deal (\d+)") == str(run_to_end(solvers.winnable_deal("calculation", 41)))
    assert not player.sees("Assisted")


def test_calc_starts_and_deals_without_loading_the_coach():
    code = "import sys; from tests.calc.player import Player; Player().wait(99);"
    code += "sys.exit('retro.bots.calculation' in sys.modules)"
    assert subprocess.run([sys.executable, "-c", code], cwd=DATA.parent.parent).returncode == 0
