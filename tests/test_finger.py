"""Taps and drags through the real programs, on a phone that is 320 points wide."""

import pytest

from retro.machines.amiga import Amiga
from retro.machines.bitmap import Rect
from retro.machines.finger import Finger, Fit
from retro.machines.geometry import TUBE, lay_out
from tests.calc.player import Player as CalcPlayer
from tests.cardpro.test_club_cribbage import at_a_count, club
from tools.player import Player


class Hand:
    def __init__(self, player):
        self.player, self.finger = player, Finger(player.program)
        machine = player.program.machine
        size = 44 * machine.width // 320, 44 * machine.height // 256
        self._fit = Fit(*size, Rect(0, -99, machine.width, 999))

    def touch(self, *points, pause=30):
        self.frame(self.finger.land(points[0], self._fit))
        for point in points[1:]:
            self.frame(self.finger.move(point))
        self.frame(self.finger.lift())
        for _ in range(pause):
            self.frame([])

    def frame(self, events):
        self.player.frame(*events)
        self.finger.step()

    def edge(self, spot, beyond=0):
        rect = self.player.spots[spot]
        return rect.right - 1 + beyond, rect.centre[1]


def at(game, *route):
    player = Player(game, game and 1992, profile="modern")
    player.use(*route)
    player.ready()
    player.wait(30)
    return player, Hand(player)


def test_a_tap_on_a_card_is_enough_and_one_between_two_asks():
    player, hand = at("pairs")
    hand.touch(hand.edge("1", beyond=3))
    assert list(hand.finger.choices) == ["1", "2"] and not player.match.history
    hand.frame(hand.finger.choose("2"))
    player.ready()
    hand.touch(player.find("5"))
    assert player.match.history == ["2", "5"] and not hand.finger.choices


def test_a_question_ends_with_its_screen_or_with_no_answer():
    player, hand = at("pairs")
    hand.touch(hand.edge("1", beyond=3))
    assert hand.finger.choose("") == [] and not hand.finger.choices
    hand.touch(hand.edge("1", beyond=3))
    player.key("H")
    hand.frame([])
    assert hand.finger.choose("1") == []


@pytest.mark.slow
def test_a_tap_that_only_selects_is_not_questioned_but_the_one_that_moves_is():
    player, hand = at("poker-patience")
    first, second = list(player.spots)[6:8]
    hand.touch(hand.edge(first))
    assert player.table.feedback.selected == first
    hand.touch(hand.edge(second))
    assert second in hand.finger.choices and not player.match.history


def test_a_count_is_never_claimed_by_one_tap_among_the_keys():
    at_a_count(player := club(counting="muggins"))
    hand, made = Hand(player), len(player.match.history)
    for _ in range(2):
        hand.touch(player.find("count-8"), pause=5)
    assert len(player.match.history) == made
    hand.frame(hand.finger.choose("count-8"))
    assert player.match.history[made] == "count-8"


@pytest.mark.parametrize("make", [CalcPlayer, lambda: at("calculation")[0]])
def test_a_card_is_dragged_from_its_very_edge(make):
    hand = Hand(player := make())
    hand.touch(hand.edge("H"), player.find("6"), player.find("5"))
    assert player.program.session.match.history == ["H5"]


def test_a_double_tap_beside_a_button_is_one_action():
    player, hand = at("hi-lo")
    x, y = player.spots["higher"][:2]
    hand.touch((x + 9, y - 6), pause=6)
    hand.touch((x + 12, y - 2))
    assert player.match.history == ["higher"]


def test_a_sliding_finger_points_and_uses_nothing():
    player, hand = at(None, "daily", "calculation")
    player.use("earlier")
    player.wait(30)
    hand.touch(player.find("day-25"), player.find("day-11"))
    assert player.app.screen.pointed_spot().name == "day-11" and not hand.finger.choices


def test_quick_dots_land_where_they_are_put():
    player, hand = at(None, "start", "paint")
    blank = player.screen.document.picture
    for x in (50, 55, 60):
        hand.touch((x, 50), pause=3)
    assert sum(a != b for a, b in zip(blank, player.screen.document.picture, strict=True)) == 3


def test_an_upright_screen_is_filled_from_side_to_side():
    assert lay_out(Amiga.signal, (1170, 2532), TUBE).picture.w == 1160
