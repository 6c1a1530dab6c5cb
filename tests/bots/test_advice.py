"""What advice promises about the moves that it was weighed against."""

import random

import pytest

from retro.bots import think
from retro.bots.thinking import CHANCE_OF_WINNING
from retro.cards import parse_cards
from retro.games import Game, hi_lo
from retro.match import Match
from retro.support.steps import run_to_end

RANKING = ("whist", "brag", "cribbage", "sevens", "hi-lo", "tiles", "twenty-ones")


@pytest.mark.parametrize("game", Game)
@pytest.mark.slow
def test_choices_are_legal_and_ranked_with_the_advised_move_first(game):
    match, rng, ranked = Match(game, 2), random.Random(2), False
    while match.turn is not None and len(match.history) < (100 if game in RANKING else 3):
        advice = run_to_end(think(game, match.view(match.turn)))
        values = list(advice.choices.values())
        assert {advice.move, *advice.choices} <= set(match.moves())
        assert values == sorted(values, reverse=True)
        assert bool(advice.unit) == bool(values)
        if values:
            assert next(iter(advice.choices)) == advice.move
        if advice.unit == CHANCE_OF_WINNING:
            assert 0 <= values[-1] <= values[0] <= 1
        ranked = ranked or len(set(values)) > 1
        match.play(rng.choice(match.moves()))
    assert ranked == (game in RANKING)


def test_hi_lo_ranks_its_guesses_by_the_unseen_cards():
    advice = run_to_end(think("hi-lo", hi_lo.View(parse_cards("QC"), ())))
    assert list(advice.choices.items()) == [("lower", 40), ("higher", 8)]


@pytest.mark.parametrize("game", ["whist", "cribbage"])
def test_the_chances_at_the_start_of_a_game_average_about_a_half(game):
    matches = [Match(game, deal) for deal in range(1, 21)]
    advised = [run_to_end(think(game, match.view(match.turn))) for match in matches]
    assert 0.4 < sum(advice.choices[advice.move] for advice in advised) / len(advised) < 0.6
