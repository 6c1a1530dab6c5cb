"""Calculation: find plans for the waste cards, and play the turned card as the best one would."""

from typing import NamedTuple

from retro.bots.calculation_ending import best_ending
from retro.bots.calculation_labels import Labelling, find_plans, likely_plans
from retro.bots.calculation_plan import FLOOR, PER_FOUNDATION, Placing, foundation_of, placings
from retro.bots.calculation_value import UNIT, habit, value
from retro.bots.thinking import Advice, Thinking
from retro.cards import rank_name
from retro.games.calculation import HAND, SEQUENCES, WASTEPILES, View


class Effort(NamedTuple):
    width: int  # of the search for plans
    plans: int  # how many of those found are valued
    tried: int  # how many of the best of them try the turned card
    enough: int = 0  # a value that calls for no further effort


class Choice(NamedTuple):
    value: int
    labelling: Labelling
    placing: Placing


EFFORTS = (
    Effort(48, 24, 6, 33 * UNIT // 10),
    Effort(200, 80, 12, 3 * UNIT // 2),
    Effort(700, 300, 40),
)
SALVAGE = Effort(100, 60, 20)
_VALUES_A_SLICE = 24


def best(view: View) -> Thinking[Advice]:
    if view.card is None:
        return _build((yield from best_ending(view.foundations, view.wastepiles)).moves[0])
    rank, table, choices = view.card.rank, (view.foundations, view.wastepiles), []
    for width, wanted, tried, enough in EFFORTS:
        plans = yield from find_plans(*table, width, wanted)
        choices += yield from _choices(plans.found, rank, tried)
        if any(choice.value >= enough for choice in choices):
            break
        if plans.complete and (len(plans.found) <= tried or not choices):
            break
    if not choices:
        plans = yield from likely_plans(*table, SALVAGE.width, SALVAGE.plans, may_lose=True)
        choices = yield from _choices(plans.found, rank, SALVAGE.tried, may_lose=True)
    _, labelling, placing = max(choices, key=lambda choice: choice.value)
    return _first_step(view, labelling, placing)


def _choices(
    labellings: list[Labelling], rank: int, tried: int, may_lose: bool = False
) -> Thinking[list[Choice]]:
    """The placings of the `tried` best plans that have any.

    Unusual labels count against a plan, since the next hint might not find it again.
    """
    by_value: dict[int, Labelling] = {}  # plans of just the same value are as good as the same
    for work, labelling in enumerate(labellings):
        if work % _VALUES_A_SLICE == 0:
            yield
        by_value.setdefault(value(labelling.plan), labelling)
    ranked = sorted(by_value, key=lambda worth: by_value[worth].oddness - worth)
    choices: list[Choice] = []
    for labelling in map(by_value.__getitem__, ranked):
        so_far = len(choices)
        for placing, plan in placings(labelling.plan, rank, may_lose):
            if len(choices) % _VALUES_A_SLICE == 0:
                yield
            top = () if placing.pile is None else plan.piles[placing.pile][-2:]
            oddness = habit(*(FLOOR, *top)[-2:]) if top else 0
            choices.append(Choice(value(plan) - oddness, labelling, placing))
        tried -= len(choices) > so_far
        if not tried:
            break
    return choices


def _first_step(view: View, labelling: Labelling, placing: Placing) -> Advice:
    """Build with the waste cards that the plan counts as played, and then place the turned card."""
    for source, labels in zip(WASTEPILES, labelling.labels, strict=True):
        for foundation, position in (divmod(slot, PER_FOUNDATION) for slot in labels[-1:]):
            if len(view.foundations[foundation]) == position + 1:
                return _build(source + foundation_of(labels[-1]))
    slot, pile = placing
    if pile is None:
        return _build(HAND + foundation_of(slot))
    if labelling.plan.lost >> slot & 1:
        return Advice(HAND + WASTEPILES[pile])
    previous = rank_name(SEQUENCES[slot // PER_FOUNDATION][slot % PER_FOUNDATION])
    reason = f"for foundation {foundation_of(slot)}, after its {previous}"
    return Advice(HAND + WASTEPILES[pile], reason)


def _build(move: str) -> Advice:
    return Advice(move, f"foundation {move[1]} needs it now")
