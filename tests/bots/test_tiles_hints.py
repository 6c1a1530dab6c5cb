import random
import re

import pytest

from retro.bots import think
from retro.bots.solvers import solve
from retro.bots.tiles_method import method, position_of, way_home
from retro.games import tiles
from retro.match import Match
from retro.support.steps import run_to_end


@pytest.mark.slow
def test_the_method_solves_a_thousand_deals():
    stages = run_to_end(method())
    for deal in range(1, 1001):
        state = tiles.deal(deal, 360)
        for place in way_home(position_of(state.grid), stages):
            state = tiles.play(state, str(state.grid[place]))
        assert state.grid == tiles.TARGET
        assert state.moves_taken <= tiles.LEVELS["normal"] / 2


@pytest.mark.slow
def test_the_solver_solves_two_hundred_deals_in_moves_that_fit_the_clock():
    for deal in range(1, 201):
        match = Match("tiles", deal)
        solution = run_to_end(solve("tiles", match.state))
        for move in solution.moves:
            match.play(move)
        assert (match.winner, match.scores) == (0, (solution.score,))
        assert solution.score <= tiles.LEVELS["normal"] / 2.5


def test_hints_keep_their_promise_of_how_many_moves_are_left():
    match, promised = Match("tiles", 3), 200
    while match.turn is not None:
        move, reason, *_ = run_to_end(think("tiles", match.view()))
        left = 1 if reason == "the last move" else int(re.search(r"\d+", reason)[0])
        assert left < promised
        promised = left
        match.play(move)
    assert promised == 1


def test_a_position_two_slides_from_home_takes_at_most_two():
    rng = random.Random(1)
    for _ in range(20):
        state = tiles.State(tiles.TARGET)
        for _ in range(2):
            state = tiles.play(state, rng.choice(tiles.moves(state)))
        assert len(run_to_end(solve("tiles", state)).moves) <= 2
