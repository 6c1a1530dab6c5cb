"""How good a Calculation plan is: the log-odds of winning, from learned weights.

Each feature of a plan has a row of weights, and the rows are added up lane by lane. The value is
the first lane, plus the size of each of the next seven, less the size of each of the rest. A row is
kept as one long integer, so that one addition serves all its lanes.
"""

import struct
from functools import cache
from itertools import accumulate, combinations
from math import comb

from retro.bots.calculation.plan import (
    FOUNDATION_SLOTS,
    PER_FOUNDATION,
    RANK_SETS,
    SLOTS,
    SLOTS_OF_RANK,
    Plan,
    points_in,
    rows,
)
from retro.bots.memory import per_game
from retro.support import assets

WEIGHTS_FILE = "weights/calculation.bin"  # the tables below, in little-endian 16-bit integers
UNIT = 256  # the weight that stands for 1 in the log-odds
LANES = 16
POINT = 1000 * UNIT  # a point that is lost for certain outweighs any change in the odds

# A pile *refuses* an unseen slot that must be filled after the pile's top card.
# A slot's *harm* is the fewest further slots that a pile would refuse with that card on it.
# The stage is the number of unseen cards, in fours.
STAGES, CAP = 13, 15
NO_PLACE, FITS = CAP + 1, CAP + 2  # harms: every pile refuses it; it goes to a foundation
TABLE_SIZES = (
    SLOTS + 1,  # BIAS: unseen cards
    comb(PER_FOUNDATION + 5, 5),  # FOUNDATION: its unseen slots, and how many each pile refuses
    STAGES * 5 * 16,  # EARLIER: stage, piles that refuse a slot, unseen slots before it
    STAGES * 5 * 16,  # LATER: the same, with the other foundations' unseen slots after it
    STAGES * (SLOTS + 1),  # PILE: stage, slots that it refuses
    STAGES * 16 * 13,  # TOP: stage, slots that the top card waits for, refused slots in fours
    STAGES * 4 * 5 * 2,  # RANK: stage, its unseen cards, piles that refuse all, whether one fits
    STAGES * 17 * 8,  # HARM: stage, a slot's harm, unseen slots before it
    STAGES * 4 * 18,  # RANK_HARM: stage, the rank's unseen cards, the least harm of its slots
    (SLOTS + 1) * 8,  # STUCK: unseen cards, and how many of them have no place
    (SLOTS + 1) * SLOTS,  # HABIT: no part of the value; how rarely one slot is laid on another
)
_STARTS = tuple(accumulate((0, *TABLE_SIZES)))
BIAS, FOUNDATION, EARLIER, LATER, PILE, TOP, RANK, HARM, RANK_HARM, STUCK, HABIT, WEIGHTS = _STARTS

# Five ascending counts have a place of their own in a table: the sum of one term for each.
TERMS = tuple(tuple(comb(count + n, n + 1) for count in range(13)) for n in range(5))

_CAPPED = tuple(min(count, CAP) for count in range(SLOTS + 1))
_ELSEWHERE = tuple(~FOUNDATION_SLOTS[slot // PER_FOUNDATION] for slot in range(SLOTS))
_MEMBERS = {
    sum(1 << slot for slot in some): tuple((slot, 1 << slot) for slot in some)
    for slots in SLOTS_OF_RANK
    for count in range(len(slots) + 1)
    for some in combinations(slots, count)
}


_ROW = struct.Struct(f"<{LANES}h")
_SIGNS = int.from_bytes(_ROW.pack(*[-0x8000] * LANES), "little")  # Adding it keeps lanes apart.


@per_game
@cache
def weights() -> tuple[int, ...]:
    data, size = assets.read_bytes(WEIGHTS_FILE), _ROW.size
    rows = (data[start : start + size] for start in range(0, HABIT * size, size))
    return tuple([(int.from_bytes(row, "little") ^ _SIGNS) - _SIGNS for row in rows])


@per_game
@cache
def _habits() -> tuple[int, ...]:
    data = assets.read_bytes(WEIGHTS_FILE)
    return struct.unpack_from(f"<{WEIGHTS - HABIT}h", data, HABIT * _ROW.size)


def habit(lower: int, upper: int) -> int:
    """How rarely, in training, the card for one slot lay on the card for another."""
    return _habits()[lower * SLOTS + upper]


def value(plan: Plan) -> int:
    """The trainer has a compiled twin of this function; a test holds the two together."""
    weight = weights()
    unseen = plan.unseen & ~plan.lost
    after, before = rows(plan.after), rows(plan.before)
    stage = unseen.bit_count() // 4
    total = _SIGNS + weight[BIAS + unseen.bit_count()]

    tops, refusals = 0, []
    for pile in plan.piles:
        refused = waits = 0
        if pile:
            tops |= 1 << pile[-1]
            refused = after[pile[-1]] & unseen
            waits = _CAPPED[(before[pile[-1]] & unseen).bit_count()]
        refusals.append(refused)
        count = refused.bit_count()
        total += weight[PILE + stage * (SLOTS + 1) + count]
        total += weight[TOP + (stage * 16 + waits) * 13 + count // 4]

    first, second, third, fourth = refusals
    _, seconds, thirds, fourths, fifths = TERMS
    for slots in FOUNDATION_SLOTS:
        counts = [
            (first & slots).bit_count(),
            (second & slots).bit_count(),
            (third & slots).bit_count(),
            (fourth & slots).bit_count(),
        ]
        counts.sort()
        place = counts[0] + seconds[counts[1]] + thirds[counts[2]] + fourths[counts[3]]
        total += weight[FOUNDATION + place + fifths[(unseen & slots).bit_count()]]

    accepted = [unseen ^ refused for refused in refusals]
    earlier_table, later_table = EARLIER + stage * 80, LATER + stage * 80
    harm_table, stuck = HARM + stage * 17 * 8, 0
    for rank_set in RANK_SETS:
        if members := _MEMBERS[unseen & rank_set]:
            refuse_all, least_harm, fits = tops, NO_PLACE, False
            for slot, bit in members:
                earlier, later = before[slot], after[slot] & unseen ^ bit
                harm = NO_PLACE
                for slots in accepted:
                    if slots & bit and (count := _CAPPED[(later & slots).bit_count()]) < harm:
                        harm = count
                line = (earlier & tops).bit_count() * 16
                waits = (earlier & unseen).bit_count() - 1
                holds_up = (later & _ELSEWHERE[slot]).bit_count()
                total += (
                    weight[earlier_table + line + _CAPPED[waits]]
                    + weight[later_table + line + _CAPPED[holds_up]]
                    + weight[harm_table + harm * 8 + (waits if waits < 7 else 7)]
                )
                refuse_all &= earlier
                fits = fits or not waits
                if harm < least_harm:
                    least_harm = harm
            line = stage * 4 + len(members) - 1
            total += weight[RANK + (line * 5 + refuse_all.bit_count()) * 2 + fits]
            total += weight[RANK_HARM + line * 18 + (FITS if fits else least_harm)]
            if least_harm == NO_PLACE and not fits:
                stuck += len(members)
    total += weight[STUCK + unseen.bit_count() * 8 + min(stuck, 7)]
    lanes: tuple[int, ...] = _ROW.unpack((total ^ _SIGNS).to_bytes(_ROW.size, "little"))
    total = lanes[0] + sum(map(abs, lanes[1 : LANES // 2])) - sum(map(abs, lanes[LANES // 2 :]))
    return total - POINT * points_in(plan.lost) if plan.lost else total
