"""What could be known of a Calculation table at the time, without the order of the unseen cards."""

import math
from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from retro.bots.calculation import method
from retro.bots.calculation.exact import every_plan, find_plans
from retro.bots.calculation.labels import Labelling, likely_plans
from retro.bots.calculation.plan import Plan, foundation_of, placings, row
from retro.bots.calculation.position import Place, Position
from retro.bots.calculation.value import UNIT, value
from retro.bots.thinking import Thinking
from retro.cards import Card, Cards
from retro.games.calculation import HAND, WASTEPILES, State, play, view

GLANCE, CLOSE_LOOK = 24, 120  # These are widths of the search for plans.
_PROOF_STEPS = (160, 1200)  # The exact search goes on after it finds a plan, so it starts short.
_FEW = 6
_VALUES_A_SLICE = 12
_TURNS_A_SLICE = 3


class Outlook(NamedTuple):
    """The prospects of a table. A plan here is one in which no cards block each other."""

    chance: float  # This is the hints' estimate for the best plan.
    marks: Mapping[Card, str]  # They are those of the best plan.
    plan: Plan | None  # This is the best that was found.
    is_hopeless: bool  # It is proved that there is no plan.

    @property
    def homes(self) -> float:
        """How many piles a card to come can use, on average."""
        if self.plan is None or not self.plan.unseen:
            return 0
        piles, unseen, _, after, _ = self.plan
        shut = sum((row(after, pile[-1]) & unseen).bit_count() for pile in piles if pile)
        return len(piles) - shut / unseen.bit_count()

    def has_home(self, card: Card) -> bool:
        return self.plan is not None and any(placings(self.plan, card.rank, may_lose=False))


def outlook(table: State, width: int, card: Card | None = None) -> Thinking[Outlook]:
    """The hand is not looked at. `card` is a turned card that has yet to be placed."""
    piles = table.foundations, table.wastepiles
    found, is_complete = yield from find_plans(*piles, width, width // 3)
    for steps in _PROOF_STEPS if width == CLOSE_LOOK else ():
        if not is_complete and not any(_options(found, card)):
            found, is_complete = yield from every_plan(*piles, steps)
    valued = []
    for work, (labelling, plan) in enumerate(_options(found, card), 1):
        valued.append((value(plan), labelling, plan))
        if work % _VALUES_A_SLICE == 0:
            yield
        if work == width:
            break
    if not valued:
        return Outlook(0, {}, None, is_complete)
    worth, labelling, plan = max(valued, key=lambda option: option[0])
    labelled = zip(sum(table.wastepiles, ()), sum(labelling.labels, ()), strict=True)
    marks = {waste: foundation_of(slot) for waste, slot in labelled}
    chance = 1 / (1 + math.exp(-worth / UNIT)) if plan.unseen else 1
    return Outlook(chance, marks, plan, is_hopeless=False)


def _options(found: list[Labelling], card: Card | None) -> Iterator[tuple[Labelling, Plan]]:
    for labelling in found:
        if card is None:
            yield labelling, labelling.plan
        else:
            for _, plan in placings(labelling.plan, card.rank, may_lose=False):
                yield labelling, plan


def after_move(state: State, move: str) -> Thinking[Outlook]:
    """A move from a wastepile leaves the turned card still to be placed."""
    return outlook(play(state, move), CLOSE_LOOK, None if move[0] == HAND else view(state).card)


def first_block(states: Sequence[State]) -> Thinking[int | None]:
    """The move after which the waste cards are first proved to block, whatever their marks."""
    low, high = 0, len(states)  # A block lasts for ever, so a binary search finds it.
    while high - low > 1:
        middle = (low + high) // 2
        piles = states[middle].foundations, states[middle].wastepiles
        plans = yield from likely_plans(*piles, _FEW, 1)
        for steps in _PROOF_STEPS:
            if not plans.found and not plans.complete:
                plans = yield from every_plan(*piles, steps)
        low, high = (middle, high) if plans.found or not plans.complete else (low, middle)
    return low if high < len(states) else None


def chain(table: State, places: Mapping[Card, Place], first: Card | None) -> Cards:
    """The fewest cards that block each other, beginning with `first` if it is in such a chain.

    Each card in an even place waits for the next, which lies under the one after it. The last
    lies under the first. There are none if nothing blocks.
    """
    above = {card: pile[at + 1 :] for pile in table.wastepiles for at, card in enumerate(pile)}

    def loop(start: Card) -> Cards:
        paths: list[Cards] = [(start,)]
        seen = {start}
        for path in paths:
            foundation, step, _ = places[path[-1]]
            earlier = [c for c, p in places.items() if p.foundation == foundation and p.step < step]
            for awaited in sorted(earlier, key=lambda card: -places[card].step):
                if start in above[awaited]:
                    return (*path, awaited)
                paths += [(*path, awaited, card) for card in above[awaited] if card not in seen]
                seen.update(above[awaited])
        return ()

    if first and first in places and (found := loop(first)):
        return found
    return min(filter(None, map(loop, places)), key=len, default=())


class ByRules(NamedTuple):
    """A move as the five rules see it."""

    is_allowed: bool
    is_stuck: bool  # By the marks so far, the turned card blocked on every pile.


def by_rules(states: Sequence[State], history: Sequence[str]) -> Thinking[list[ByRules]]:
    """Each card is taken to have the mark that the rules like best for the pile it went to."""
    marks: dict[Card, str] = {}
    seen = []
    for number, (state, move) in enumerate(zip(states, history, strict=False)):
        if number % _TURNS_A_SLICE == 0:
            yield
        position = Position(view(state), marks)
        due, marks = method.builds(position), position.marks
        if move[1] not in WASTEPILES:
            # When the hand is empty and the marks lead no further, the rules allow any card.
            seen.append(ByRules(move in due or not (due or state.hand), is_stuck=False))
            continue
        choices = method.ranked(position)
        made = next(choice for choice in choices if choice.pile == move[1])
        marks[state.hand[0]] = made.place.foundation
        is_allowed = not due and method.deciding_rule(choices[0], made) is None
        seen.append(ByRules(is_allowed, all(choice.blocks for choice in choices)))
    return seen
