"""Recorded games hold fixed which shuffle serves each later round and each cut."""

from pathlib import Path

import pytest

from retro.match import Match

RECORDS = Path(__file__).parents[1] / "data" / "records"


@pytest.mark.parametrize(
    ("game", "scores", "winner"),
    [
        ("whist", (2, 0), 0),
        ("brag", (2, 0), 0),
        ("cribbage", (121, 106), 0),
        ("sevens", (0, 2, 1), 2),
    ],
)
def test_a_recorded_game_keeps_its_outcome(game, scores, winner):
    match = Match.from_record((RECORDS / f"{game}.txt").read_text())
    assert (match.game, match.turn, match.scores, match.winner) == (game, None, scores, winner)
