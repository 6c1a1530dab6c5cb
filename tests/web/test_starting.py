"""The way in, by the loader's prompt and by links, and the way out when something fails."""

import re

import pytest

from tests.web.visitor import SITE

pytestmark = pytest.mark.web


@pytest.mark.parametrize("key", ["Enter", "Space"])
def test_a_key_starts_it_and_no_early_input_makes_a_move(visit, key):
    visitor = visit()
    page = visitor.page
    page.goto(f"{SITE}/calc.html?daily")
    visitor.at_prompt()
    page.keyboard.press("5")
    # A key that is pressed during the start waits in the browser, and arrives after it.
    details = {"code": "Digit6", "key": "6", "bubbles": True}
    page.evaluate("it => { window.early = new KeyboardEvent('keydown', it) }", details)
    page.keyboard.press(key)
    visitor.running().page.evaluate("document.dispatchEvent(early)")
    visitor.wait(5)
    assert visitor.history == []
    visitor.key("5")
    assert visitor.history == ["H5"]


def test_a_double_click_on_the_prompt_makes_no_move(visit):
    visitor = visit().open("calc.html?deal=7")
    place = visitor.on_page(*visitor.find("5"))
    visitor.page.reload()
    visitor.at_prompt().page.mouse.dblclick(*place, delay=60)
    assert visitor.running().history == []


def test_the_program_is_compiled_before_the_tap_and_touches_nothing(visit):
    visitor = visit()
    visitor.page.goto(f"{SITE}/cardpro.html?game=hi-lo&daily")
    visitor.at_prompt().page.wait_for_function("performance.getEntriesByName('prepared').length")
    assert visitor.page.evaluate("localStorage.length") == 0
    assert "Hi-Lo" in visitor.started().text


def test_a_link_is_followed_even_if_it_is_reloaded_at_the_prompt(visit):
    visitor = visit().open("calc.html?deal=1992")
    visitor.key("F9", "7", "8", "Enter", "5", "6")
    for link in ("index.html", "calc.html?deal=1992"):
        visitor.page.goto(f"{SITE}/{link}")
    assert visitor.at_prompt().reload().ask("match().deal") == 1992


@pytest.mark.parametrize("link", ["calc.html?deal=7", "cardpro.html?game=calculation&deal=7"])
def test_a_link_to_a_game_that_is_under_way_offers_to_resume_it(visit, link):
    visitor = visit().open(link)
    visitor.drag("H", "5")
    visitor.page.goto(f"{SITE}/index.html")
    assert "again" in visitor.open(link).text
    visitor.use("resume")
    assert visitor.history == ["H5"]


def test_a_reload_in_mid_second_leaves_one_save(visit):
    visitor = visit().open("cardpro.html?game=twenty-ones&deal=7")
    visitor.use("1")
    visitor.wait(70)
    visitor.reload().wait(100)
    assert visitor.ask("program.games.count_unfinished('twenty-ones')") == 1


@pytest.mark.parametrize("way", ["button", "key"])
def test_after_a_failed_load_the_page_can_be_reloaded(visit, way):
    visitor = visit()
    page = visitor.page
    page.route("**/double.whl", lambda route: route.fulfill(status=500), times=1)
    page.goto(f"{SITE}/calc.html")
    page.get_by_text("could not be loaded").wait_for()
    if way == "key":  # a browser with no window has no keys of its own, so the event is examined
        press = "new KeyboardEvent('keydown', { key: 'F5', bubbles: true, cancelable: true })"
        assert page.evaluate(f"document.body.dispatchEvent({press})")
    else:
        with page.expect_navigation():
            page.get_by_role("button", name="Reload").click()
        assert "Press any key" in visitor.started().text
    visitor.faults.clear()


@pytest.mark.parametrize("is_saved", [True, False])
def test_a_failure_of_ours_gets_a_plain_page(visit, is_saved):
    visitor = visit().open("calc.html?deal=7")
    page = visitor.page
    if not is_saved:
        page.evaluate("() => { Storage.prototype.setItem = () => { throw new Error() } }")
    visitor.key("5")
    visitor.ask("setattr(program, 'step', lambda _: int('<b>bold</b>'))")
    with pytest.raises(AssertionError, match="ValueError"):
        visitor.wait(1)
    assert ("was saved" if is_saved else "not saved") in page.inner_text("#failure")
    assert "<b>bold</b>" in page.input_value("#failure textarea") and not page.query_selector("b")
    page.get_by_role("button", name="Copy the error").click()
    page.get_by_role("button", name=re.compile("Copied|copy it now")).wait_for()
    with page.expect_navigation():
        page.get_by_role("button", name="Start again").press("Enter")
    visitor.started()
    if is_saved:
        visitor.use("resume")
        assert visitor.history == ["H5"]


def test_a_failure_before_the_first_frame_gets_that_page_too(visit):
    visitor = visit()
    visitor.page.goto(f"{SITE}/calc.html")
    visitor.at_prompt().page.evaluate("() => { retroPage.state = () => 'rubbish' }")
    visitor.page.mouse.click(5, 5)
    visitor.page.get_by_text("The program has stopped").wait_for()
