import json
import subprocess
import sys
from pathlib import Path

import pytest

from retro.bots import choose
from retro.games import Game, brag, whist
from retro.match import TICKS_A_SECOND, IllegalMove, Match


@pytest.mark.parametrize(
    ("game", "deal", "options", "message"),
    [
        ("snap", 1, {}, "choose from whist, brag"),
        ("pairs", 0, {}, "1 to 999,999,999"),
        ("pairs", "7", {}, "1 to 999,999,999"),
        ("hi-lo", 1, {"seconds": 5}, "it has none"),
        ("pairs", 1, {"pairs": 7}, "pairs must be 6 or 12"),
        ("tiles", 1, {"second": 5}, "its options are seconds"),
        ("tiles", 1, {"seconds": 0}, "from 1 to 3600"),
        ("cribbage", 1, {"pegging": "fast"}, "cardpro or standard"),
    ],
)
def test_bad_arguments_name_the_choices(game, deal, options, message):
    with pytest.raises(ValueError, match=message):
        Match(game, deal, **options)


def test_an_illegal_move_is_a_value_error():
    with pytest.raises(ValueError) as refusal:
        Match("hi-lo", 1).play("sideways")
    assert refusal.type is IllegalMove


def test_a_game_passes_for_its_name():
    game = Match("hi-lo", 1).game
    assert game is Game.HI_LO
    assert game in {"hi-lo"}
    assert f"{game} {game!r} {json.dumps(game)}" == "hi-lo 'hi-lo' \"hi-lo\""


def test_a_match_is_typed_only_by_its_own_rules():
    match = Match("whist", 1)
    assert match.of(whist.RULES) is match
    with pytest.raises(TypeError, match="not the rules of whist"):
        match.of(brag.RULES)


TYPED_USE = """
from retro.games import whist
from retro.match import Match

match = Match("whist", 1).of(whist.RULES)
print(match.view().trumps, match.state.hands)
print(match.view().hands)
print(match.states[0].starter)
"""


@pytest.mark.slow
def test_the_type_checker_refuses_a_field_that_the_game_lacks(tmp_path):
    pytest.importorskip("mypy")
    (tmp_path / "use.py").write_text(TYPED_USE)
    command = [sys.executable, "-m", "mypy", "--strict", tmp_path / "use.py"]
    said = subprocess.run(command, cwd=Path(__file__).parents[1], capture_output=True, text=True)
    assert '"View" has no attribute "hands"' in said.stdout
    assert '"State" has no attribute "starter"' in said.stdout
    assert "Found 2 errors" in said.stdout


def test_undo_goes_back_past_the_computers_reply_and_a_new_move_ends_redo():
    match = Match("brag", 7)
    first, other = match.moves()[:2]
    match.play(first)
    match.play(match.moves()[0])
    match.undo()
    assert (match.turn, match.history, len(match.undone)) == (0, [], 2)
    match.play(other)
    assert match.undone == []


def test_the_clock_plays_timeout_and_survives_a_record():
    match = Match("twenty-ones", 1, seconds=2)
    match.play("1")
    for _ in range(2 * TICKS_A_SECOND - 1):
        match.tick()
    match = Match.from_record(match.record())
    assert (match.turn, match.ticks_left) == (0, 1)
    match.tick()
    assert (match.turn, match.winner, match.history) == (None, None, ["1", "timeout"])


def test_the_clock_of_tiles_waits_for_the_first_move():
    match = Match("tiles", 1)
    match.tick()
    match.play(match.moves()[0])
    match.tick()
    assert match.ticks == 1


def test_choose_says_when_there_is_nothing_to_choose():
    match = Match("whist", 1)
    with pytest.raises(ValueError, match="another's turn"):
        choose("whist", match.view(1 - match.turn))
