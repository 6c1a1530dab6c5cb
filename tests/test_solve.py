import itertools
from argparse import Namespace

import pytest

from retro.bots.solvers import solve as real_solve
from retro.commands import solve
from retro.match import Match
from retro.support import streams
from tests.commands import retro


@pytest.mark.parametrize(
    ("game", "deal", "verdict", "winner"),
    [
        ("calculation", 1992, "# winnable", 0),
        ("monte-carlo", 1, "# winnable", 0),
        ("monte-carlo", 10, "# not winnable", None),
        ("monte-carlo", 16, "# not winnable", None),  # blocked from the start
        ("tiles", 1, "# winnable", 0),
    ],
)
def test_it_prints_a_verdict_and_a_record_that_replays(capsys, game, deal, verdict, winner):
    assert solve.run(Namespace(game=game, deal=deal, option=[], method=False)) == 0
    printed = capsys.readouterr().out
    match = Match.from_record(printed)
    assert printed.splitlines()[0] == verdict
    assert (match.game, match.deal, match.turn, match.winner) == (game, deal, None, winner)


@pytest.mark.slow
def test_poker_is_headed_by_its_par_and_a_long_search_shows_progress(capsys, monkeypatch):
    ticks = itertools.count()
    clock = Namespace(monotonic=lambda: next(ticks) / 100)
    monkeypatch.setattr(solve, "monotonic", clock.monotonic)
    monkeypatch.setattr(streams, "time", clock)
    assert solve.run(Namespace(game="poker-patience", deal=1, option=[], method=False)) == 0
    printed, progress = capsys.readouterr()
    assert printed.splitlines()[0] == f"# par {Match.from_record(printed).scores[0]}"
    assert progress.startswith("Searching for 2 s; best score so far ")


@pytest.mark.parametrize(("slices", "has_moves"), [(1, False), (150, True)])
def test_ctrl_c_prints_the_best_so_far(capsys, monkeypatch, slices, has_moves):
    def interrupted(*arguments):
        yield from itertools.islice(real_solve(*arguments), slices)
        raise KeyboardInterrupt

    monkeypatch.setattr(solve, "solve", interrupted)
    assert solve.run(Namespace(game="poker-patience", deal=1, option=[], method=False)) == 130
    printed, message = capsys.readouterr()
    assert printed.startswith("# unknown\n")
    assert bool(Match.from_record(printed).history) == has_moves
    assert "Interrupted" in message


@pytest.mark.parametrize(("deal", "verdict", "winner"), [(7, "# won", 0), (1402, "# lost", None)])
def test_the_method_prints_its_whole_game_won_or_lost(capsys, deal, verdict, winner):
    assert solve.run(Namespace(game="calculation", deal=deal, option=[], method=True)) == 0
    printed = capsys.readouterr().out
    match = Match.from_record(printed)
    assert (printed.splitlines()[0], match.turn, match.winner) == (verdict, None, winner)


def test_only_calculation_has_a_method():
    done = retro("solve", "tiles", "--deal", 1, "--method")
    assert (done.returncode, done.stdout) == (2, "")
    assert "only calculation has a method" in done.stderr
