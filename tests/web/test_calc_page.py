import pytest

from retro.match import Match
from tests.web.playouts import playout
from tests.web.visitor import PHONE

pytestmark = pytest.mark.web


def press_keys_for(visitor, move):
    for _ in range(5):
        if visitor.ask("table().attempt.current") != move[0]:
            visitor.key("ArrowDown")
    visitor.key("Numpad2" if move[1] == "2" else move[1])


def colours_on_screen(visitor):
    visitor.wait(0)
    return visitor.ask("[pyxel.colors[index] for index in set(pyxel.screen.rig_pixels)]")


def is_grey(colour):
    return colour == (colour & 255) * 0x010101


def test_a_whole_game_by_keys_then_the_closing_screen_restarts(visit):
    visitor = visit().open("calc.html?deal=1992")
    *steps, scores = playout("calculation", 1992)
    moves = [move for _, move, _ in steps]
    for move in moves:
        press_keys_for(visitor, move)
    assert visitor.history == moves
    assert visitor.ask("match().scores") == scores

    visitor.until("program.spots()")
    assert "Percentage of 300" in visitor.text
    visitor.key("q")
    assert "Restart" in visitor.text
    visitor.key("Space")
    assert "Press any key" in visitor.text
    visitor.key("Space", "Space", "Space", "5")
    assert visitor.history == ["H5"]
    assert visitor.ask("finished('calc')") == 1


def test_function_keys_reach_the_program_and_not_the_browser(visit):
    visitor = visit().open("calc.html?deal=7&mono")
    assert all(map(is_grey, colours_on_screen(visitor)))
    visitor.key("F2")
    assert not all(map(is_grey, colours_on_screen(visitor)))

    visitor.key("F5")
    visitor.until("table().attempt.session.assisted")
    visitor.key("5", "6", "7", "Backspace")
    assert visitor.history == ["H5", "H6"]
    visitor.page.keyboard.down("Control")
    visitor.key("z")
    visitor.page.keyboard.up("Control")
    assert visitor.history == ["H5"]

    def browser_acts_on(kind, **details):
        return visitor.page.evaluate(
            """([kind, details]) => document.querySelector("canvas").dispatchEvent(
                new KeyboardEvent(kind, { bubbles: true, cancelable: true, ...details }))""",
            [kind, details],
        )

    for key in ("F1", "F2", "F3", "F5", "F10", "Tab", "Backspace", " ", "/"):
        assert not browser_acts_on("keydown", key=key), key
    assert not browser_acts_on("contextmenu")
    assert browser_acts_on("keydown", key="F12")
    assert browser_acts_on("keydown", key="r", ctrlKey=True)


def test_touch_alone_plays_and_a_later_visit_resumes(visit):
    visitor = visit(**PHONE).open("calc.html")
    visitor.use("deal", "7", "play", "5")
    visitor.drag("H", "6")
    visitor.use("mono")
    assert visitor.history == ["H5", "H6"]

    visitor.open("calc.html").use("resume")
    on_desktop = Match.from_record("game: calculation\ndeal: 7\nmoves: H5 H6")
    assert visitor.ask("repr(match().view())") == repr(on_desktop.view())
    assert all(map(is_grey, colours_on_screen(visitor)))

    visitor.use("menu", "options")
    assert "fullscreen" not in visitor.spots, "too small to fill"
    visitor.use("back", "menu", "statistics", "any-key", "menu", "quit", "yes")
    visitor.wait(100)
    visitor.use("review")
    visitor.until("'Reviewing' in repr(program.screen)")
    visitor.wait(30)
    visitor.use("back", "exit", "restart")
    assert "Press any key" in visitor.text
