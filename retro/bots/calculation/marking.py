"""Chooses the pencil marks that go with the strong player's move, changing as few as it can.

The strong player plans afresh at every move, and its plans differ in ways that hardly matter.
"""

from collections.abc import Iterable
from itertools import chain

from retro.bots.calculation import method
from retro.bots.calculation.labels import Labelling, checked, likely_plans, neighbours, rarity
from retro.bots.calculation.look_ahead import chance
from retro.bots.calculation.plan import (
    ALL_SLOTS,
    FOUNDATION_SLOTS,
    RANK_SETS,
    Piles,
    Plan,
    foundation_of,
    is_next,
    open_slots,
    placings,
)
from retro.bots.calculation.player import Decision
from retro.bots.calculation.position import Marks, Position
from retro.bots.calculation.value import value
from retro.bots.thinking import Thinking
from retro.cards import Card
from retro.games import calculation
from retro.games.calculation import FOUNDATIONS, HAND, WASTEPILES, State, View

TOLERANCE = 15  # Marks are kept until they cost this many wins in a hundred, or half of them.
ALIKE = 2  # Chances that differ by no more than so many in a hundred are about as good.
_WIDTH = 60
_PLANS_A_SLICE = 8


def after(view: View, move: str) -> View:
    """The table after the move, with no new card turned."""
    state = State(view.foundations, view.wastepiles, (view.card,) if view.card else ())
    return calculation.view(calculation.play(state, move))


def on_show(view: View) -> list[Card]:
    return [*chain(*view.wastepiles), *filter(None, [view.card])]


def changes(old: Marks, new: Marks) -> list[Card]:
    """A mark that is only filled in is no change."""
    return [card for card, mark in new.items() if old.get(card, mark) != mark]


def plan_of(view: View, marks: Marks) -> Plan | None:
    """None unless each waste card has an open place of its own, and nothing blocks."""
    labelling = _labelling_of(view, marks)
    return labelling.plan if labelling else None


def _labelling_of(view: View, marks: Marks) -> Labelling | None:
    unseen = open_slots(view.foundations)
    for card in chain(*view.wastepiles):
        if not unseen & (bit := _bit(card, marks.get(card))):
            return None
        unseen ^= bit
    piles = ([_bit(card, marks[card]).bit_length() - 1 for card in p] for p in view.wastepiles)
    return checked(tuple(map(tuple, piles)), unseen)


def _bit(card: Card, mark: str | None) -> int:
    """The set of the one slot that the mark names. It is empty for a foundation's first card."""
    return RANK_SETS[card.rank] & FOUNDATION_SLOTS[FOUNDATIONS.index(mark)] if mark else 0


def merged(view: View, *wishes: Marks) -> dict[Card, str]:
    """Each card on show gets the first of these marks whose place is free, or else any that is."""
    free, cards, marks = open_slots(view.foundations), on_show(view), {}
    for wish in (*wishes, *(dict.fromkeys(cards, name) for name in FOUNDATIONS)):
        for card in cards:
            if card not in marks and free & (bit := _bit(card, wish.get(card))):
                marks[card] = wish[card]
                free ^= bit
    return {card: marks[card] for card in cards}


def built(view: View, move: str) -> dict[Card, str]:
    """The mark that a build forces."""
    card = view.top(move[0])
    return {card: move[1]} if card and move[1] in FOUNDATIONS else {}


