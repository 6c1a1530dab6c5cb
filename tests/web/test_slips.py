"""What players do to a page: reloads, second tabs, fingers and other keyboards."""

import pytest

from tests.web.visitor import PHONE, SITE

pytestmark = pytest.mark.web


def saves(visitor):
    keys = visitor.page.evaluate("Object.keys(localStorage)")
    return [key for key in keys if "/saved/" in key and key.endswith(".txt")]


def test_each_tab_gets_its_own_game_and_settings_back(visit):
    a = visit().open("calc.html?deal=1992&mono")
    a.key("F9", "7", "Enter", "5", "F2")
    b = a.another_tab().open("calc.html?deal=8&mono")
    b.key("6")
    for tab, state in ((a, [7, ["H5"], False]), (b, [8, ["H6"], True])):
        assert tab.reload().ask("[match().deal, match().history, program.options['mono']]") == state
    assert len(saves(a)) == 2
    b.key("F2", "F2")
    assert not a.open("calc.html?mono=no").ask("program.options['mono']")


def test_card_pro_reloads_to_the_game_and_speed_that_were_chosen(visit):
    visitor = visit().open("cardpro.html?game=hi-lo&deal=7&speed=020")
    visitor.use("menu", "settings", "060", "screen")
    visitor.page.wait_for_function("JSON.parse(retroPage.state()).fullscreen")
    visitor.page.evaluate("document.exitFullscreen()")
    visitor.until("not program.fullscreen")
    assert "Window" in visitor.text
    visitor.use("done", "hi-lo", "higher")
    deal = visitor.ask("match().deal")
    state = visitor.reload().ask("[match().deal, match().history, program.pace.profile.key]")
    assert state == [deal, ["higher"], "060"]
    assert len(saves(visitor)) == 1


def test_a_tab_is_told_that_another_had_ended_its_game(visit):
    a = visit().open("cardpro.html?game=find-the-lady&deal=7&speed=060")
    a.use("start")
    b = a.another_tab().open("cardpro.html?speed=060")
    b.use("resume", "start", "2")
    a.until("'another window' in ' '.join(program.text())")
    a.until("table().over")
    assert a.history == ["2"]
    assert a.ask("finished('find-the-lady')") == 1


def test_a_finger_is_asked_and_a_double_tap_is_one_action(visit):
    def double_tap(spot):
        place = visitor.find(spot)
        visitor.tap(*place)
        visitor.wait(9)
        visitor.tap(*place, pause=0)

    visitor = visit(**PHONE).open("calc.html?deal=7")
    double_tap("5")
    assert visitor.history == ["H5"] and not visitor.ask("program.pointer_shown")
    double_tap("quit")
    assert "Give up this game" in visitor.text and visitor.history == ["H5"]
    visitor.use("back")
    visitor.use("deal")  # It is close to another button, so the page asks.
    assert "Deal number" in visitor.text and not visitor.ask("program.options['mono']")
    visitor.open("calc.html")
    double_tap("resume")
    assert visitor.history == ["H5"]
    visitor.open("cardpro.html?game=poker-patience&deal=7").use("done")
    assert "Finish with this total?" in visitor.text and visitor.history == []
    visitor.use("no", "menu", "paint", "save")
    visitor.tap(60, 60)
    visitor.use("save")
    assert "Saved" in visitor.text and "Paint something first" not in visitor.text


def test_azertys_digits_russian_letters_and_redo(visit):
    def press(code, key):
        for kind in ("keydown", "keyup"):
            visitor.page.evaluate(
                "([kind, code, key]) => document.body.dispatchEvent("
                "new KeyboardEvent(kind, { code, key, bubbles: true }))",
                [kind, code, key],
            )
            visitor.wait(1)

    visitor = visit().open("calc.html?deal=7")
    for code, key in (("Digit5", "("), ("Digit6", "-"), ("Digit8", "_"), ("KeyU", "\u0433")):
        press(code, key)
    assert visitor.history == ["H5", "H6"]
    for key in ("Control", "Shift"):
        visitor.page.keyboard.down(key)
    visitor.key("Z")
    assert visitor.history == ["H5", "H6", "H8"]


@pytest.mark.parametrize("part", ["pyodide.js", "python_stdlib.zip", "double.whl"])
def test_a_part_that_fails_to_come_is_reported_in_words(visit, part):
    visitor = visit()
    visitor.missing = part
    visitor.page.goto(f"{SITE}/calc.html")
    visitor.page.get_by_text("could not be loaded. Check your connection").wait_for()
    visitor.page.close()
    visitor.faults.clear()


def test_one_cmd_z_undoes_one_move_although_a_mac_reports_no_release(visit):
    visitor = visit().open("calc.html?deal=7")
    visitor.key(*"5678567856")
    visitor.page.keyboard.down("Meta")
    for left in (9, 8):
        visitor.page.evaluate(
            """document.body.dispatchEvent(new KeyboardEvent("keydown",
                { code: "KeyZ", key: "z", metaKey: true, bubbles: true }))"""
        )
        visitor.settle()
        visitor.wait(200)
        assert len(visitor.history) == left


def test_a_small_window_shows_all_of_calc_and_clicks_land(visit):
    visitor = visit(viewport={"width": 480, "height": 320}).open("calc.html?deal=7")
    (left, top), (right, bottom) = visitor.on_page(0, 0), visitor.on_page(639, 399)
    assert min(left, top) >= 0 and 470 < right <= 480 and bottom <= 320
    visitor.use("8", "help")
    assert visitor.history == ["H8"]
    assert "Shift+F3" in visitor.text and "F12" not in visitor.text
