import random
from itertools import pairwise, product

import pytest

from retro.bots import choose, think
from retro.bots.calculation.exact import every_plan
from retro.bots.calculation.labels import checked, likely_plans, neighbours
from retro.bots.calculation.plan import FLOOR, RANK_OF, SLOTS, SLOTS_OF_RANK, row
from retro.bots.calculation.value import HABIT, LANES, WEIGHTS_FILE, value
from retro.cards import RANKS, Card, Suit
from retro.games import calculation
from retro.games.calculation import SEQUENCES
from retro.match import Match
from retro.support import assets
from retro.support.steps import run_to_end


def position(heights, piles, hand):
    def cards(ranks):
        return tuple(Card(RANKS.index(rank) + 1, Suit.CLUBS) for rank in ranks)

    foundations = tuple(
        tuple(Card(rank, Suit.CLUBS) for rank in ranks[:height])
        for ranks, height in zip(SEQUENCES, heights, strict=True)
    )
    return calculation.State(foundations, tuple(map(cards, piles)), cards(hand))


def hinted(state):
    while calculation.turn(state) is not None:
        state = calculation.play(state, choose("calculation", calculation.view(state)))
    return state


def random_positions(count, moves):
    for deal in range(1, count + 1):
        match, rng = Match("calculation", deal), random.Random(deal)
        for _ in range(moves):
            match.play(rng.choice(match.moves()))
        yield match.state


def followers(piles):
    """For each slot, the slots that must come after it, found by walking."""
    links = [(slot, slot + 1) for slot in range(SLOTS) if RANK_OF[slot] != 13]
    links += [(upper, lower) for pile in piles for lower, upper in pairwise(pile)]
    after = {slot: {b for a, b in links if a == slot} for slot in range(SLOTS)}
    for slots in after.values():
        todo = list(slots)
        for slot in todo:
            todo += after[slot] - slots
            slots |= after[slot]
    return after


def test_both_searches_find_just_the_labellings_that_have_no_cycle():
    for state in random_positions(3, 5):
        table = state.foundations, state.wastepiles
        choices = [
            [s for s in SLOTS_OF_RANK[card.rank] if s % 12 + 1 >= len(state.foundations[s // 12])]
            for pile in state.wastepiles
            for card in pile
        ]
        expected = set()
        for labels in product(*choices):
            slots = iter(labels)
            piles = tuple(tuple(next(slots) for _ in pile) for pile in state.wastepiles)
            if len(set(labels)) == len(labels):
                after = followers(piles)
                if not any(slot in after[slot] for slot in labels):
                    expected.add(piles)
        for search in (likely_plans(*table, 2000, 2000), every_plan(*table, 5000)):
            found, complete = run_to_end(search)
            assert complete
            assert sorted(labelling.labels for labelling in found) == sorted(expected)
        by_labels = {labelling.labels: labelling for labelling in found}
        for labelling in found[:10]:
            for labels, unseen in neighbours(labelling):
                assert checked(labels, unseen) == by_labels.get(labels)


def test_a_plans_orders_hold_all_that_follows_from_its_piles():
    for state in random_positions(10, 12):
        table = state.foundations, state.wastepiles
        found = (
            run_to_end(likely_plans(*table, 9, 2)).found + run_to_end(every_plan(*table, 20)).found
        )
        for labels, plan in found[:4]:
            after = followers(labels)
            for one, other in product(range(SLOTS), repeat=2):
                follows = one == other or other in after[one]
                assert row(plan.after, one) >> other & 1 == follows
                assert row(plan.before, other) >> one & 1 == follows


@pytest.mark.slow
def test_hints_win_a_deal_and_their_reasons_are_true():
    match = Match("calculation", 1992)
    while match.turn is not None:
        (source, target), reason, *_ = run_to_end(think("calculation", match.view()))
        assert reason == (f"foundation {target} needs it now" if target in "1234" else "")
        match.play(source + target)
    assert match.scores == (300,)


def test_a_card_that_fits_two_foundations_goes_where_it_wins():
    # Foundations 1 and 2 both need a jack, but only foundation 1 frees the other jack.
    state = position((10, 11, 13, 13), ("KKJQ", "", "", ""), "J")
    assert choose("calculation", calculation.view(state)) == "H1"
    assert calculation.winner(hinted(state)) == 0


def test_points_are_still_collected_when_no_win_is_possible():
    # The king lies on its own queen; the jack and the 10 can still be built.
    state = position((9, 13, 13, 13), ("QK", "", "", ""), "JT")
    assert [len(cards) for cards in hinted(state).foundations] == [11, 13, 13, 13]


@pytest.mark.slow
def test_hints_rescue_more_points_from_a_bad_start_than_building_at_every_chance():
    by_hints = by_greed = 0
    for state in random_positions(12, 22):
        by_hints += calculation.scores(hinted(state))[0]
        rng = random.Random(1)
        while moves := calculation.moves(calculation.view(state)):
            state = calculation.play(state, moves[0] if moves[0][1] < "5" else rng.choice(moves))
        by_greed += calculation.scores(state)[0]
    assert by_hints > 1.5 * by_greed


@pytest.mark.slow
def test_the_trainer_values_a_plan_as_the_hints_do():
    np = pytest.importorskip("numpy")
    pytest.importorskip("numba")
    selfplay = pytest.importorskip("tools.calculation_selfplay")
    lanes = np.frombuffer(assets.read_bytes(WEIGHTS_FILE), "<i2", (HABIT + 1) * LANES)
    lanes = lanes.reshape(HABIT + 1, LANES).astype(np.float32)
    work, compared = np.zeros(selfplay.MAX_FEATURES, np.int64), 0
    for moves in (2, 8, 14, 20):
        for state in random_positions(10, moves):
            for _, plan in run_to_end(likely_plans(*state[:2], 30, 5)).found:
                table = np.zeros(selfplay.TABLE_SIZE, np.int64)
                table[selfplay.UNSEEN] = plan.unseen
                for index, pile in enumerate(plan.piles):
                    table[selfplay.TOPS + index] = (FLOOR, *pile)[-1]
                    for lower, upper in pairwise((FLOOR, *pile)):
                        table[selfplay.UNDER + upper] = lower
                        table[selfplay.WASTE] |= 1 << upper
                assert selfplay.put_in_order(table, work)
                assert selfplay.value(table, lanes, work) == value(plan)
                compared += 1
    assert compared > 100


@pytest.mark.slow
def test_training_depends_on_its_seed_alone():
    pytest.importorskip("numba")
    from tools.train_calculation import encoded, learn

    first, again, other = (encoded(*learn(300, seed)) for seed in (1, 1, 2))
    assert first == again != other
    assert len(first) == len(assets.read_bytes(WEIGHTS_FILE))
