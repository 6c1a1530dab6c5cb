"""Calculation's self-play, compiled by numba, for tools/train_calculation.py.

The player keeps one plan (see retro/bots/calculation/plan.py) in one array, a *table*. Only
arithmetic that IEEE 754 fixes exactly is used, so a seed gives the same weights everywhere.
"""

from typing import Any

import numpy as np
from llvmlite import ir
from numba import njit, void
from numba.extending import intrinsic
from numpy.typing import NDArray

from retro.bots.calculation import plan as plans, value as values
from retro.bots.calculation.plan import FLOOR, PER_FOUNDATION, SLOTS
from retro.bots.calculation.value import (
    BIAS,
    CAP,
    EARLIER,
    FITS,
    FOUNDATION,
    HABIT,
    HARM,
    LANES,
    LATER,
    NO_PLACE,
    PILE,
    RANK,
    RANK_HARM,
    STUCK,
    TOP,
)

Ints = NDArray[np.int64]
Floats = NDArray[np.float32]

# A table's parts. A pile is a chain: its top slot, then what lies UNDER each, down to FLOOR.
AFTER, BEFORE, UNDER, TOPS, UNSEEN, WASTE, TABLE_SIZE = 0, 48, 96, 144, 148, 149, 150
MAX_FEATURES = 192
TRACE = 0.6  # TD(lambda)
HOPELESS = -1e9
BENT_STEP = 0.3  # of the step, for every lane but the first

RANK_OF = np.array(plans.RANK_OF)
SLOTS_OF_RANK = np.array([(*slots, -1, -1, -1, -1)[:4] for slots in plans.SLOTS_OF_RANK])
RANK_SETS = np.array(plans.RANK_SETS)
FOUNDATION_SLOTS = np.array(plans.FOUNDATION_SLOTS)
TERMS = np.array(values.TERMS)

# Nothing here allocates, so numba need not count references, which would double the time.
compiled = njit(_nrt=False, error_model="numpy")


@intrinsic
def count(context: Any, bits: Any) -> Any:
    return bits(bits), lambda context, builder, signature, arguments: builder.ctpop(arguments[0])


@compiled
def lowest(bits: int) -> int:
    return count((bits & -bits) - 1)


@compiled
def below(rng: Ints, limit: int) -> int:
    """Knuth's 64-bit linear congruential generator."""
    rng[0] = rng[0] * 6364136223846793005 + 1442695040888963407
    return (rng[0] >> 32 & 0xFFFFFFFF) * limit >> 32


@compiled
def chance(log_odds: float) -> float:
    odds = 1.0 + min(max(log_odds, -30.0), 30.0) / 1024
    for _ in range(10):
        odds *= odds
    return odds / (1.0 + odds)


@compiled
def copy(source: Ints, target: Ints, start: int) -> None:
    for index in range(start, TABLE_SIZE):
        target[index] = source[index]


@compiled
def put_in_order(table: Ints, work: Ints) -> bool:
    """Work out AFTER and BEFORE by playing the plan through. False if it has a cycle."""
    waste = table[WASTE]
    todo, free = table[UNSEEN] | waste, table[UNSEEN]
    for pile in range(4):
        free |= 1 << table[TOPS + pile]
    for slot in range(SLOTS):
        table[BEFORE + slot] = 1 << slot
        table[AFTER + slot] = 0
    done = 0
    while todo:
        ready = todo & free & (~(todo << 1) | 0x001001001001)
        if not ready:
            return False
        todo ^= ready
        while ready:
            slot = lowest(ready)
            ready &= ready - 1
            work[done] = slot
            done += 1
            if RANK_OF[slot] != 13:
                table[BEFORE + slot + 1] |= table[BEFORE + slot]
            if waste >> slot & 1 and table[UNDER + slot] != FLOOR:
                table[BEFORE + table[UNDER + slot]] |= table[BEFORE + slot]
                free |= 1 << table[UNDER + slot]
    for step in range(done - 1, -1, -1):
        slot = work[step]
        later = 1 << slot
        if RANK_OF[slot] != 13:
            later |= table[AFTER + slot + 1]
        if waste >> slot & 1 and table[UNDER + slot] != FLOOR:
            later |= table[AFTER + table[UNDER + slot]]
        table[AFTER + slot] = later
    return True


@compiled
def settle(table: Ints) -> None:
    for pile in range(TOPS, TOPS + 4):
        while table[pile] != FLOOR and not table[BEFORE + table[pile]] & table[UNSEEN]:
            table[WASTE] ^= 1 << table[pile]
            table[pile] = table[UNDER + table[pile]]


@compiled
def refused_by(table: Ints, pile: int) -> int:
    top = table[TOPS + pile]
    return 0 if top == FLOOR else table[AFTER + top] & table[UNSEEN]