def closest(view: View, decision: Decision, marks: Marks) -> Thinking[dict[Card, str] | None]:
    """The marks nearest to these under which the move is sound, if any are found."""
    if decision.can_win and not view.card:
        # The rest of the game is known, so one change to the whole line is the last one needed.
        agree = not changes(marks, built(view, decision.move)) and plan_of(view, marks)
        return dict(marks) if agree else decision.marks
    search = _Search(view, decision.move, marks)
    if decision.can_win:
        own = _labelling_of(search.table, decision.marks)
        assert own, "the strong player's move suits its own plan"
        most = chance((yield from search.worth(own)) or 0)
        search.least = max(most - TOLERANCE, most // 2)
        yield from search.consider([own])
        yield from search.approach()
    found, _ = yield from likely_plans(
        search.table.foundations, search.table.wastepiles, _WIDTH, _WIDTH, False, search.wishes()
    )
    yield from search.consider(found)
    yield from search.approach()
    if search.best is None:
        return None
    new = search.marks_of(search.best.labels)
    if view.card and view.card not in marks and decision.move[1] in WASTEPILES:
        yield
        turn = method.turn(Position(view, new))
        taught = {**new, view.card: turn.mark}
        yield
        # The method's own mark needs no excuse, so it is preferred if it is about as good.
        if turn.move == decision.move and (plan := plan_of(search.table, taught)):
            least = max(search.least, chance(value(search.best.plan)) - ALIKE)
            return taught if chance(value(plan)) >= least else new
    return new


class _Search:
    """It labels the table as the move leaves it, and keeps the best sound labelling so far."""

    def __init__(self, view: View, move: str, marks: Marks) -> None:
        self._view, self._move, self._old = view, move, marks
        self.table = after(view, move)
        self._waste = list(chain(*self.table.wastepiles))
        self.least = 0  # This is the lowest chance of winning that counts as sound.
        self.best: Labelling | None = None
        self._cost = (len(marks) + 1, 0)  # These are the changes, and then a tie-break.

    def wishes(self) -> dict[Card, int]:
        """An unmarked card should leave the turned card's place alone."""
        turned = self.table.card
        spare = ALL_SLOTS ^ (_bit(turned, self._old.get(turned)) if turned else 0)
        return {c: _bit(c, self._old[c]) if c in self._old else spare for c in self._waste}

    def marks_of(self, labels: Piles) -> dict[Card, str]:
        marks = dict(zip(self._waste, map(foundation_of, chain(*labels)), strict=True))
        marks |= built(self._view, self._move)
        if (turned := self.table.card) and turned in self._old:
            free = open_slots(self.table.foundations) - sum(1 << slot for slot in chain(*labels))
            names = (self._old[turned], *FOUNDATIONS)
            marks[turned] = next(name for name in names if free & _bit(turned, name))
        return marks

    def _changes(self, labels: Piles) -> int:
        return len(changes(self._old, self.marks_of(labels)))

    def worth(self, labelling: Labelling) -> Thinking[int | None]:
        """The value once the turned card is placed, or None if these labels make no sense of it."""
        source, target = self._move[0], self._move[1]
        if self.table.card:
            yield
            placed = placings(labelling.plan, self.table.card.rank, may_lose=False)
            return max((value(plan) for _, plan in placed), default=None)
        if source == HAND and target in WASTEPILES:
            slot = labelling.labels[WASTEPILES.index(target)][-1]
            if is_next(slot, self.table.foundations):
                return None  # A card is never laid for a foundation that would take it now.
        return value(labelling.plan)

    def consider(self, labellings: Iterable[Labelling]) -> Thinking[None]:
        for work, labelling in enumerate(labellings):
            if work % _PLANS_A_SLICE == 0:
                yield
            if (count := self._changes(labelling.labels)) > self._cost[0]:
                continue
            worth = yield from self.worth(labelling)
            if worth is not None and chance(worth) >= self.least:
                cost = count, rarity(labelling.labels) - worth
                if cost < self._cost:
                    self.best, self._cost = labelling, cost

    def approach(self) -> Thinking[None]:
        """Take back one change after another, for as long as the move stays sound."""
        start = None
        while self.best and self.best is not start and self._cost[0]:
            start, nearer = self.best, []
            for work, (labels, unseen) in enumerate(neighbours(start)):
                if work % _PLANS_A_SLICE == 0:
                    yield
                if self._changes(labels) < self._cost[0] and (found := checked(labels, unseen)):
                    nearer.append(found)
            yield from self.consider(nearer)
