"""Calculation with the hand known: a beam search over plans, wider and wider.

Every win follows some plan, and under a plan it never hurts to build as soon as it allows. So if
no plan is left at some card, and none was dropped for want of room, the game is proved lost.
"""

from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from operator import itemgetter
from typing import NamedTuple

from retro.bots.calculation.ending import best_ending
from retro.bots.calculation.exact import every_plan, find_plans
from retro.bots.calculation.labels import Plans, likely_plans
from retro.bots.calculation.plan import Piles, Placing, Plan, foundation_of, is_next, placings
from retro.bots.calculation.value import UNIT, value
from retro.bots.solvers.solution import NOT_WINNABLE, UNKNOWN, WINNABLE, Progress, Solution
from retro.bots.thinking import Thinking, within
from retro.games.calculation import HAND, WASTEPILES, State, play, scores, winner

SALVAGE_WIDTH = 8
MOST_SLICES = 2000  # The thorough search stops here, so that it answers within five seconds.
_ALIKE_COST = UNIT // 2
_VALUES_A_SLICE = 16
_STEPS_A_SLICE = 80


class Line(NamedTuple):
    labels: Piles  # of the waste cards at the start
    placings: tuple[Placing, ...]
    plan: Plan


# A search gives a line that places the whole hand, if it finds one, and says if it tried them all.
Outcome = tuple[Line | None, bool]
Search = Callable[[State, int], Thinking[Outcome]]


def solve(state: State, progress: Progress) -> Thinking[Solution]:
    found = yield from _first_verdict(state, QUICK)
    if found.verdict == WINNABLE:
        return found
    plans = yield from likely_plans(state.foundations, state.wastepiles, 48, 24, may_lose=True)
    line, _ = yield from _beam(state, plans, SALVAGE_WIDTH, may_lose=True)
    assert line, "a plan that may lose points has a place for every card"
    salvaged = yield from _played(state, line)
    if salvaged.verdict == WINNABLE:
        return salvaged
    progress(salvaged)
    if found.verdict == UNKNOWN:
        found = (yield from within(MOST_SLICES, _first_verdict(state, THOROUGH))) or found
    return found if found.verdict == WINNABLE else salvaged._replace(verdict=found.verdict)


def decide(state: State, thorough: bool) -> Thinking[Solution]:
    return _first_verdict(state, THOROUGH if thorough else QUICK)


def _first_verdict(state: State, searches: Sequence[tuple[Search, int]]) -> Thinking[Solution]:
    """The verdict, with moves only if they win."""
    for search, size in searches:
        line, complete = yield from search(state, size)
        if line:
            return (yield from _played(state, line))
        if complete:
            return Solution(NOT_WINNABLE, (), *scores(state))
    return Solution(UNKNOWN, (), *scores(state))


def _likely_lines(state: State, width: int) -> Thinking[Outcome]:
    plans = yield from find_plans(state.foundations, state.wastepiles, 16 * width, 4 * width)
    return (yield from _beam(state, plans, width))


def _beam(state: State, plans: Plans, width: int, may_lose: bool = False) -> Thinking[Outcome]:
    """Place the hand card by card, keeping the `width` lines of most value."""
    lines = [Line(labels, (), plan) for labels, plan in plans.found]
    complete, work = plans.complete, 0
    for card in state.hand:
        longer: dict[object, tuple[int, Line]] = {}
        for line in lines:
            for placing, plan in placings(line.plan, card.rank, may_lose):
                if (key := _line_key(plan)) not in longer:
                    longer[key] = value(plan), Line(line.labels, (*line.placings, placing), plan)
                work += 1
                if work % _VALUES_A_SLICE == 0:
                    yield
        complete = complete and len(longer) <= width
        lines = _varied(longer.values())[:width]
    return lines[0] if lines else None, complete


def _varied(valued: Iterable[tuple[int, Line]]) -> list[Line]:
    """Best first. Lines that leave the same slots fail together, so each next one counts less."""
    alike: Counter[int] = Counter()
    ranked = []
    for worth, line in sorted(valued, key=itemgetter(0), reverse=True):
        ranked.append((worth - _ALIKE_COST * alike[line.plan.unseen], line))
        alike[line.plan.unseen] += 1
    return [line for _, line in sorted(ranked, key=itemgetter(0), reverse=True)]


def _every_line(state: State, steps: int) -> Thinking[Outcome]:
    """Try all the plans, depth first. Without values, a step costs a fraction of the beam's."""
    plans = yield from every_plan(state.foundations, state.wastepiles, steps // 3)
    todo, seen = [Line(labels, (), plan) for labels, plan in plans.found], set()
    for step in range(steps if plans.complete else 0):
        if not todo:
            break
        if step % _STEPS_A_SLICE == 0:
            yield
        line = todo.pop()
        if len(line.placings) == len(state.hand):
            return line, False
        card = state.hand[len(line.placings)]
        for placing, plan in placings(line.plan, card.rank, may_lose=False):
            if (key := _line_key(plan)) not in seen:
                seen.add(key)
                todo.append(Line(line.labels, (*line.placings, placing), plan))
    return None, plans.complete and not todo


def _line_key(plan: Plan) -> object:
    return *sorted(plan.piles), plan.unseen


QUICK = ((_likely_lines, 2), (_every_line, 500), (_likely_lines, 8))
THOROUGH = ((_likely_lines, 32), (_every_line, 8000), (_likely_lines, 128))


def _played(state: State, line: Line) -> Thinking[Solution]:
    """The moves that follow a line, and then collect whatever else they can."""
    piles, moves = [list(pile) for pile in line.labels], []

    def make(move: str) -> None:
        nonlocal state
        state = play(state, move)
        moves.append(move)

    def ready() -> list[int]:
        return [n for n, pile in enumerate(piles) if pile and is_next(pile[-1], state.foundations)]

    def build() -> None:
        while found := ready():
            make(WASTEPILES[found[0]] + foundation_of(piles[found[0]].pop()))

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
    for move in (yield from best_ending(state.foundations, state.wastepiles)):
        make(move)
    return Solution(UNKNOWN if winner(state) is None else WINNABLE, tuple(moves), *scores(state))
