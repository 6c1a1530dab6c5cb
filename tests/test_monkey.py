from functools import partial

import pytest

from retro.bots import LEVELS
from retro.calc.program import Calc
from retro.cardpro.program import CardPro
from retro.games import TITLES
from retro.hosts.images import IMAGES
from retro.play import game_options
from retro.store import Store
from retro.store.backends.files import Files
from tools.monkey import Monkey, check_results, take_turns, unreached


def two_monkeys(make, seed, events, home):
    monkeys = [Monkey(make(Store(Files(home))), 2 * seed + copy, home) for copy in range(2)]
    take_turns(monkeys, events, home)
    assert len(monkeys[0].visited | monkeys[1].visited) > 1
    return check_results(monkeys, home)


@pytest.mark.slow
@pytest.mark.parametrize("game", TITLES)
def test_card_pro_survives_the_monkey(game, tmp_path):
    seed = list(TITLES).index(game)
    two_monkeys(partial(CardPro, IMAGES, game=game, deal=1992), seed, 600, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize(("seed", "counting"), list(enumerate(["computer", "own", "muggins"])))
def test_a_club_match_survives_the_monkey(seed, counting, tmp_path):
    def make(store):
        options = {"counting": counting, "pace": "club", "match": 2, "skunk": "double"}
        game_options.remember(store, "cribbage", options)
        game_options.set_opponent(store, LEVELS[2 - seed])
        return CardPro(IMAGES, store, "cribbage", 1992)

    two_monkeys(make, seed, 400, tmp_path)


@pytest.mark.slow
@pytest.mark.parametrize("make", [Calc, partial(CardPro, IMAGES)], ids=["calc", "cardpro"])
def test_the_monkey_reaches_every_screen(make, tmp_path):
    monkeys = [Monkey(make(Store(Files(tmp_path))), seed, tmp_path) for seed in (1, 2)]
    for _ in range(100):
        take_turns(monkeys, 1000, tmp_path)
        if not unreached(monkeys):
            break
    assert not unreached(monkeys) and check_results(monkeys, tmp_path)
