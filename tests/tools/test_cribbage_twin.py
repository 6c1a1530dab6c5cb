import shutil

import pytest

from retro.bots import choose
from retro.bots.cribbage.chance import Stage
from retro.bots.cribbage.tables import load
from retro.cards import BY_NAME, shuffled
from retro.games import cribbage
from tools import bench_chance
from tools.cribbage_twin import Twin

pytestmark = [pytest.mark.slow, pytest.mark.skipif(not shutil.which("cc"), reason="needs cc")]


@pytest.fixture(scope="module", params=["cardpro", "standard"])
def pegging(request):
    return request.param


@pytest.fixture(scope="module")
def twin(pegging):
    twin = Twin(pegging)
    twin.use(load(pegging))
    return twin


def after_the_same_round(state, twins):
    """The real King plays a round, which must go as the twin's did."""
    roles, moves, number = (1 - state.dealer, state.dealer), [], state.round
    while state.round == number and cribbage.turn(state) is not None:
        moves.append(choose("cribbage", cribbage.view(state, state.turn)))
        state = cribbage.play(state, moves[-1])
    assert moves[:2] == [f"{first}-{second}" for first, second in twins.discards]
    assert [BY_NAME[move].rank for move in moves[2:]] == twins.played
    for role, seat in enumerate(roles):
        assert state.scores[seat] == min(121, twins.scores[role] + twins.scored(role))
    return state


def test_the_twin_plays_whole_games_as_the_king_does(twin, pegging):
    for deal in range(1, 4):
        state = cribbage.deal(deal, pegging)
        for one in twin.play_game(deal):
            state = after_the_same_round(state, one)
        assert cribbage.turn(state) is None


def test_the_twin_plays_close_endings_as_the_king_does(twin, pegging):
    for deal in range(1, 41):
        scores = 120 - deal % 8, 120 - deal // 4
        state = cribbage.deal(deal, pegging, dealer="computer")._replace(scores=scores)
        after_the_same_round(state, twin.play_round(shuffled(deal), 1, scores))


def test_the_chance_of_winning_is_borne_out_by_games(pegging):
    found = bench_chance.tally(pegging, range(1, 501))
    assert all(found[stage, tenth] for stage in Stage for tenth in range(10))
    # So few games leave each tenth uncertain by about three points.
    assert max(abs(bench_chance.error(found[None, tenth])) for tenth in range(10)) < 9
    assert len(bench_chance.table(pegging, found).splitlines()) == 12
