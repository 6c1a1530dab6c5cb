"""Plans for Calculation: the place on a foundation that each waste card is meant for.

The 48 places above the foundations' first cards are *slots*. A plan labels every waste card with
a slot of its rank. Foundations put their slots in order, and a wastepile does the same to its
cards, top first. If those orders form a cycle, the slots in it and after it are lost.

A set of slots is an integer with a bit for each. An order is 48 such sets side by side in one
long integer, so that one multiplication works out everything that follows from a new constraint.
"""

import struct
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from retro.cards import KING, Cards
from retro.games.calculation import CARD_POINTS, FOUNDATION_BONUS, FOUNDATIONS, SEQUENCES

SLOTS, PER_FOUNDATION = 48, 12
FLOOR = SLOTS  # what the first card of a pile lies on
RANK_OF = tuple(rank for sequence in SEQUENCES for rank in sequence[1:])
SLOTS_OF_RANK = tuple(tuple(s for s in range(SLOTS) if RANK_OF[s] == rank) for rank in range(14))
RANK_SETS = tuple(sum(1 << slot for slot in slots) for slots in SLOTS_OF_RANK)
FOUNDATION_SLOTS = tuple(0xFFF << PER_FOUNDATION * index for index in range(4))
ALL_SLOTS = sum(FOUNDATION_SLOTS)

_ROW_BITS = 64
_ROWS = struct.Struct(f"<{SLOTS}Q")
_FIRST_COLUMN = sum(1 << _ROW_BITS * slot for slot in range(SLOTS))

# Each slot's row includes the slot itself.
AFTER_AT_START = sum(
    (FOUNDATION_SLOTS[slot // PER_FOUNDATION] >> slot << slot) << _ROW_BITS * slot
    for slot in range(SLOTS)
)
BEFORE_AT_START = sum(
    (FOUNDATION_SLOTS[slot // PER_FOUNDATION] & (2 << slot) - 1) << _ROW_BITS * slot
    for slot in range(SLOTS)
)

Piles = tuple[tuple[int, ...], ...]


class Plan(NamedTuple):
    piles: Piles  # the slots of the waste cards, top last, less those that can be played now
    unseen: int  # slots left for the cards in the hand
    lost: int
    after: int  # for each slot, those that must be filled after it
    before: int  # and before it


class Placing(NamedTuple):
    """What becomes of the turned card."""

    slot: int
    pile: int | None  # None: straight to its foundation


def foundation_of(slot: int) -> str:
    return FOUNDATIONS[slot // PER_FOUNDATION]


def is_next(slot: int, foundations: Sequence[Cards]) -> bool:
    """Whether the slot is the one that its foundation needs now."""
    return len(foundations[slot // PER_FOUNDATION]) == slot % PER_FOUNDATION + 1


def open_slots(foundations: Sequence[Cards]) -> int:
    heights = enumerate(len(cards) - 1 for cards in foundations)
    filled = sum((1 << height) - 1 << PER_FOUNDATION * index for index, height in heights)
    return ALL_SLOTS ^ filled


def row(order: int, slot: int) -> int:
    return order >> _ROW_BITS * slot & ALL_SLOTS


def rows(order: int) -> tuple[int, ...]:
    return _ROWS.unpack(order.to_bytes(_ROWS.size, "little"))


def linked(order: int, slot: int, followers: int) -> int:
    """The order with `followers` added to every row that holds the slot."""
    return order | (order >> slot & _FIRST_COLUMN) * followers


def stacked(after: int, before: int, lower: int, upper: int) -> tuple[int, int]:
    """Both orders, once the card for one slot lies on the card for another."""
    return linked(after, upper, row(after, lower)), linked(before, lower, row(before, upper))


def points_in(slots: int) -> int:
    kings = slots & RANK_SETS[KING]
    return CARD_POINTS * slots.bit_count() + FOUNDATION_BONUS * kings.bit_count()


def settled(piles: Piles, unseen: int, lost: int, after: int, before: int) -> Plan:
    """The plan once every waste card that waits for nothing has gone to its foundation."""
    awaited = unseen | lost
    left = []
    for pile in piles:
        while pile and not row(before, pile[-1]) & awaited:
            pile = pile[:-1]
        left.append(pile)
    return Plan(tuple(left), unseen, lost, after, before)


def placings(plan: Plan, rank: int, may_lose: bool) -> Iterator[tuple[Placing, Plan]]:
    """Each thing that the plan can do with a turned card, and the plan that results."""
    piles, unseen, lost, after, before = plan
    for slot in SLOTS_OF_RANK[rank]:
        bit = 1 << slot
        if not unseen & bit:
            continue
        if row(before, slot) & (unseen | lost) == bit and not lost & bit:
            yield Placing(slot, None), settled(piles, unseen ^ bit, lost, after, before)
            continue
        for index, pile in enumerate(piles):
            if not pile and () in piles[:index]:
                continue  # one empty pile is as good as another
            grown = (*piles[:index], (*pile, slot), *piles[index + 1 :])
            if not pile:
                yield Placing(slot, index), Plan(grown, unseen ^ bit, lost, after, before)
                continue
            later = row(after, pile[-1])
            now_lost = lost | later if (lost | later) & bit else lost
            if may_lose or not now_lost:
                orders = stacked(after, before, pile[-1], slot)
                yield Placing(slot, index), Plan(grown, unseen ^ bit, now_lost, *orders)
