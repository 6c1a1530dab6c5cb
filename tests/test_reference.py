"""Every picture and sound is as it was. After a change that is meant, run `make reference`."""

import pytest

from retro.games import TITLES
from tools.reference import RUNS, played


def test_both_programs_every_table_and_the_paint_program_have_a_run():
    assert {run.stem for run in RUNS} >= {"calc", "cardpro", "paint", *TITLES}


@pytest.mark.parametrize("run", RUNS, ids=lambda run: run.stem)
@pytest.mark.slow
def test_a_run_shows_and_sounds_as_recorded(run):
    recorded = run.read_text()
    assert played(recorded).splitlines() == recorded.splitlines()
