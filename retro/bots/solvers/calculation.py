"""Calculation with the hand known: a beam search over plans, wider and wider.

Every win follows some plan, and under a plan it never hurts to build as soon as it allows. So if
no plan is left at some card, and none was dropped for want of room, the game is proved lost.
"""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from retro.bots.calculation_ending import best_ending
from retro.bots.calculation_labels import find_plans
from retro.bots.calculation_plan import (
    PER_FOUNDATION,
    Piles,
    Placing,
    Plan,
    foundation_of,
    placings,
)
from retro.bots.calculation_value import value
from retro.bots.solvers.solution import (
    NOT_WINNABLE,
    UNKNOWN,
    WINNABLE,
    Progress,
    Solution,
    unheeded,
)
from retro.bots.thinking import Thinking
from retro.games.calculation import HAND, WASTEPILES, State, play, scores, winner

QUICK_WIDTHS, THOROUGH_WIDTHS, LAST_WIDTHS = (2, 8), (32, 128), (512, 2048)
SALVAGE_WIDTH = 8
_VALUES_A_SLICE = 28


class Line(NamedTuple):
    labels: Piles  # of the waste cards at the start
    placings: tuple[Placing, ...]
    plan: Plan


def solve(state: State, progress: Progress = unheeded) -> Thinking[Solution]:
    found = yield from _widening(state, QUICK_WIDTHS)
    if found.verdict == WINNABLE:
        return found
    line, _ = yield from _search(state, SALVAGE_WIDTH, may_lose=True)
    assert line, "a plan that may lose points has a place for every card"
    salvaged = yield from _played(state, line)
    progress(salvaged)
    if UNKNOWN == found.verdict == salvaged.verdict:
        found = yield from _widening(state, THOROUGH_WIDTHS + LAST_WIDTHS)
    if WINNABLE in (found.verdict, salvaged.verdict):
        return found if found.verdict == WINNABLE else salvaged
    return salvaged._replace(verdict=found.verdict)


def decide(state: State, thorough: bool) -> Thinking[Solution]:
    return _widening(state, THOROUGH_WIDTHS if thorough else QUICK_WIDTHS)


def _widening(state: State, widths: Sequence[int]) -> Thinking[Solution]:
    """The verdict, with moves only if they win."""
    for width in widths:
        line, complete = yield from _search(state, width)
        if line:
            return (yield from _played(state, line))
        if complete:
            return Solution(NOT_WINNABLE, (), *scores(state))
    return Solution(UNKNOWN, (), *scores(state))


def _search(state: State, width: int, may_lose: bool = False) -> Thinking[tuple[Line | None, bool]]:
    """The best line that places the whole hand, and whether every plan was tried."""
    found = yield from find_plans(state.foundations, state.wastepiles, 4 * width + 16, may_lose)
    lines, complete = [Line(labels, (), plan) for labels, plan in found.likely], found.complete
    work = 0
    for card in state.hand:
        longer: dict[tuple[Piles, int], tuple[int, Line]] = {}
        for line in lines:
            for placing, plan in placings(line.plan, card.rank, may_lose):
                key = tuple(sorted(plan.piles)), plan.unseen
                if key not in longer:
                    longer[key] = value(plan), Line(line.labels, (*line.placings, placing), plan)
                work += 1
                if work % _VALUES_A_SLICE == 0:
                    yield
        complete = complete and len(longer) <= width
        lines = [
            line for _, line in sorted(longer.values(), key=itemgetter(0), reverse=True)[:width]
        ]
    return lines[0] if lines else None, complete


def _played(state: State, line: Line) -> Thinking[Solution]:
    """The moves that follow a line, and then collect whatever else they can."""
    piles, moves = [list(pile) for pile in line.labels], []

    def make(move: str) -> None:
        nonlocal state
        state = play(state, move)
        moves.append(move)

    def fits(slot: int) -> bool:
        return len(state.foundations[slot // PER_FOUNDATION]) == slot % PER_FOUNDATION + 1

    def build() -> None:
        while ready := [index for index, pile in enumerate(piles) if pile and fits(pile[-1])]:
            make(WASTEPILES[ready[0]] + foundation_of(piles[ready[0]].pop()))

    build()
    for turn, (slot, pile) in enumerate(line.placings):
        if turn % 16 == 0:
            yield
        if pile is None:
            make(HAND + foundation_of(slot))
        else:
            make(HAND + WASTEPILES[pile])
            piles[pile].append(slot)
        build()
    for move in (yield from best_ending(state.foundations, state.wastepiles)).moves:
        make(move)
    return Solution(UNKNOWN if winner(state) is None else WINNABLE, tuple(moves), *scores(state))
