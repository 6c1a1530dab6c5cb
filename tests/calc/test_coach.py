import subprocess
import sys

import pytest

from retro.bots import solvers
from retro.bots.calculation import hints
from retro.bots.remarks import Blame, Hint, Loss, Remark
from retro.calc import layout
from retro.cards import BY_NAME
from retro.match import Match
from retro.play import losses
from retro.play.school import marks
from retro.support.steps import run_to_end
from tests.calc import scenes
from tests.calc.player import DATA, DEAD_END, WIN, Player
from tests.calc.test_school import shows
from tests.store.helpers import tally
from tools import overlaps

# This is as long as a remark may be.
LONGEST = ("Foundation 3 needs 10♥ before its queen, which waits for another foundation. " * 3)[
    :199
]


def lit(player):
    """The waste cards that are lit."""
    attributes, style = player.attributes(), player.program.painted().styles["lit"]
    board = player.program.screen._board
    board = board() if callable(board) else board
    rows = enumerate(board.view.wastepiles)
    top = board.arrangement.racks_top
    cells = (
        (card, (top + 3 * at) * 80 + x) for at, pile in rows for card, x, _ in layout.spread(pile)
    )
    return {card for card, cell in cells if attributes[cell] == style}


def after(moves):
    match = Match("calculation", 1992)
    for move in moves:
        match.play(move)
    return match


@pytest.mark.parametrize("moves", [0, 1, 40, 75])
def test_a_hint_shows_the_coachs_move_and_reason_and_plays_nothing(moves):
    advice = run_to_end(hints.hint(after(WIN[:moves]).view(), {}))
    player = Player().play(WIN[:moves]).keys("F5").wait_for("Hint:")
    assert shows(player, advice.remark.text)
    assert player.flashing + player.target == advice.move
    assert player.history == WIN[:moves] and player.sees("Assisted")
    assert player.keys("RETURN").history[-1] == advice.move


@pytest.fixture
def _slow_hints(monkeypatch):
    hint = hints.hint

    def slowly(view, plan):
        yield from [None] * 30
        return (yield from hint(view, plan))

    monkeypatch.setattr(hints, "hint", slowly)


@pytest.mark.usefixtures("_slow_hints")
def test_a_move_cancels_a_hint_that_is_on_its_way():
    player = Player().keys("F5")
    assert player.sees("Thinking")
    player.keys("5").wait(100)
    assert not player.sees("Hint:") and player.target is None


@pytest.mark.usefixtures("_slow_hints")
def test_enter_waits_for_a_hint_that_is_on_its_way_and_takes_it():
    patient, hasty = (
        Player(920082716).keys("F5").wait_for("Hint:").keys("RETURN F5") for _ in "12"
    )
    assert len(hasty.keys("RETURN RETURN").history) == 1
    patient.wait_for("Hint:").keys("RETURN")
    hasty.wait_for("in the hand").wait(50)
    assert hasty.history == patient.history and len(hasty.history) == 2


@pytest.mark.parametrize("keys", ["F5", "F2 F5"])
def test_the_longest_hint_hides_no_card_and_shows_its_cards_and_marks_while_it_is_up(
    monkeypatch, keys
):
    seven = BY_NAME["7H"]

    def hint(view, plan):
        yield
        return Hint("H6", Remark((LONGEST,), (seven,)), {seven: "3"})

    monkeypatch.setattr(hints, "hint", hint)
    player = Player().keys(f"5 5 {keys}").wait_for("Hint:")
    assert shows(player, LONGEST) and lit(player) == {seven}
    assert player.sees("Pick") and player.sees("↑3") and "7♠" in player.inside("H")[1]
    overlaps.check(player.program)
    assert not player.keys("RETURN").sees("↑3") and not lit(player)


def test_the_demo_plays_the_hints_until_a_key_which_makes_no_move():
    player, other = Player().keys("F6"), Player()
    while len(player.history) < 3:
        player.frame()
    player.hold("8", 120)
    for _ in range(3):
        other.keys("F5").wait_for("Hint:").keys("RETURN")
    assert player.history == other.history
    assert player.sees("Assisted")


@pytest.mark.slow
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
    player.keys("F5").wait_for("Play on from here").tap("go-on")
    assert player.history == WIN[:60]
    player.finish(review.moves)
    assert player.figure("This game, assisted") == "300"
    assert player.figure("Average of 1 game") == first_score
    assert tally(player.store).won == tally(player.store, assisted=True).won == 0


def explaining(monkeypatch, loss):
    def explain(match):
        yield
        return loss

    monkeypatch.setattr(losses, "explain", explain)


@pytest.mark.parametrize("way", ["F5", "F10 S F5 R", "F10 S F5 W F5"])
def test_a_review_shows_the_board_with_the_longest_words_and_play_goes_on(monkeypatch, way):
    seven, heading = BY_NAME["7H"], "Move 3 was a mistake, it seems"
    verdict, advice = Remark((LONGEST,), (seven,)), Remark((LONGEST.upper(),))
    explaining(monkeypatch, Loss(2, Blame.MISTAKE, heading, verdict, "H6", advice, {seven: "3"}))
    player = Player().keys(f"5 5 5 5 Q {way}").wait_for("Play on from here")
    assert player.sees(heading) and shows(player, f"{verdict.text} {advice.text}")
    assert lit(player) == {seven} and player.sees("↑3") and player.target == "6"
    overlaps.check(player.program)
    assert player.keys("RETURN").history == ["H5", "H5"] and player.sees("Assisted")
    assert marks.marks_of(player.program.session) == {seven: "3"}
    assert player.keys("RETURN").history == ["H5", "H5", "H6"]
    assert tally(player.store).played == 1


def test_a_review_that_found_no_win_offers_only_the_way_back(monkeypatch):
    nothing = Remark(())
    explaining(
        monkeypatch, Loss(0, Blame.NONE, "No win", nothing, "", nothing, {}, can_go_on=False)
    )
    player = Player().keys("5 Q F5").wait_for("No win")
    assert "go-on" not in player.spots and player.keys("RETURN").sees("Scoring")


@pytest.mark.slow
def test_a_review_shows_what_was_found():
    moves = [*WIN[:47], "H5"]
    loss = run_to_end(losses.explain(after([*moves, "resign"])))
    player = scenes.after(moves).keys("Q F5").wait_for("Play on from here")
    assert shows(player, f"{loss.heading} {loss.verdict.text} {loss.advice.text}")
    assert player.keys("RETURN").history == moves[: loss.kept]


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
