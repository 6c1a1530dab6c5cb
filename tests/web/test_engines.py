"""Both programs play, reload and resume in Chromium, Firefox and WebKit."""

import base64
from itertools import cycle

import pytest

from retro.match import Match
from tests.calc.player import WIN
from tests.play.test_merge import backup_of, full_device
from tests.test_backup import EVERYTHING
from tests.web.listener import CARD, Listener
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


def test_whole_games_are_played_by_roles_and_labels_alone(visitor):
    visitor.page.resize(700, 620)  # A small picture is quick to draw.
    listener = Listener(visitor).open("calc.html?deal=1992")
    ways = cycle(["Enter", "Space", *["click"] * 6])
    for move in WIN:
        source, target = ("hand" if p == "H" else rf"(pile|foundation) {p}\b" for p in move)
        if move[1] in "5678" or not listener.find(source)[0].pressed:
            listener.choose(source)
        listener.choose(target, next(ways))
        assert listener.focused
    assert visitor.history == WIN and "300" in " ".join(listener.log[-2:])
    assert visitor.page.focused() == ("button", listener.focused.label)

    listener.open("cardpro.html?game=cribbage&deal=1992&speed=modern")
    for turn in range(400):
        if listener.find("same deal"):
            break
        # A card that would pass 31 is refused, and then another is tried.
        cards = [card for card in listener.find(CARD) if not card.pressed]
        choices = cards or [listener.focused]  # Between the turns, the focus is on the way on.
        listener.choose(choices[turn % len(choices)], next(ways))
        assert listener.focused
    assert visitor.ask("match().winner") == 1
    assert "You lose" in listener.text and "You lose" in " ".join(listener.log[-2:])
    assert visitor.page.focused() == ("button", listener.focused.label)


CHOOSE_FILE = """text => {
    const [chooser, chosen] = [document.querySelector("#backup input"), new DataTransfer()];
    chosen.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], "b.zip"));
    Object.assign(chooser, { files: chosen.files }).dispatchEvent(new Event("change"));
}"""


def test_a_backup_is_restored_and_its_records_outlast_the_page(visitor):
    page = visitor.page
    page.goto(f"{visitor.site}/calc.html#restore")
    page.wait_for_function(
        "document.querySelector('#backup button:enabled')?.innerText == 'Back up'"
    )
    page.evaluate(CHOOSE_FILE, base64.b64encode(backup_of(full_device())).decode())
    page.wait_for_function(f"document.querySelector('#backup').innerText.includes({EVERYTHING!r})")
    assert not page.evaluate("Object.keys(localStorage).some((key) => key.includes('finished'))")
    results = "program.games.results('calc')"
    assert (
        visitor.open("calc.html?mono").ask(f"{results}.played({results}.history.games[0]).winner")
        == 0
    )
