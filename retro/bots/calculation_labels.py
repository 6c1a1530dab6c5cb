"""Finds likely plans for a Calculation position, however it was reached."""

from collections.abc import Sequence
from operator import itemgetter
from typing import NamedTuple

from retro.bots.calculation_plan import (
    AFTER_AT_START,
    ALL_SLOTS,
    BEFORE_AT_START,
    FLOOR,
    PER_FOUNDATION,
    SLOTS,
    SLOTS_OF_RANK,
    Piles,
    Plan,
    linked,
    points_in,
    row,
    settled,
)
from retro.bots.calculation_value import HABIT, weights
from retro.bots.thinking import Thinking
from retro.cards import Cards

_POINT_COST = 10_000  # more than any run of unusual labels
_DRAFTS_A_SLICE = 350
_PLANS_A_SLICE = 40

# A plan in the making: its cost, its labels so far, and its unseen, lost and after.
_Draft = tuple[int, tuple[int, ...], int, int, int]


class Labelling(NamedTuple):
    labels: Piles  # of every waste card, even those that the plan counts as played
    plan: Plan


class Plans(NamedTuple):
    likely: list[Labelling]  # the likeliest first
    complete: bool  # no plan that loses nothing is left out


def find_plans(
    foundations: Sequence[Cards], wastepiles: Sequence[Cards], width: int, may_lose: bool = False
) -> Thinking[Plans]:
    """Label the waste cards from the bottom up, keeping the `width` cheapest drafts.

    A label is cheap if the trainer often saw it on top of the label beneath.
    """
    weight = weights()
    filled = sum(
        (1 << len(cards) - 1) - 1 << PER_FOUNDATION * index
        for index, cards in enumerate(foundations)
    )
    drafts: list[_Draft] = [(0, (FLOOR,), ALL_SLOTS ^ filled, 0, AFTER_AT_START)]
    places = [[0] for _ in wastepiles]  # where a draft's labels hold each pile's, from the floor up
    complete, work = True, 0
    for number, (pile, rank) in enumerate(_in_likely_order(wastepiles), 1):
        beneath = places[pile][-1]
        places[pile].append(number)
        slots = [(slot, 1 << slot) for slot in SLOTS_OF_RANK[rank] if not filled >> slot & 1]
        steps = []
        for draft in drafts:
            cost, labels, unseen, lost, after = draft
            later = row(after, labels[beneath])
            habits = HABIT + labels[beneath] * SLOTS
            for slot, bit in slots:
                if not unseen & bit:
                    continue
                if not (lost | later) & bit:
                    steps.append((cost + weight[habits + slot], draft, slot, later, lost))
                elif may_lose:
                    dearer = weight[habits + slot] + _POINT_COST * points_in(later & ~lost)
                    steps.append((cost + dearer, draft, slot, later, lost | later))
            work += 1
            if not work % _DRAFTS_A_SLICE:
                yield
        complete = complete and len(steps) <= width
        steps.sort(key=itemgetter(0))
        drafts = []
        for cost, (_, labels, unseen, _, after), slot, later, lost in steps[:width]:
            after = linked(after, slot, later)
            drafts.append((cost, (*labels, slot), unseen ^ 1 << slot, lost, after))
            work += 1
            if not work % _DRAFTS_A_SLICE:
                yield
    plans: list[Labelling] = []
    for draft in drafts:
        if len(plans) % _PLANS_A_SLICE == 0:
            yield
        plans.append(_finished(draft, places))
    return Plans(plans, complete)


def _in_likely_order(wastepiles: Sequence[Cards]) -> list[tuple[int, int]]:
    """Each card's pile and rank, as if the piles had grown at an even pace."""
    cards = sorted(
        (1000 * depth // len(pile), index, card.rank)
        for index, pile in enumerate(wastepiles)
        for depth, card in enumerate(pile)
    )
    return [(index, rank) for _, index, rank in cards]


def _finished(draft: _Draft, places: list[list[int]]) -> Labelling:
    _, labels, unseen, lost, after = draft
    piles = tuple(tuple(labels[place] for place in pile[1:]) for pile in places)
    before = BEFORE_AT_START
    for pile in piles:
        for depth in range(1, len(pile)):
            before = linked(before, pile[depth - 1], row(before, pile[depth]))
    return Labelling(piles, settled(piles, unseen, lost, after, before))
