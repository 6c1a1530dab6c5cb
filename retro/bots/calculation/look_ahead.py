"""Judges a move by the next card: for each rank, the best that any of the move's plans can do.

A plan's value is that of a player who is bound to it. A move that suits several plans leaves the
choice among them until the next card is seen, and this is what finds such moves.
"""

from collections.abc import Sequence
from itertools import accumulate

from retro.bots.calculation.plan import RANK_SETS, Plan, placings
from retro.bots.calculation.value import UNIT, value
from retro.bots.thinking import Thinking

_LEAST, _MOST, _STEP = -8 * UNIT, 12 * UNIT - 1, UNIT // 32
_EVEN = 2**24
# The chance of losing at each step of value. Whole numbers, so that every machine agrees.
_ODDS = accumulate(range(20 * 32 - 1), lambda odds, _: odds * 1057 // 1024, initial=5493)
_CHANCES = tuple(_EVEN**2 // (_EVEN + odds) for odds in _ODDS)
_VALUES_A_SLICE = 12


def _loss(worth: int) -> int:
    return _CHANCES[(min(max(worth, _LEAST), _MOST) - _LEAST) // _STEP]


def chance(worth: int) -> int:
    """The games in a hundred that a plan of this value should win. It is never said to be sure."""
    return min(max(100 - (100 * _loss(worth) + _EVEN // 2) // _EVEN, 1), 99)


def risk(plans: Sequence[Plan]) -> Thinking[int]:
    """The chances of losing, added up over the unseen cards."""
    total = work = 0
    for rank, slots in enumerate(RANK_SETS):
        best = _LEAST
        for plan in plans:
            for _, after in placings(plan, rank, may_lose=False):
                best, work = max(best, value(after)), work + 1
                if work % _VALUES_A_SLICE == 0:
                    yield
        total += (plans[0].unseen & slots).bit_count() * _loss(best)
    yield
    return total
