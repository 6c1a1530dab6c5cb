"""The solvers of Calculation and Monte Carlo, against brute force over the rules themselves."""

import random
from functools import cache

import pytest

from retro.bots import choose
from retro.bots.solvers import review, solve, winnable_deal
from retro.cards import LAST_DEAL, PACK, Card, Suit, permuted, random_below
from retro.games import calculation, monte_carlo, rules_of
from retro.match import Match
from retro.support.steps import run_to_end


@cache
def most_points(game, state):
    rules = rules_of(game)
    best = rules.scores(state)[0]
    for move in rules.moves(rules.view(state, 0)):
        best = max(best, most_points(game, forgetful(rules.play(state, move))))
        if best == {"calculation": 300, "monte-carlo": 52}[game]:
            break
    return best


def forgetful(state):
    if isinstance(state, calculation.State):
        return state._replace(wastepiles=tuple(sorted(state.wastepiles)), last_move=None)
    return state._replace(removed=tuple(sorted(state.removed)))


def after(game, state, moves):
    for move in moves:
        state = rules_of(game).play(state, move)
    return state


def small_calculation(seed, hand, waste):
    """A position near the end, its piles mostly but not always in a helpful order."""
    rng, foundations = random.Random(seed), [list(ranks) for ranks in calculation.SEQUENCES]
    left = []
    while len(left) < hand + waste:
        if len(ranks := foundations[random_below(rng, 4)]) > 1:
            left.append(Card(ranks.pop(), Suit.CLUBS))
    piles, cards = [[], [], [], []], []
    to_hand = permuted(range(len(left)), rng)[:hand]
    for index in sorted(range(len(left)), key=lambda index: index + 7 * rng.random()):
        (cards if index in to_hand else piles[random_below(rng, 4)]).append(left[index])
    built = tuple(tuple(Card(rank, Suit.CLUBS) for rank in ranks) for ranks in foundations)
    return calculation.State(built, tuple(map(tuple, piles)), tuple(cards))


def check_calculation(seeds, hand, waste):
    verdicts = set()
    for seed in seeds:
        state = small_calculation(seed, hand, waste)
        verdict, moves, score = run_to_end(solve("calculation", state))
        end = after("calculation", state, moves)
        assert (calculation.turn(end), calculation.scores(end)) == (None, (score,))
        best = most_points("calculation", state)
        assert verdict == ("winnable" if best == 300 else "not winnable"), seed
        assert score == best or (hand and best < 300)
        verdicts.add(verdict)
    most_points.cache_clear()
    assert len(verdicts) == 2


@pytest.mark.parametrize(("hand", "waste"), [(0, 12), (3, 8)])
def test_calculation_agrees_with_brute_force(hand, waste):
    check_calculation(range(40), hand, waste)


@pytest.mark.slow
def test_calculation_agrees_with_brute_force_on_larger_positions():
    check_calculation(range(150), 5, 9)


def test_monte_carlo_agrees_with_brute_force():
    verdicts = set()
    for seed in range(60):
        rng = random.Random(seed)
        pairs = permuted([(card, PACK[index + 13]) for index, card in enumerate(PACK[:39])], rng)
        chosen = [pair for pair in pairs if pair[0].suit != Suit.DIAMONDS][:12]
        cards = tuple(permuted([card for pair in chosen for card in pair], rng))
        state = monte_carlo.State(cards, tuple(card for card in PACK if card not in cards))
        verdict, moves, score = run_to_end(solve("monte-carlo", state))
        assert score == most_points("monte-carlo", state)
        assert monte_carlo.RULES.scores(after("monte-carlo", state, moves)) == (score,)
        assert verdict == ("winnable" if score == 52 else "not winnable")
        verdicts.add(verdict)
    assert len(verdicts) == 2


