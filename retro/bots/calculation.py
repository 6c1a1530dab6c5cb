"""Calculation: find plans for the waste cards, and play the turned card as the best one would."""

from typing import NamedTuple

from retro.bots.calculation_ending import best_ending
from retro.bots.calculation_labels import Labelling, find_plans
from retro.bots.calculation_plan import PER_FOUNDATION, Placing, foundation_of, placings, row
from retro.bots.calculation_value import UNIT, value
from retro.bots.thinking import Advice, Thinking
from retro.cards import rank_name
from retro.games.calculation import HAND, SEQUENCES, WASTEPILES, View


class Effort(NamedTuple):
    width: int  # plans to find
    tried: int  # how many of the best of them try the turned card
    enough: int  # a value that calls for no further effort


class Choice(NamedTuple):
    value: int
    labelling: Labelling
    placing: Placing


EFFORTS = (Effort(24, 6, 5 * UNIT), Effort(120, 24, 0), Effort(400, 100, 0))
SALVAGE = Effort(60, 20, 0)
_VALUES_A_SLICE = 28


def best(view: View) -> Thinking[Advice]:
    if view.card is None:
        move = (yield from best_ending(view.foundations, view.wastepiles)).moves[0]
        return Advice(move, f"foundation {move[1]} needs it now")
    rank, choice = view.card.rank, None
    for effort in EFFORTS:
        found = yield from find_plans(view.foundations, view.wastepiles, effort.width)
        choice = (yield from _choice(found.likely, rank, effort.tried)) or choice
        if choice and choice.value >= effort.enough:
            break
        if found.complete and len(found.likely) <= effort.tried:
            break
    if choice is None:
        found = yield from find_plans(view.foundations, view.wastepiles, SALVAGE.width, True)
        choice = yield from _choice(found.likely, rank, SALVAGE.tried, may_lose=True)
    assert choice, "a plan that may lose points has a place for every card"
    return _first_step(rank, choice.labelling, choice.placing)


def _choice(
    labellings: list[Labelling], rank: int, tried: int, may_lose: bool = False
) -> Thinking[Choice | None]:
    """The best placing under the `tried` best plans that have one."""
    worth: list[int] = []
    for labelling in labellings:
        if len(worth) % _VALUES_A_SLICE == 0:
            yield
        worth.append(value(labelling.plan) if len(labellings) > tried else 0)
    choice, work = None, 0
    for index in sorted(range(len(labellings)), key=lambda index: -worth[index]):
        work_before = work
        for placing, plan in placings(labellings[index].plan, rank, may_lose):
            if work % _VALUES_A_SLICE == 0:
                yield
            work += 1
            outcome = value(plan)
            if choice is None or outcome > choice.value:
                choice = Choice(outcome, labellings[index], placing)
        tried -= work > work_before
        if not tried:
            break
    return choice


def _first_step(rank: int, labelling: Labelling, placing: Placing) -> Advice:
    """Play waste cards only when they are in the way: until then, other plans stay open."""
    (labels, plan), (slot, pile) = labelling, placing
    if pile is not None and not plan.piles[pile] and () in labels:
        pile = labels.index(())
    if pile is None:
        in_the_way = row(plan.before, slot)
    else:
        leaving = labels[pile][len(plan.piles[pile]) :]
        in_the_way = row(plan.before, leaving[0]) if leaving else 0
    waste = sum(1 << label for cards in labels for label in cards)
    for source, cards in zip(WASTEPILES, labels, strict=True):
        top = 1 << cards[-1] if cards else 0
        if top & in_the_way and row(plan.before, cards[-1]) & waste == top:
            reason = f"makes way for the turned {rank_name(rank)}"
            return Advice(source + foundation_of(cards[-1]), reason)
    target = foundation_of(slot)
    if pile is None:
        return Advice(HAND + target, f"foundation {target} needs it now")
    if plan.lost >> slot & 1:
        return Advice(HAND + WASTEPILES[pile], "it does least harm there")
    previous = SEQUENCES[slot // PER_FOUNDATION][slot % PER_FOUNDATION]
    reason = f"for foundation {target}, after its {rank_name(previous)}"
    return Advice(HAND + WASTEPILES[pile], reason)
