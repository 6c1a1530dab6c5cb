from itertools import product

import pytest

from retro.bots.cribbage.chance import Stage, chance
from retro.bots.cribbage.tables import CERTAIN, load

PEGGINGS = ["cardpro", "standard"]


def dealers(stage, dealer, pone, pegging="standard"):
    return chance(pegging, stage, dealer, pone, dealing=True)


@pytest.mark.parametrize("stage", Stage)
def test_the_two_chances_add_up_to_one_and_grow_with_the_score(stage):
    ours = [dealers(stage, score, 100) for score in (85, 95, 105, 121)]
    assert 0 < ours[0] < ours[1] < ours[2] < ours[3] == 1
    assert chance("standard", stage, 100, 95, dealing=False) == pytest.approx(1 - ours[1])


def test_near_the_end_the_order_of_counting_decides():
    assert dealers(Stage.DEAL, 120, 100) > 0.99  # The dealer always pegs a point.
    assert dealers(Stage.PLAY, 120, 100) > 0.99
    assert 0.6 < dealers(Stage.PLAY, 120, 119) < 0.9
    assert dealers(Stage.SHOW, 120, 119) < 0.02  # The other hand is nearly sure of two.
    assert dealers(Stage.DEALERS_HAND, 119, 120) > 0.99
    assert 0.9 < dealers(Stage.CRIB, 119, 120) < 0.98


@pytest.mark.parametrize("pegging", PEGGINGS)
def test_the_later_stages_agree_with_the_table_for_the_deal(pegging):
    """The table comes from whole rounds, and the later stages from a round's parts."""
    for dealer, pone in [(0, 0), (60, 70), (90, 85), (105, 110), (112, 117), (117, 112)]:
        plain, heels = (dealers(Stage.PLAY, dealer + points, pone, pegging) for points in (0, 2))
        expected = dealers(Stage.DEAL, dealer, pone, pegging)
        assert (12 * plain + heels) / 13 == pytest.approx(expected, abs=0.015)


@pytest.mark.parametrize("pegging", PEGGINGS)
def test_a_point_never_lowers_the_chance(pegging):
    wins = load(pegging).wins
    for dealer, pone in product(range(120), repeat=2):
        place = 121 * dealer + pone
        assert wins[place + 121] <= wins[place] <= wins[place + 1] <= CERTAIN
