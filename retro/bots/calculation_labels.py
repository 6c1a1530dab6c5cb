"""Finds plans for a Calculation position, however it was reached."""

from collections.abc import Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from retro.bots.calculation_plan import (
    AFTER_AT_START,
    ALL_SLOTS,
    BEFORE_AT_START,
    FLOOR,
    PER_FOUNDATION,
    RANK_SETS,
    SLOTS,
    SLOTS_OF_RANK,
    Piles,
    Plan,
    linked,
    points_in,
    row,
    rows,
    settled,
    stacked,
)
from retro.bots.calculation_value import habit
from retro.bots.thinking import Thinking
from retro.cards import Cards
from retro.games.rules import replaced

_POINT_COST = 10_000  # more than any run of unusual labels
_DRAFTS_A_SLICE = 350
_PLANS_A_SLICE = 40
_STEPS_A_SLICE = 50
_UNLABELLED = -1

# A plan in the making: its cost, its labels so far, and its unseen, lost and after.
_Draft = tuple[int, tuple[int, ...], int, int, int]


class Labelling(NamedTuple):
    labels: Piles  # of every waste card, even those that the plan counts as played
    plan: Plan
    oddness: int = 0  # how much less usual its labels are than they could be


class Plans(NamedTuple):
    found: list[Labelling]
    complete: bool  # no plan that loses nothing is left out


def find_plans(
    foundations: Sequence[Cards], wastepiles: Sequence[Cards], width: int, wanted: int
) -> Thinking[Plans]:
    """Up to `wanted` plans that lose nothing: likely ones, or failing that, any."""
    plans = yield from likely_plans(foundations, wastepiles, width, wanted)
    if plans.found or plans.complete:
        return plans
    found, complete = yield from every_plan(foundations, wastepiles, 2 * width)
    return Plans(found[:wanted], complete and len(found) <= wanted)


def likely_plans(
    foundations: Sequence[Cards],
    wastepiles: Sequence[Cards],
    width: int,
    wanted: int,
    may_lose: bool = False,
) -> Thinking[Plans]:
    """Label the piles from the bottom up, the tallest first, keeping the `width` cheapest drafts.

    A label is cheap if the trainer often saw it on top of the label beneath.
    """
    open_slots = ALL_SLOTS ^ _filled(foundations)
    tallest_first = sorted(range(len(wastepiles)), key=lambda pile: -len(wastepiles[pile]))
    drafts: list[_Draft] = [(0, (), open_slots, 0, AFTER_AT_START)]
    complete, work = True, 0
    for pile in tallest_first:
        for depth, costs in enumerate(_label_costs(wastepiles[pile], open_slots)):
            steps: list[tuple[int, _Draft, int, int, int]] = []
            for draft in drafts:
                cost, labels, unseen, lost, after = draft
                beneath = labels[-1] if depth else FLOOR
                later = row(after, beneath)
                for slot, bit, extra in costs[beneath]:
                    if not unseen & bit:
                        continue
                    if not (lost | later) & bit:
                        steps.append((cost + extra, draft, slot, later, lost))
                    elif may_lose:
                        extra += _POINT_COST * points_in(later & ~lost)
                        steps.append((cost + extra, draft, slot, later, lost | later))
                work += 1
                if not work % _DRAFTS_A_SLICE:
                    yield
            steps.sort(key=itemgetter(0))
            # When room is short, keep one of the drafts that leave the same choices to the rest.
            crowded, is_top = len(steps) > width, depth == len(wastepiles[pile]) - 1
            complete, drafts, kinds = complete and not crowded, [], set()
            for cost, (_, labels, unseen, _, after), slot, later, lost in steps:
                unseen ^= 1 << slot
                kind = unseen if is_top else unseen << 6 | slot
                if crowded and kind in kinds:
                    continue
                kinds.add(kind)
                drafts.append((cost, (*labels, slot), unseen, lost, linked(after, slot, later)))
                if len(drafts) == width:
                    break
                work += 1
                if not work % _DRAFTS_A_SLICE:
                    yield
    plans: list[Labelling] = []
    for draft in drafts[:wanted]:
        if len(plans) % _PLANS_A_SLICE == 0:
            yield
        plans.append(_finished(draft, wastepiles, tallest_first))
    return Plans(plans, complete and len(drafts) <= wanted)


def _label_costs(pile: Cards, open_slots: int) -> list[dict[int, list[tuple[int, int, int]]]]:
    """For each card and each label beneath it, its slots, their bits and their costs.

    A cost looks ahead: it is what the label adds to the cheapest way of labelling the whole pile.
    """
    choices = [[s for s in SLOTS_OF_RANK[card.rank] if open_slots >> s & 1] for card in pile]
    costs, above = [], dict.fromkeys(choices[-1] if pile else (), 0)
    for lower_slots in reversed([[FLOOR], *choices][:-1]):
        card, cheapest = {}, {}
        for lower in lower_slots:
            totals = {slot: habit(lower, slot) + rest for slot, rest in above.items()}
            cheapest[lower] = least = min(totals.values())
            card[lower] = [(slot, 1 << slot, total - least) for slot, total in totals.items()]
        costs.append(card)
        above = cheapest
    return costs[::-1]


def _filled(foundations: Sequence[Cards]) -> int:
    heights = enumerate(len(cards) - 1 for cards in foundations)
    return sum((1 << height) - 1 << PER_FOUNDATION * index for index, height in heights)


def _finished(draft: _Draft, wastepiles: Sequence[Cards], order: list[int]) -> Labelling:
    cost, labels, unseen, lost, after = draft
    by_pile = {}
    for index in order:
        by_pile[index], labels = labels[: len(wastepiles[index])], labels[len(wastepiles[index]) :]
    piles = tuple(by_pile[index] for index in range(len(order)))
    before = BEFORE_AT_START
    for pile in piles:
        for lower, upper in pairwise(pile):
            before = linked(before, lower, row(before, upper))
    return Labelling(piles, settled(piles, unseen, lost, after, before), cost)


def every_plan(
    foundations: Sequence[Cards], wastepiles: Sequence[Cards], steps: int
) -> Thinking[Plans]:
    """The plans that lose nothing, or as many as so many steps find.

    Labelling the card with fewest choices first finds the rare plans of a tangled position, or
    soon shows that there are none.
    """
    blank = tuple((_UNLABELLED,) * len(pile) for pile in wastepiles)
    todo = [Plan(blank, ALL_SLOTS ^ _filled(foundations), 0, AFTER_AT_START, BEFORE_AT_START)]
    found = []
    for step in range(steps):
        if not todo:
            break
        if step % _STEPS_A_SLICE == 0:
            yield
        piles, unseen, _, after, before = draft = todo.pop()
        tightest = _tightest(draft, wastepiles)
        if tightest is None:
            found.append(Labelling(piles, settled(*draft)))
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
