"""Both programs play, reload and resume in Chromium, Firefox and WebKit."""

import pytest

from retro.match import Match
from tests.web.playouts import playout
from tests.web.test_cardpro_page import play
from tests.web.visitor import Visitor

pytestmark = pytest.mark.web


@pytest.fixture(params=["chromium", "firefox", "webkit"])
def visitor(request, servers, tmp_path):
    from tests.web import browsers

    with browsers.start(request.param, tmp_path) as driver:
        driver.set_window_size(1000, 850)
        yield Visitor(None, None, page=browsers.Page(driver), site=f"{servers[0].url}/cards")


def test_both_programs_play_reload_and_resume(visitor):
    visitor.open("calc.html?deal=1992").key("5", "6", "7", "Backspace")
    visitor.use("8")
    assert visitor.history == visitor.reload().history == ["H5", "H6", "H8"]
    visitor.open("calc.html").use("resume")
    assert visitor.history == ["H5", "H6", "H8"]

    match = Match("cribbage", 1992)
    play(visitor.open("cardpro.html?game=cribbage&deal=1992&speed=modern"), match, turns=2)
    play(visitor.reload(), match, turns=2)
    visitor.open("cardpro.html").use("resume")
    play(visitor, match, turns=2)
    assert len(visitor.history) > 10
    assert visitor.ask("playout('whist', 7)") == playout("whist", 7)
