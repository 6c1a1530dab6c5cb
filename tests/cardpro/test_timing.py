"""The speed profiles at the table, counted in frames."""

from itertools import groupby, pairwise

import pytest

from retro.cardpro.games.monte_carlo import working_frames
from tests.cardpro.test_tables import recorded_moves
from tools.player import Player


def lady_moves(profile, pace="normal"):
    player = Player("find-the-lady", 7, profile=profile)
    player.use(pace, "start")
    lines = []
    while "1" not in player.spots:
        lines.append(player.table.prompt())
        player.frame()
    return [len(list(frames)) for _, frames in groupby(lines)][1:]


def test_on_the_030_twenty_moves_quicken_and_take_ten_seconds():
    moves = lady_moves("030")
    assert (len(moves), moves[0], moves[-1], sum(moves)) == (20, 40, 10, 500)
    assert all(later < earlier for earlier, later in pairwise(moves))


@pytest.mark.parametrize(
    ("profile", "seconds"), [("020", 77), ("040", 5), ("060", 3), ("modern", 10)]
)
def test_other_processors_drag_or_race(profile, seconds):
    moves = lady_moves(profile)
    assert (len(moves), round(sum(moves) / 50)) == (20, seconds)


def test_the_slow_pace_takes_thirty_seconds_whatever_the_processor():
    moves = lady_moves("060", "slow")
    assert (len(moves), moves[0], moves[-1], sum(moves)) == (20, 120, 30, 1500)


def pointer_absences(profile):
    player, absences = Player("monte-carlo", 1992, profile=profile), []
    for move in recorded_moves("monte-carlo")[:-1]:
        player.wait(60)
        player.make(move)
        moving = player.until(lambda: player.app.pointer_shown or not player.table.stage.moving)
        absences.append((moving, player.until(lambda: player.app.pointer_shown)))
    return absences


def test_monte_carlos_pointer_stays_away_longer_as_the_cards_run_out():
    moving, afterwards = zip(*pointer_absences("030"), strict=True)
    assert min(moving) > 0
    assert (afterwards[0], afterwards[-1]) == (15, 125) == (working_frames(50), working_frames(2))
    assert all(earlier < later for earlier, later in pairwise(afterwards))


@pytest.mark.slow
def test_modern_has_no_pauses():
    assert set(pointer_absences("modern")) == {(0, 0)}


def test_clicks_meanwhile_are_dropped_and_escape_still_works():
    player = Player("monte-carlo", 1992)
    player.make(recorded_moves("monte-carlo")[0])
    player.do("click 80 40")
    assert player.look()["spots"] == {}
    player.ready()
    assert player.table.feedback.selected is None
    player.make(recorded_moves("monte-carlo")[1])
    player.do("key ESCAPE")
    player.ready()
    assert "settings" in player.spots


def test_monte_carlos_help_says_how_to_turn_it_off():
    player = Player("monte-carlo", 1992)
    player.use("help", "next")
    assert "on purpose" in player.text
    assert '"modern"' in player.text


def test_a_profile_never_changes_a_countdown():
    players = [Player("twenty-ones", 1, profile=profile) for profile in ("020", "060")]
    for player in players:
        player.use("1")
        player.wait(100)
    assert [player.match.ticks for player in players] == [102, 102]
