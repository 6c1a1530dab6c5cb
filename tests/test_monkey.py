import pytest

from retro.calc.program import Calc
from retro.cardpro.program import CardPro
from retro.games import TITLES
from retro.hosts.images import IMAGES
from retro.store import Store
from retro.store.files import Files
from tools.monkey import Monkey, replay_everything


@pytest.mark.parametrize(("seed", "game"), list(enumerate(TITLES)))
def test_card_pro_survives_the_monkey(seed, game, tmp_path):
    monkey = Monkey(CardPro(IMAGES, Store(Files(tmp_path)), game, 1992), seed, tmp_path)
    monkey.send_events(800)
    monkey.app.close()
    replay_everything(tmp_path)
    assert len(monkey.visited) > 1


def test_calc_survives_the_monkey(tmp_path):
    monkey = Monkey(Calc(Store(Files(tmp_path))), 1, tmp_path)
    monkey.send_events(3000)
    assert replay_everything(tmp_path) > 0
