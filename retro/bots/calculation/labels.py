"""Finds likely plans for a Calculation position, however it was reached."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from operator import itemgetter
from typing import NamedTuple

from retro.bots.calculation import plan
from retro.bots.calculation.plan import FLOOR, SLOTS_OF_RANK, Piles, Plan, linked, points_in, row
from retro.bots.calculation.value import habit
from retro.bots.thinking import Thinking
from retro.cards import Card, Cards

_POINT_COST = 10_000  # more than any run of unusual labels
_CHANGE_COST = 10_000  # likewise
_DRAFTS_A_SLICE = 300
_PLANS_A_SLICE = 24

# A plan in the making: its cost, its labels so far, and its unseen, lost and after.
_Draft = tuple[int, tuple[int, ...], int, int, int]


class Labelling(NamedTuple):
    labels: Piles  # of every waste card, even those that the plan counts as played
    plan: Plan


class Plans(NamedTuple):
    found: list[Labelling]
    complete: bool  # no plan that loses nothing is left out


def likely_plans(
    foundations: Sequence[Cards],
    wastepiles: Sequence[Cards],
    width: int,
    wanted: int,
    may_lose: bool = False,
    preferred: Mapping[Card, int] = {},
) -> Thinking[Plans]:
    """Label the piles from the bottom up, the tallest first, keeping the `width` cheapest drafts.

    A label is cheap if the trainer often saw it on top of the label beneath. It is dear if the
    card has a set of `preferred` slots, and this is not one of them.
    """
    yield
    free = plan.open_slots(foundations)
    tallest_first = sorted(range(len(wastepiles)), key=lambda pile: -len(wastepiles[pile]))
    drafts: list[_Draft] = [(0, (), free, 0, plan.AFTER_AT_START)]
    complete, work = True, 0
    for pile in tallest_first:
        for depth, costs in enumerate(_label_costs(wastepiles[pile], free, preferred)):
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


def _label_costs(
    pile: Cards, free: int, preferred: Mapping[Card, int]
) -> list[dict[int, list[tuple[int, int, int]]]]:
    """For each card and each label beneath it, its slots, their bits and their costs.

    A cost looks ahead: it is what the label adds to the cheapest way of labelling the whole pile.
    """
    choices = [[s for s in SLOTS_OF_RANK[card.rank] if free >> s & 1] for card in pile]
    costs, above = [], dict.fromkeys(choices[-1] if pile else (), 0)
    for upper, lower_slots in reversed(list(zip(pile, [[FLOOR], *choices], strict=False))):
        if upper in preferred:
            for slot in above:
                above[slot] += 0 if preferred[upper] >> slot & 1 else _CHANGE_COST
        card, cheapest = {}, {}
        for lower in lower_slots:
            totals = {slot: habit(lower, slot) + rest for slot, rest in above.items()}
            cheapest[lower] = least = min(totals.values())
            card[lower] = [(slot, 1 << slot, total - least) for slot, total in totals.items()]
        costs.append(card)
        above = cheapest
    return costs[::-1]


def rarity(labels: Piles) -> int:
    """How unusual the labels are. The next search may not find unusual ones again."""
    return sum(habit(*link) for pile in labels for link in pairwise((FLOOR, *pile)))


def neighbours(labelling: Labelling) -> Iterator[tuple[Piles, int]]:
    """The labels and unseen slots after each way of giving one waste card another slot."""
    labels, unseen = labelling.labels, labelling.plan.unseen
    waste = [slot for pile in labels for slot in pile]
    for one in waste:
        for other in SLOTS_OF_RANK[plan.RANK_OF[one]]:
            is_unseen = unseen >> other & 1
            if is_unseen or (other > one and other in waste):
                exchange = {one: other, other: one}
                piles = tuple(tuple(map(exchange.get, pile, pile)) for pile in labels)
                yield piles, unseen ^ (1 << one | 1 << other) if is_unseen else unseen


def checked(labels: Piles, unseen: int) -> Labelling | None:
    """The plan that has these labels, unless it has a cycle."""
    after = plan.AFTER_AT_START
    for pile in labels:
        for lower, upper in pairwise(pile):
            later = row(after, lower)
            if later >> upper & 1:
                return None
            after = linked(after, upper, later)
    return _labelling(labels, unseen, 0, after)


def _finished(draft: _Draft, wastepiles: Sequence[Cards], order: list[int]) -> Labelling:
    _, labels, unseen, lost, after = draft
    piles: list[tuple[int, ...]] = [() for _ in wastepiles]
    for index in order:
        piles[index], labels = labels[: len(wastepiles[index])], labels[len(wastepiles[index]) :]
    return _labelling(tuple(piles), unseen, lost, after)


def _labelling(labels: Piles, unseen: int, lost: int, after: int) -> Labelling:
    before = plan.BEFORE_AT_START
    for pile in labels:
        for lower, upper in pairwise(pile):
            before = linked(before, lower, row(before, upper))
    return Labelling(labels, plan.settled(labels, unseen, lost, after, before))