@compiled
def features(table: Ints, found: Ints) -> int:
    """List the weights that retro.bots.calculation.value.value adds up; return how many."""
    unseen = table[UNSEEN]
    stage = count(unseen) // 4
    refusals = (
        refused_by(table, 0),
        refused_by(table, 1),
        refused_by(table, 2),
        refused_by(table, 3),
    )
    found[0], n, tops = BIAS + count(unseen), 1, 0
    for pile in range(4):
        top, refused, waits = table[TOPS + pile], count(refusals[pile]), 0
        if top != FLOOR:
            tops |= 1 << top
            waits = min(count(table[BEFORE + top] & unseen), CAP)
        found[n] = PILE + stage * (SLOTS + 1) + refused
        found[n + 1] = TOP + (stage * 16 + waits) * 13 + refused // 4
        n += 2
    for foundation in range(4):
        slots = FOUNDATION_SLOTS[foundation]
        a, b = count(refusals[0] & slots), count(refusals[1] & slots)
        c, d = count(refusals[2] & slots), count(refusals[3] & slots)
        a, b, c, d = min(a, b), max(a, b), min(c, d), max(c, d)
        a, c, b, d = min(a, c), max(a, c), min(b, d), max(b, d)
        place = a + TERMS[1, min(b, c)] + TERMS[2, max(b, c)] + TERMS[3, d]
        found[n] = FOUNDATION + place + TERMS[4, count(unseen & slots)]
        n += 1
    stuck = 0
    for rank in range(1, 14):
        cards, refuse_all, least_harm, fits = 0, tops, NO_PLACE, 0
        slots = unseen & RANK_SETS[rank]
        while slots:
            slot = lowest(slots)
            slots &= slots - 1
            earlier, later = table[BEFORE + slot], table[AFTER + slot] & unseen
            harm = NO_PLACE
            for refused in refusals:
                added = min(count(later & ~refused) - 1, CAP)
                harm = min(harm, NO_PLACE if refused >> slot & 1 else added)
            waits = count(earlier & unseen) - 1
            holds_up = count(later & ~FOUNDATION_SLOTS[slot // PER_FOUNDATION])
            line = stage * 80 + count(earlier & tops) * 16
            found[n] = EARLIER + line + min(waits, CAP)
            found[n + 1] = LATER + line + min(holds_up, CAP)
            found[n + 2] = HARM + (stage * 17 + harm) * 8 + min(waits, 7)
            n += 3
            cards, refuse_all, fits = cards + 1, refuse_all & earlier, fits | (waits == 0)
            least_harm = min(least_harm, harm)
        if cards:
            line = stage * 4 + cards - 1
            found[n] = RANK + (line * 5 + count(refuse_all)) * 2 + fits
            found[n + 1] = RANK_HARM + line * 18 + (FITS if fits else least_harm)
            n += 2
            stuck += cards if least_harm == NO_PLACE and not fits else 0
    found[n] = STUCK + count(unseen) * 8 + min(stuck, 7)
    return n + 1


@compiled
def add_up(found: Ints, size: int, weights: Floats) -> float:
    """The value of some features. The row after the last weight is left holding the lanes' sums."""
    sums = weights[HABIT]
    for lane in range(LANES):
        sums[lane] = 0
    for index in range(size):
        add_row(weights, found[index])
    total = float(sums[0])
    for lane in range(1, LANES):
        total += abs(sums[lane]) if lane < LANES // 2 else -abs(sums[lane])
    return total


@intrinsic
def add_row(context: Any, weights: Any, row: Any) -> Any:
    """weights[HABIT] += weights[row], as one vector: numba's own loop is many times slower."""

    def build(context: Any, builder: Any, signature: Any, arguments: Any) -> None:
        data = context.make_array(signature.args[0])(context, builder, arguments[0]).data
        rows = builder.bitcast(data, ir.VectorType(ir.FloatType(), LANES).as_pointer())
        sums, added = (builder.gep(rows, [at]) for at in (arguments[1].type(HABIT), arguments[1]))
        builder.store(
            builder.fadd(builder.load(sums, align=4), builder.load(added, align=4)), sums, align=4
        )

    return void(weights, row), build


@compiled
def value(table: Ints, weights: Floats, work: Ints) -> float:
    return add_up(work, features(table, work), weights)


@compiled
def place(table: Ints, rank: int, weights: Floats, trial: Ints, best: Ints, work: Ints) -> float:
    """Put the turned card where it does most good, and return the value."""
    best_value = HOPELESS
    for index in range(4):
        slot = SLOTS_OF_RANK[rank, index]
        if slot < 0 or not table[UNSEEN] >> slot & 1:
            continue
        fits = table[BEFORE + slot] & table[UNSEEN] == 1 << slot
        for pile in range(1 if fits else 4):
            if refused_by(table, pile) >> slot & 1:
                continue
            copy(table, trial, 0)
            trial[UNSEEN] ^= 1 << slot
            if fits:
                settle(trial)
            else:
                trial[WASTE] |= 1 << slot
                trial[UNDER + slot], trial[TOPS + pile] = table[TOPS + pile], slot
                put_in_order(trial, work)
            trial_value = value(trial, weights, work)
            if trial_value > best_value:
                best_value = trial_value
                copy(trial, best, 0)
    copy(best, table, 0)
    return best_value


@compiled
def exchange(table: Ints, one: int, other: int) -> None:
    """Exchange two slots' cards."""
    table[UNDER + one], table[UNDER + other] = table[UNDER + other], table[UNDER + one]
    for link in range(UNDER, TOPS + 4):
        slot = table[link]
        table[link] = other if slot == one else one if slot == other else slot
    if table[UNSEEN] >> other & 1:
        table[UNSEEN] ^= 1 << one | 1 << other
        table[WASTE] ^= 1 << one | 1 << other


@compiled
def is_too_late(table: Ints, slot: int, new_slot: int) -> bool:
    """Whether a waste card's new slot now comes after the card under it: not worth trying."""
    under = table[UNDER + slot]
    return under != FLOOR and table[AFTER + under] >> new_slot & 1 == 1


@compiled
def relabel(table: Ints, now: float, weights: Floats, trial: Ints, work: Ints) -> float:
    """Try each waste card in the other slots of its rank, keeping every change that helps."""
    for one in range(SLOTS):
        for index in range(4):
            other = SLOTS_OF_RANK[RANK_OF[one], index]
            if other < 0 or not table[WASTE] >> one & 1:
                break
            if is_too_late(table, one, other):
                continue
            if table[UNSEEN] >> other & 1 or (
                other > one and table[WASTE] >> other & 1 and not is_too_late(table, other, one)
            ):
                copy(table, trial, UNDER)
                exchange(trial, one, other)
                if put_in_order(trial, work):
                    settle(trial)
                    trial_value = value(trial, weights, work)
                    if trial_value > now:
                        now = trial_value
                        copy(trial, table, 0)
    return now


@compiled
def deal(table: Ints, hand: Ints, cards: int, rng: Ints, work: Ints) -> None:
    """A shuffled hand of so many cards; the others start on the foundations."""
    unseen = plans.ALL_SLOTS
    while count(unseen) > cards:
        left = unseen & FOUNDATION_SLOTS[below(rng, 4)]
        unseen ^= left & -left
    table[UNSEEN], table[WASTE] = unseen, 0
    for pile in range(4):
        table[TOPS + pile] = FLOOR
    put_in_order(table, work)
    for dealt in range(cards):
        other = below(rng, dealt + 1)
        hand[dealt] = hand[other]
        hand[other] = RANK_OF[lowest(unseen)]
        unseen &= unseen - 1


@njit(error_model="numpy")
def play(
    games: int, fewest: int, most: int, step: float,
    weights: Floats, squares: Floats, habits: Ints, rng: Ints,
) -> int:  # fmt: skip
    """Play and learn from games of `fewest` to `most` cards. Return the number won."""
    tables = np.zeros((3, TABLE_SIZE), np.int64)
    table, trial, best = tables[0], tables[1], tables[2]
    hand, work = np.zeros(SLOTS, np.int64), np.zeros(MAX_FEATURES, np.int64)
    seen, sizes = np.zeros((SLOTS, MAX_FEATURES), np.int64), np.zeros(SLOTS, np.int64)
    chances, slopes = np.zeros(SLOTS), np.ones(LANES, np.float32)
    wins = 0
    for _ in range(games):
        cards = fewest + below(rng, most - fewest + 1)
        deal(table, hand, cards, rng, work)
        turns = 0
        while turns < cards:
            now = place(table, hand[turns], weights, trial, best, work)
            if now == HOPELESS:
                break
            chances[turns] = chance(relabel(table, now, weights, trial, work))
            sizes[turns] = features(table, seen[turns])
            turns += 1
            for slot in range(SLOTS):
                habits[table[UNDER + slot] * SLOTS + slot] += table[WASTE] >> slot & 1
        wins += turns == cards
        target = 1.0 if turns == cards else 0.0
        for turn in range(turns - 1, -1, -1):
            error = target - chances[turn]
            add_up(seen[turn], sizes[turn], weights)
            for lane in range(1, LANES):
                rises = (weights[HABIT, lane] > 0) == (lane < LANES // 2)
                slopes[lane] = BENT_STEP if rises else -BENT_STEP
            for index in range(sizes[turn]):
                feature = seen[turn, index]
                squares[feature] += error * error
                change = np.float32(step * error / np.sqrt(squares[feature]))
                for lane in range(LANES):
                    weights[feature, lane] += change * slopes[lane]
            target = TRACE * target + (1 - TRACE) * chances[turn]
    return wins
