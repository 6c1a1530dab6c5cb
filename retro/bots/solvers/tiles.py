"""Tiles: every position is winnable, and the hints' own route is a short one."""

from retro.bots.solvers.solution import WINNABLE, Progress, Solution
from retro.bots.thinking import Thinking
from retro.bots.tiles import best
from retro.games.tiles import State, play, turn


def solve(state: State, progress: Progress) -> Thinking[Solution]:
    moves = []
    while turn(state) is not None:
        moves.append((yield from best(state)).move)
        state = play(state, moves[-1])
        yield
    return Solution(WINNABLE, tuple(moves), state.moves_taken)
