"""Two plays of one deal are compared in the way that suits the game."""

from retro.games.merit import merit_of
from tests.challenges import bots_game
from tests.random_games import random_game


def merit(match):
    return merit_of(match.game, match.state, match.forfeit)


def given_up(match, moves_kept):
    match.rewind(moves_kept)
    match.play("resign")
    return match


def in_order(matches):
    return sorted(matches, key=lambda match: merit(match).rank)


def test_whist_prefers_a_quick_win_and_a_late_loss():
    words = [merit(m).words for m in in_order(random_game("whist", d) for d in range(1, 13))]
    lost, won = ([each for each in words if each.startswith(w)] for w in ("lost", "won"))
    assert words == sorted(lost) + sorted(won, reverse=True)
    assert len(set(lost)) > 1 < len(set(won))


def test_cribbage_goes_by_the_spread_and_resigning_in_the_lead_is_no_win():
    games = in_order(random_game("cribbage", deal) for deal in range(1, 5))
    spreads = [match.scores[0] - match.scores[1] for match in games]
    assert spreads == sorted(spreads) and spreads[0] < 0 < spreads[-1]
    ahead = given_up(games[-1], len(games[-1].history) - 1)
    assert ahead.scores[0] > ahead.scores[1] and merit(ahead).rank < (0,)


def test_sevens_goes_by_place_and_resigning_is_below_the_last():
    games = [random_game("sevens", deal) for deal in range(1, 7)]
    games.append(given_up(random_game("sevens", 1), 9))
    outcomes = dict.fromkeys(merit(match).outcome for match in in_order(games))
    assert list(outcomes) == ["resigned", "came third", "came second", "came first"]


def test_fewer_moves_are_better_but_only_if_the_game_was_finished():
    quick, slow = bots_game("pairs", 4, pairs=6), random_game("pairs", 4, pairs=6)
    left = given_up(bots_game("pairs", 4, pairs=6), 2)
    assert in_order([quick, left, slow]) == [left, slow, quick]
    assert merit(quick).words == f"finished in {quick.scores[0]} moves"
