"""A table of Calculation as the method sees it: each waste card has a place on a foundation."""

from collections.abc import Iterator, Mapping
from functools import cache
from itertools import pairwise
from typing import NamedTuple

from retro.bots.calculation.plan import (
    AFTER_AT_START,
    ALL_SLOTS,
    PER_FOUNDATION,
    RANK_OF,
    SLOTS_OF_RANK,
    foundation_of,
    is_next,
    linked,
    open_slots,
    row,
)
from retro.cards import Card
from retro.games.calculation import WASTEPILES, View

Marks = Mapping[Card, str]  # This gives the foundation that a card is meant for, from "1" to "4".
EMPTY_STEP = 13  # An empty pile counts as the last step.


class Place(NamedTuple):
    foundation: str
    step: int  # A foundation's first card is step 1, and its king is step 13.
    rank: int


class Choice(NamedTuple):
    """One way to lay the turned card: a mark and a pile."""

    place: Place
    pile: str
    beneath: int  # This is the step of the pile's top card.
    covers_earlier: bool  # The pile holds an earlier card of the same foundation.
    blocks: bool  # The pile holds a card that must go up first, directly or by a chain.
    shuts_out: tuple[Place, ...]  # These cards to come could use the pile until now.
    leaves_homeless: tuple[Place, ...]  # These cards to come would lose their last pile.

    @property
    def gap(self) -> int:
        return abs(self.place.step - self.beneath)


@cache
def place_of(slot: int) -> Place:
    return Place(foundation_of(slot), slot % PER_FOUNDATION + 2, RANK_OF[slot])


def _slot_of(place: Place) -> int:
    return (int(place.foundation) - 1) * PER_FOUNDATION + place.step - 2


def _places(slots: int) -> tuple[Place, ...]:
    found = []
    while slots:
        found.append(place_of((slots & -slots).bit_length() - 1))
        slots &= slots - 1
    return tuple(found)


def _is_before(slot: int, other: int) -> bool:
    return bool(row(AFTER_AT_START, slot) >> other & 1)


class Position:
    def __init__(self, view: View, marks: Marks) -> None:
        """A waste card without a mark that can still be kept gets the likeliest free place."""
        self.view = view
        self._to_come = open_slots(view.foundations)
        self._slots: dict[Card, int] = {}
        for card in (card for pile in view.wastepiles for card in pile):
            for slot in self._free_slots(card):
                if foundation_of(slot) == marks.get(card):
                    self._assign(card, slot)
        for pile in view.wastepiles:
            for depth, card in enumerate(pile):
                if card not in self._slots:
                    self._assign(card, self._guess(card, pile[:depth], pile[depth + 1 :]))
        self._piles = [[self._slots[card] for card in pile] for pile in view.wastepiles]
        self._after = AFTER_AT_START
        for lower, upper in (pair for slots in self._piles for pair in pairwise(slots)):
            self._after = linked(self._after, upper, row(self._after, lower))
        self._shut = [row(self._after, slots[-1]) if slots else 0 for slots in self._piles]

    def _free_slots(self, card: Card) -> list[int]:
        return [slot for slot in SLOTS_OF_RANK[card.rank] if self._to_come >> slot & 1]

    def _assign(self, card: Card, slot: int) -> None:
        self._slots[card] = slot
        self._to_come ^= 1 << slot

    def _guess(self, card: Card, below: tuple[Card, ...], above: tuple[Card, ...]) -> int:
        lower = [self._slots[other] for other in below]
        upper = [self._slots[other] for other in above if other in self._slots]
        beneath = place_of(lower[-1]).step if lower else EMPTY_STEP

        def cost(slot: int) -> tuple[int, int]:
            clashes = sum(_is_before(other, slot) for other in lower)
            clashes += sum(_is_before(slot, other) for other in upper)
            return clashes, abs(place_of(slot).step - beneath)

        return min(self._free_slots(card), key=cost)

    @property
    def places(self) -> dict[Card, Place]:
        """Of every waste card."""
        return {card: place_of(slot) for card, slot in self._slots.items()}

    @property
    def marks(self) -> dict[Card, str]:
        return {card: foundation_of(slot) for card, slot in self._slots.items()}

    def free_places(self, card: Card) -> list[Place]:
        """The places of the card's rank that no waste card is marked for."""
        return [place_of(slot) for slot in self._free_slots(card)]

    def is_needed(self, place: Place) -> bool:
        return is_next(_slot_of(place), self.view.foundations)

    def holder(self, foundation: str, rank: int) -> Card | None:
        """The waste card that is marked for this place."""
        marked = (card for card, mark in self.marks.items() if mark == foundation)
        return next((card for card in marked if card.rank == rank), None)

    def pile_of(self, card: Card) -> str:
        return next(n for n, p in zip(WASTEPILES, self.view.wastepiles, strict=True) if card in p)

    def homeless(self) -> tuple[Place, ...]:
        """The places still to be filled from the hand that every pile shuts out."""
        return _places(_in_all(self._shut) & self._to_come)

    def choices(self) -> Iterator[Choice]:
        """Every mark and pile for the turned card."""
        for slot in self._free_slots(self.view.card) if self.view.card else ():
            bit = 1 << slot
            others = self._to_come ^ bit
            housed = others & ~_in_all(self._shut)
            for index, (slots, shut) in enumerate(zip(self._piles, self._shut, strict=True)):
                # Whatever must wait for this card will now wait for all of the pile as well.
                after = [each | shut if each & bit else each for each in self._shut]
                after[index] = shut | row(self._after, slot)
                yield Choice(
                    place_of(slot),
                    WASTEPILES[index],
                    place_of(slots[-1]).step if slots else EMPTY_STEP,
                    any(_is_before(other, slot) for other in slots),
                    bool(shut & bit),
                    _places(after[index] & ~shut & others),
                    _places(_in_all(after) & housed),
                )

    def chain(self, place: Place, pile: str) -> tuple[Card, ...]:
        """The fewest waste cards that show why the place must wait for the pile, or none.

        The place comes after the first card on its foundation. From there on, a card lies under
        the next one, which in turn comes after the one that follows it. The last is in the pile.
        """
        target = self.view.wastepiles[WASTEPILES.index(pile)]
        todo: list[tuple[tuple[Card, ...], int]] = [((), _slot_of(place))]
        seen: set[Card] = set()
        for path, slot in todo:
            earlier = [c for c, at in self._slots.items() if at != slot and _is_before(at, slot)]
            earlier.sort(key=lambda card: -self._slots[card])
            if found := next((card for card in earlier if card in target), None):
                return (*path, found)
            for card in earlier:
                cards = self.view.wastepiles[WASTEPILES.index(self.pile_of(card))]
                for above in cards[cards.index(card) + 1 :]:
                    if above not in seen:
                        seen.add(above)
                        todo.append(((*path, card, above), self._slots[above]))
        return ()


def _in_all(sets: list[int]) -> int:
    common = ALL_SLOTS
    for each in sets:
        common &= each
    return common
