"""Calculation: find plans for the waste cards, and play the turned card as the best one would."""

from itertools import pairwise
from typing import NamedTuple

from retro.bots.calculation import plan
from retro.bots.calculation.ending import best_ending
from retro.bots.calculation.exact import find_plans
from retro.bots.calculation.labels import Labelling, checked, likely_plans, neighbours
from retro.bots.calculation.look_ahead import risk
from retro.bots.calculation.plan import FLOOR, Placing, Plan, foundation_of, placings
from retro.bots.calculation.value import UNIT, habit, value
from retro.bots.thinking import Advice, Thinking
from retro.cards import rank_name
from retro.games.calculation import HAND, SEQUENCES, WASTEPILES, View


class Effort(NamedTuple):
    width: int  # of the search for plans
    plans: int  # how many of those found are valued
    climbs: int  # how many times the best so far has its neighbours valued too
    tried: int  # how many of the best of them try the turned card
    enough: int = 0  # a value that calls for no further effort


class Candidate(NamedTuple):
    value: int
    labelling: Labelling
    placing: Placing
    after: Plan


EFFORTS = (
    Effort(48, 24, 0, 6, enough=34 * UNIT // 10),
    Effort(200, 60, 3, 12, enough=2 * UNIT),
    Effort(600, 200, 8, 40),
)
SALVAGE = Effort(100, 60, 0, 20)
# Below a safe value, the moves that are nearly as good as the best are judged by the next card.
SAFE, NEARLY, MOVES_JUDGED, PLANS_A_MOVE = 1000, 200, 3, 4
_VALUES_A_SLICE = 12

# Two plans of exactly the same value are nearly always alike, so only one of them is kept.
ByValue = dict[int, Labelling]


def best(view: View) -> Thinking[Advice]:
    if view.card is None:
        return _build((yield from best_ending(view.foundations, view.wastepiles))[0])
    rank, table, choices = view.card.rank, (view.foundations, view.wastepiles), []
    for effort in EFFORTS:
        found, complete = yield from find_plans(*table, effort.width, effort.plans)
        plans = yield from _valued(found, 0 if complete else effort.climbs)
        choices += yield from _choices(plans, rank, effort.tried)
        if any(choice.value >= effort.enough for choice in choices):
            break
        if complete and (len(plans) <= effort.tried or not choices):
            break
    if not choices:
        found, _ = yield from likely_plans(*table, SALVAGE.width, SALVAGE.plans, may_lose=True)
        plans = yield from _valued(found, SALVAGE.climbs)
        choices = yield from _choices(plans, rank, SALVAGE.tried, may_lose=True)
    choices.sort(key=lambda choice: -choice.value)
    top = choices[0]
    if top.value < SAFE and top.after.unseen and not top.after.lost:
        top = yield from _safest(view, choices)
    return _first_step(view, top.labelling, top.placing)


def _safest(view: View, best_first: list[Candidate]) -> Thinking[Candidate]:
    moves: dict[str, list[Candidate]] = {}
    for choice in best_first:
        if choice.value < best_first[0].value - NEARLY:
            break
        move = _first_step(view, choice.labelling, choice.placing).move
        if move not in moves and len(moves) < MOVES_JUDGED:
            moves[move] = [choice]
        elif (kept := moves.get(move)) and kept[-1].value != choice.value:
            moves[move] = [*kept, choice][:PLANS_A_MOVE]
    risks = []
    for kept in moves.values() if len(moves) > 1 else ():
        risks.append(((yield from risk([choice.after for choice in kept])), kept[0]))
    return min(risks, key=lambda judged: judged[0])[1] if risks else best_first[0]


def _valued(found: list[Labelling], climbs: int) -> Thinking[ByValue]:
    plans: ByValue = {}
    for work, labelling in enumerate(found):
        if work % _VALUES_A_SLICE == 0:
            yield
        plans.setdefault(value(labelling.plan), labelling)
    seen, climbed = {labelling.labels for labelling in found}, set[int]()
    while len(climbed) < min(climbs, len(plans)):
        summit = max(plans.keys() - climbed)
        climbed.add(summit)
        for work, (labels, unseen) in enumerate(neighbours(plans[summit])):
            if work % _VALUES_A_SLICE == 0:
                yield
            if labels not in seen and (neighbour := checked(labels, unseen)):
                plans.setdefault(value(neighbour.plan), neighbour)
            seen.add(labels)
    return plans


def _choices(
    plans: ByValue, rank: int, tried: int, may_lose: bool = False
) -> Thinking[list[Candidate]]:
    """The placings of the `tried` best plans that have any.

    Unusual labels count against a plan, since the next hint might not find it again.
    """
    merits = []
    for work, (worth, labelling) in enumerate(plans.items(), 1):
        if work % (3 * _VALUES_A_SLICE) == 1:
            yield
        links = (link for pile in labelling.labels for link in pairwise((FLOOR, *pile)))
        merits.append((worth - sum(habit(*link) for link in links), labelling))
    choices: list[Candidate] = []
    for _, labelling in sorted(merits, key=lambda merit: -merit[0]):
        so_far = len(choices)
        for placing, after in placings(labelling.plan, rank, may_lose):
            if len(choices) % _VALUES_A_SLICE == 0:
                yield
            merit = value(after)
            if placing.pile is not None:
                merit -= habit((FLOOR, *after.piles[placing.pile])[-2], placing.slot)
            choices.append(Candidate(merit, labelling, placing, after))
        if len(choices) > so_far:
            tried -= 1
        if not tried:
            break
    return choices


def _first_step(view: View, labelling: Labelling, placing: Placing) -> Advice:
    """Build with the waste cards that the plan counts as played, and then place the turned card."""
    for source, labels in zip(WASTEPILES, labelling.labels, strict=True):
        if labels and plan.is_next(labels[-1], view.foundations):
            return _build(source + foundation_of(labels[-1]))
    slot, pile = placing
    if pile is None:
        return _build(HAND + foundation_of(slot))
    if labelling.plan.lost >> slot & 1:
        return Advice(HAND + WASTEPILES[pile])
    previous = rank_name(SEQUENCES[slot // plan.PER_FOUNDATION][slot % plan.PER_FOUNDATION])
    reason = f"for foundation {foundation_of(slot)}, after its {previous}"
    return Advice(HAND + WASTEPILES[pile], reason)


def _build(move: str) -> Advice:
    return Advice(move, f"foundation {move[1]} needs it now")
