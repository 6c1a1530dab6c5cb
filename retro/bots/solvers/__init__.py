"""Solvers, which know the whole deal. Hints never import them.

Like hints they think in slices, and their work is bounded, so they give the same answer anywhere.
"""

from collections.abc import Sequence
from importlib import import_module
from itertools import islice
from types import ModuleType
from typing import Any

from retro.bots.solvers.solution import (
    NOT_WINNABLE,
    WINNABLE,
    Progress,
    Review,
    Solution,
    unheeded,
)
from retro.bots.thinking import Thinking
from retro.cards import LAST_DEAL
from retro.games import REVIEWABLE, SOLVABLE, module_name, rules_of

__all__ = ["REVIEWABLE", "SOLVABLE", "Review", "Solution", "review", "solve", "winnable_deal"]

REVIEW_SLICES = 1900


def solve(game: str, state: Any, progress: Progress = unheeded) -> Thinking[Solution]:
    """The best play found from any state. A long search tells `progress` its best so far."""
    solver = _solver(game, SOLVABLE)
    yield
    solution: Solution = yield from solver.solve(state, progress)
    return solution


def winnable_deal(game: str, first: int) -> Thinking[int]:
    """The first deal from `first` on that is quickly proved winnable."""
    solver, deal = _solver(game, REVIEWABLE), first
    while True:
        yield
        if (yield from solver.decide(rules_of(game).deal(deal), False)).verdict == WINNABLE:
            return deal
        deal = deal % LAST_DEAL + 1


def review(game: str, states: Sequence[Any]) -> Thinking[Review | None]:
    """The last of a lost game's states from which a win is known, or None if there is none."""
    solver, states = _solver(game, REVIEWABLE), list(states)
    while len(states) > 1 and states[-1] == states[-2]:
        states.pop()  # resigning changes nothing on the table
    verdicts: dict[int, Solution] = {}

    def last_win() -> int:
        return max((at for at in verdicts if verdicts[at].verdict == WINNABLE), default=-1)

    def search() -> Thinking[None]:
        # Whatever leads to a winnable position is winnable, so halve the game. A quick search can
        # miss a win, so look harder at the position after the last win, and go on if that is won.
        while True:
            won = last_win()
            doubted = min((at for at in verdicts if at > won), default=len(states))
            if doubted > won + 1:
                middle = (won + doubted) // 2
                verdicts[middle] = yield from solver.decide(states[middle], False)
            elif doubted == len(states) or verdicts[doubted].verdict == NOT_WINNABLE:
                return
            else:
                verdicts[doubted] = yield from solver.decide(states[doubted], True)
                if verdicts[doubted].verdict != WINNABLE:
                    return
            yield

    yield from islice(search(), REVIEW_SLICES)
    kept = last_win()
    if kept < 0:
        return None
    proved = kept + 1 in verdicts and verdicts[kept + 1].verdict == NOT_WINNABLE
    return Review(kept, verdicts[kept].moves, proved)


def _solver(game: str, games: Sequence[str]) -> ModuleType:
    if game not in games:
        raise ValueError(
            f"there is no such solver for {game!r:.40}; choose from {', '.join(games)}"
        )
    return import_module(f"retro.bots.solvers.{module_name(game)}")
