"""Finds the rare plans of a tangled Calculation position, or shows that there are none."""

from collections.abc import Sequence
from itertools import pairwise

from retro.bots.calculation import plan
from retro.bots.calculation.labels import Labelling, Plans, likely_plans
from retro.bots.calculation.plan import RANK_SETS, SLOTS, SLOTS_OF_RANK, Plan, rows, stacked
from retro.bots.thinking import Thinking
from retro.cards import Cards
from retro.games.rules import replaced

_STEPS_A_SLICE = 40
_UNLABELLED = -1


def find_plans(
    foundations: Sequence[Cards], wastepiles: Sequence[Cards], width: int, wanted: int
) -> Thinking[Plans]:
    """Up to `wanted` plans that lose nothing: likely ones, or failing that, any."""
    plans = yield from likely_plans(foundations, wastepiles, width, wanted)
    if plans.found or plans.complete:
        return plans
    found, complete = yield from every_plan(foundations, wastepiles, 2 * width)
    return Plans(found[:wanted], complete and len(found) <= wanted)


def every_plan(
    foundations: Sequence[Cards], wastepiles: Sequence[Cards], steps: int
) -> Thinking[Plans]:
    """The plans that lose nothing, labelling first the card that has fewest choices."""
    blank = tuple((_UNLABELLED,) * len(pile) for pile in wastepiles)
    todo = [Plan(blank, plan.open_slots(foundations), 0, plan.AFTER_AT_START, plan.BEFORE_AT_START)]
    found = []
    for step in range(steps):
        if not todo:
            break
        if step % _STEPS_A_SLICE == 0:
            yield
        piles, unseen, _, after, before = draft = todo.pop()
        tightest = _tightest(draft, wastepiles)
        if tightest is None:
            found.append(Labelling(piles, plan.settled(*draft)))
            continue
        choices, pile, depth = tightest
        below = [slot for slot in piles[pile][:depth] if slot != _UNLABELLED][-1:]
        above = [slot for slot in piles[pile][depth:] if slot != _UNLABELLED][:1]
        for slot in SLOTS_OF_RANK[wastepiles[pile][depth].rank]:
            if choices >> slot & 1:
                orders = after, before
                for lower, upper in pairwise([*below, slot, *above]):
                    orders = stacked(*orders, lower, upper)
                labels = replaced(piles, pile, replaced(piles[pile], depth, slot))
                todo.append(Plan(labels, unseen ^ 1 << slot, 0, *orders))
    return Plans(found, not todo)


def _tightest(draft: Plan, wastepiles: Sequence[Cards]) -> tuple[int, int, int] | None:
    """The slots open to the unlabelled card that has fewest, with its pile and depth."""
    after, before = rows(draft.after), rows(draft.before)
    tightest, fewest = None, SLOTS
    for pile, labels in enumerate(draft.piles):
        too_early, slots = [], 0
        for slot in reversed(labels):
            slots = slots if slot == _UNLABELLED else before[slot]
            too_early.append(slots)
        too_late = 0
        for depth, slot in enumerate(labels):
            if slot != _UNLABELLED:
                too_late = after[slot]
                continue
            choices = RANK_SETS[wastepiles[pile][depth].rank] & draft.unseen
            choices &= ~(too_late | too_early[-1 - depth])
            if choices.bit_count() < fewest:
                tightest, fewest = (choices, pile, depth), choices.bit_count()
    return tightest
