"""Calculation: find plans for the waste cards, and play the turned card as the best one would."""

from itertools import chain
from typing import NamedTuple

from retro.bots.calculation import plan
from retro.bots.calculation.ending import best_ending
from retro.bots.calculation.exact import find_plans
from retro.bots.calculation.labels import Labelling, checked, likely_plans, neighbours, rarity
from retro.bots.calculation.look_ahead import risk
from retro.bots.calculation.plan import FLOOR, Placing, Plan, foundation_of, placings
from retro.bots.calculation.value import UNIT, habit, value
from retro.bots.thinking import Advice, Thinking
from retro.cards import Card
from retro.games.calculation import FOUNDATIONS, HAND, WASTEPILES, View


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


class Decision(NamedTuple):
    """A move, and the plan that it was chosen for."""

    move: str
    marks: dict[Card, str]  # With the hand empty, a card that never goes up has none.
    can_win: bool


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
    """A card that is laid gets no reason, since its foundation depends on the pencil marks."""
    move = (yield from decide(view)).move
    return Advice(move, f"foundation {move[1]} needs it now" if move[1] in FOUNDATIONS else "")


def decide(view: View) -> Thinking[Decision]:
    if view.card is None:
        line = yield from best_ending(view.foundations, view.wastepiles)
        piles = dict(zip(WASTEPILES, map(list, view.wastepiles), strict=True))
        marks = {piles[move[0]].pop(): move[1] for move in line}
        return Decision(line[0], marks, not any(piles.values()))
    top = yield from _best_candidate(view, view.card.rank)
    slots = zip(chain(*view.wastepiles), chain(*top.labelling.labels), strict=True)
    marks = {card: foundation_of(slot) for card, slot in (*slots, (view.card, top.placing.slot))}
    return Decision(_first_step(view, top), marks, not top.after.lost)


def _best_candidate(view: View, rank: int) -> Thinking[Candidate]:
    table, choices = (view.foundations, view.wastepiles), []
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
    return top


def _safest(view: View, best_first: list[Candidate]) -> Thinking[Candidate]:
    moves: dict[str, list[Candidate]] = {}
    for choice in best_first:
        if choice.value < best_first[0].value - NEARLY:
            break
        move = _first_step(view, choice)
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
    """The placings of the `tried` best plans that have any. Unusual labels count against one."""
    merits = []
    for work, (worth, labelling) in enumerate(plans.items(), 1):
        if work % (3 * _VALUES_A_SLICE) == 1:
            yield
        merits.append((worth - rarity(labelling.labels), labelling))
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


def _first_step(view: View, choice: Candidate) -> str:
    """Build with the waste cards that the plan counts as played, and then place the turned card."""
    for source, labels in zip(WASTEPILES, choice.labelling.labels, strict=True):
        if labels and plan.is_next(labels[-1], view.foundations):
            return source + foundation_of(labels[-1])
    slot, pile = choice.placing
    return HAND + (foundation_of(slot) if pile is None else WASTEPILES[pile])
