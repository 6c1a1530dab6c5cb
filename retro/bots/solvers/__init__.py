"""Solvers, which know the whole deal. Hints never import them.

Like hints they think in slices, and their work is bounded, so they give the same answer anywhere.
"""

from collections.abc import Callable, Sequence
from itertools import islice
from typing import Any, Protocol

from retro.bots.solvers.solution import NOT_WINNABLE, WINNABLE, Progress, Review, Solution
from retro.bots.thinking import Thinking
from retro.cards import LAST_DEAL
from retro.games import REVIEWABLE, SOLVABLE, Game, game_named, rules_of

__all__ = ["REVIEWABLE", "SOLVABLE", "Review", "Solution", "review", "solve", "winnable_deal"]

REVIEW_SLICES = 1900

Solver = Callable[[Any, Progress], Thinking[Solution]]  # It takes a state of its own game.


class Decider(Protocol):
    """Quicker than a solver unless it is told to be thorough. It gives moves only if they win."""

    def __call__(self, state: Any, thorough: bool) -> Thinking[Solution]: ...


def solve(game: str, state: object, progress: Progress = lambda so_far: None) -> Thinking[Solution]:
    """The best play found from any state. A long search tells `progress` its best so far."""
    solver = _solver(game)
    yield
    return (yield from solver(state, progress))


def winnable_deal(game: str, first: int) -> Thinking[int]:
    """The first deal from `first` on that is quickly proved winnable."""
    decide, deal = _decider(game), first
    while True:
        yield
        if (yield from decide(rules_of(game).deal(deal), thorough=False)).verdict == WINNABLE:
            return deal
        deal = deal % LAST_DEAL + 1


def review(
    game: str, states: Sequence[object], slices: int = REVIEW_SLICES
) -> Thinking[Review | None]:
    """The last of a lost game's states from which a win is known, or None if there is none."""
    decide, states = _decider(game), list(states)
    while len(states) > 1 and states[-1] == states[-2]:
        states.pop()  # Resigning changes nothing on the table.
    verdicts: dict[int, Solution] = {}

    def last_win() -> int:
        return max((at for at in verdicts if verdicts[at].verdict == WINNABLE), default=-1)

    def search() -> Thinking[None]:
        # Whatever leads to a winnable position is winnable, so a binary search finds the last one.
        # A quick search can miss a win, so the position after it gets a thorough search as well.
        while True:
            won = last_win()
            doubted = min((at for at in verdicts if at > won), default=len(states))
            if doubted > won + 1:
                middle = (won + doubted) // 2
                verdicts[middle] = yield from decide(states[middle], thorough=False)
            elif doubted == len(states) or verdicts[doubted].verdict == NOT_WINNABLE:
                return
            else:
                verdicts[doubted] = yield from decide(states[doubted], thorough=True)
                if verdicts[doubted].verdict != WINNABLE:
                    return
            yield

    yield from islice(search(), slices)
    kept = last_win()
    if kept < 0:
        return None
    proved = kept + 1 in verdicts and verdicts[kept + 1].verdict == NOT_WINNABLE
    return Review(kept, verdicts[kept].moves, proved)


def _solver(game: str) -> Solver:
    solve: Solver
    match game_named(game):
        case Game.CALCULATION:
            from retro.bots.solvers.calculation import solve
        case Game.MONTE_CARLO:
            from retro.bots.solvers.monte_carlo import solve
        case Game.POKER_PATIENCE:
            from retro.bots.solvers.poker_patience import solve
        case Game.TILES:
            from retro.bots.solvers.tiles import solve
        case _:
            raise _no_solver(game, SOLVABLE)
    return solve


def _decider(game: str) -> Decider:
    decide: Decider
    match game_named(game):
        case Game.CALCULATION:
            from retro.bots.solvers.calculation import decide
        case Game.MONTE_CARLO:
            from retro.bots.solvers.monte_carlo import decide
        case _:
            raise _no_solver(game, REVIEWABLE)
    return decide


def _no_solver(game: str, games: Sequence[Game]) -> ValueError:
    return ValueError(f"there is no such solver for {game!r:.40}; choose from {', '.join(games)}")