def test_monte_carlo_hints_win_whenever_they_can_once_the_pack_is_dealt():
    won = 0
    for deal in range(1, 25):
        state = monte_carlo.deal(deal)
        verdict, moves, _ = run_to_end(solve("monte-carlo", state))
        if verdict == "winnable":
            state = after("monte-carlo", state, moves[:16])
            while monte_carlo.turn(state) is not None:
                state = monte_carlo.play(state, choose("monte-carlo", monte_carlo.view(state)))
            assert not state.cards
            won += 1
    assert won > 10


@pytest.mark.parametrize("game", ["calculation", "monte-carlo"])
def test_a_winnable_deal_is_won_by_the_solver(game):
    for first in (10, 15, LAST_DEAL):
        deal = run_to_end(winnable_deal(game, first))
        assert (deal - first) % LAST_DEAL < 10
        state = Match(game, deal).state
        assert rules_of(game).winner(after(game, state, run_to_end(solve(game, state)).moves)) == 0


def test_lost_deals_are_passed_over_and_the_numbers_wrap(monkeypatch):
    assert Match("monte-carlo", 16).turn is None
    assert run_to_end(winnable_deal("monte-carlo", 16)) == 17
    monkeypatch.setattr("retro.bots.solvers.LAST_DEAL", 16)
    assert run_to_end(winnable_deal("monte-carlo", 16)) == 1


def played_at_random(match, seed):
    rng = random.Random(seed)
    while match.turn is not None:
        match.play(match.moves()[random_below(rng, len(match.moves()))])
    return match


def test_a_monte_carlo_review_finds_the_losing_move():
    for deal in range(2, 9):
        match = played_at_random(Match("monte-carlo", deal), deal)
        kept, moves, proved = run_to_end(review("monte-carlo", match.states))
        assert not after("monte-carlo", match.states[kept], moves).cards
        assert proved != (match.winner == 0)
        for state in match.states[kept + 1 :]:
            assert run_to_end(solve("monte-carlo", state)).verdict == "not winnable"


def test_a_deal_that_was_never_winnable_has_no_review():
    assert (
        run_to_end(review("monte-carlo", played_at_random(Match("monte-carlo", 10), 1).states))
        is None
    )
    assert run_to_end(review("monte-carlo", Match("monte-carlo", 16).states)) is None


def test_a_calculation_review_finds_the_losing_move():
    reviewed = 0
    for seed in range(25):
        states, rng = [small_calculation(seed, 4, 4)], random.Random(seed)
        while moves := calculation.moves(calculation.view(states[-1])):
            states.append(calculation.play(states[-1], moves[random_below(rng, len(moves))]))
        winnable = [most_points("calculation", state) == 300 for state in states]
        if winnable[0] and not winnable[-1]:
            kept, moves, proved = run_to_end(review("calculation", states))
            assert (kept, proved) == (winnable.index(False) - 1, True)
            assert calculation.winner(after("calculation", states[kept], moves)) == 0
            reviewed += 1
    assert reviewed > 5


def test_a_review_of_a_game_given_up_too_soon_keeps_every_move_but_the_resignation():
    match = Match("calculation", 1)
    for move in (*run_to_end(solve("calculation", match.state)).moves[:30], "resign"):
        match.play(move)
    kept, moves, proved = run_to_end(review("calculation", match.states))
    assert (kept, proved) == (30, False)
    match.rewind(kept)
    for move in moves:
        match.play(move)
    assert match.winner == 0


@pytest.mark.slow
def test_a_review_of_random_play_is_bounded_and_its_line_wins():
    for deal in range(1, 9):
        match = played_at_random(Match("calculation", deal), deal)
        assert sum(1 for _ in review("calculation", match.states)) <= 2000
        kept, moves, _ = run_to_end(review("calculation", match.states))
        assert calculation.winner(after("calculation", match.states[kept], moves)) == 0


def test_a_game_without_a_solver_is_refused():
    with pytest.raises(ValueError, match="choose from calculation, monte-carlo"):
        run_to_end(solve("pairs", Match("pairs", 1).state))
