"""The spots as buttons, the position as text and the news in a log, in Chromium."""

import subprocess
import sys

import pytest

from retro.calc.page import BAR_COPY
from retro.hosts.narrator import WAIT
from tests.web.listener import CARD, Listener
from tests.web.visitor import PHONE, SITE

pytestmark = pytest.mark.web

CALC, CALCULATION = "calc.html?deal=7", "cardpro.html?game=calculation&deal=7"
CRIBBAGE = "cardpro.html?game=cribbage&deal=1992&speed=modern"
FOCUS_IS_ON_PAGE = "Boolean(document.activeElement.closest('main'))"


def own_spots(visitor):
    return {name: rect for name, rect in visitor.spots.items() if not name.startswith(BAR_COPY)}


def button(visitor, spot):
    return visitor.page.locator(f"#spots [name='{spot}']")


@pytest.mark.parametrize(
    ("link", "device"),
    [(CALCULATION, {}), (CALCULATION, PHONE), (CALC, {"viewport": {"width": 320, "height": 256}})],
    ids=["desk", "phone", "zoom"],
)
def test_each_spot_has_a_button_over_it_that_no_pointer_meets(visit, link, device):
    visitor = visit(**device).open(link)
    visitor.until("'5' in program.spots()")
    visitor.wait(10)
    boxes = visitor.page.evaluate(
        """Object.fromEntries([...document.querySelectorAll("#spots button")].map((it) => {
            const { left, top, right, bottom } = it.getBoundingClientRect();
            const met = document.elementFromPoint((left + right) / 2, (top + bottom) / 2);
            return [it.name, [[left, top, right, bottom], met.tagName]];
        }))"""
    )
    for name, (x, y, width, height) in own_spots(visitor).items():
        corners = [*visitor.on_page(x - 0.5, y - 0.5)]
        corners += visitor.on_page(x + width - 0.5, y + height - 0.5)
        assert boxes[name] == [pytest.approx(corners, abs=1), "CANVAS"], name
    # Text may be smoothed in another way when the browser's layers change.
    visitor.page.add_style_tag(content="#buttons, html::after { visibility: hidden }")
    seen = visitor.screenshot()
    visitor.page.evaluate("document.querySelector('main').remove()")
    assert visitor.page.screenshot() == seen


@pytest.mark.parametrize("link", [CALC, CALCULATION], ids=["calc", "cardpro"])
def test_every_way_of_pressing_uses_a_spot_once_and_the_focus_stays(visit, link):
    visitor = visit()
    listener = Listener(visitor).open(link)
    page, history = visitor.page, []
    ways = {
        "5": lambda: page.keyboard.press("Enter"),
        "6": lambda: page.keyboard.press("Space"),
        "7": lambda: [page.keyboard.down("Enter") for _ in range(3)] + [page.keyboard.up("Enter")],
        "8": lambda: [
            button(visitor, "8").dispatch_event(kind)
            for kind in ("pointerdown", "mousedown", "pointerup", "mouseup", "click")
        ],
    }
    for pile, press in ways.items():
        if link == CALCULATION:
            button(visitor, "H").dispatch_event("click")
            listener.await_turn()
        button(visitor, pile).focus()
        element = page.evaluate_handle("document.activeElement")
        press()
        listener.await_turn()
        history.append(f"H{pile}")
        assert visitor.history == history
        assert page.evaluate("it => it === document.activeElement", element)
    visitor.key("u")
    assert visitor.history == history[:-1], "the program's other keys still work"


def test_a_phones_double_tap_counts_once_wherever_it_lands(visit):
    visitor = visit(**PHONE)
    visitor.context.add_init_script(
        "addEventListener('touchstart', ({ timeStamp }) => (window.touchedAt = timeStamp), true)"
    )
    visitor.open(CALC).use("5")
    button(visitor, "5").evaluate(
        """it => it.dispatchEvent(Object.defineProperty(
            new MouseEvent("click", { bubbles: true }), "timeStamp", { value: touchedAt + 100 }))"""
    )
    visitor.wait(40)
    assert visitor.history == ["H5"]
    visitor.page.wait_for_timeout(500)
    button(visitor, "5").focus()
    visitor.use("6")  # Now the touch meets the button.
    visitor.settle()
    visitor.wait(10)
    assert visitor.history == ["H5", "H6"]
    assert visitor.page.evaluate("document.activeElement.name") == "6"


def test_the_focus_outlives_a_locked_table_and_a_card_that_has_gone(visit):
    listener = Listener(visit()).open(CRIBBAGE)
    visitor, cards = listener.visitor, listener.find(CARD)
    listener.choose(cards[0])
    assert listener.focused.pressed
    listener.choose(listener.find(CARD)[1])
    while not listener.find(CARD):
        listener.choose(listener.focused)
    cards = listener.find(CARD)
    assert listener.focused in cards
    listener.go_to(cards[1]).press()
    visitor.wait(6)
    assert not listener.focused.enabled
    made = len(visitor.history)
    visitor.page.wait_for_timeout(400)  # or the press would be taken for a bounce
    listener.press()
    visitor.wait(6)
    assert sum(WAIT in entry for entry in listener.log) == 1 and len(visitor.history) == made
    assert listener.await_turn().focused.label == cards[2].label


def test_a_bouncing_key_does_not_answer_the_screen_that_it_opened(visit):
    visitor = visit()
    listener = Listener(visitor).open("cardpro.html")
    button(visitor, "start").focus()
    visitor.page.evaluate(
        """() => {
            const press = () => new MouseEvent("click", { bubbles: true });
            for (const event of [press(), press()]) {
                document.activeElement.dispatchEvent(event);
                engine.ask("frames(100)");
            }
        }"""
    )
    assert "statistics" in visitor.spots and listener.focused


def test_the_log_says_a_thing_once_and_the_text_is_the_programs(visit):
    visitor = visit()
    listener = Listener(visitor).open(CRIBBAGE)
    visitor.ask("program.notify('A notice.')")
    visitor.wait(100)
    assert sum(entry.count("A notice.") for entry in listener.log) == 1
    title, sections, *_ = visitor.ask("program.reading()")
    assert visitor.page.get_by_role("heading", name=title, level=1).count() == 1
    assert sections
    for heading, sentences in sections:
        assert " ".join([heading, *sentences]) in listener.text


@pytest.mark.parametrize("link", [CALC, CALCULATION], ids=["calc", "cardpro"])
def test_a_keyboard_reaches_the_buttons_and_comes_back(visit, link):
    visitor = visit().open(link)
    page = visitor.page
    visitor.until("'5' in program.spots()")
    visitor.wait(10)
    own = 1 if link == CALC else len(visitor.spots)
    for _ in range(own):
        visitor.key("Tab")
    assert not page.evaluate(FOCUS_IS_ON_PAGE)
    assert link == CALC or visitor.ask("program.cursor.by_keys")
    count = page.locator("#spots button").count()
    assert any(page.keyboard.press("Tab") or page.evaluate(FOCUS_IS_ON_PAGE) for _ in range(count))
    reached = set()
    for _ in range(2 * count + 6):
        reached.add(page.evaluate("document.activeElement.name ?? document.activeElement.tagName"))
        page.keyboard.press("Tab")
    assert reached >= {*own_spots(visitor), "BODY"}, "Tab also leaves the page"
    button(visitor, "5").focus()
    for is_on_page in (False, True):
        page.keyboard.press("Control+Enter")
        assert page.evaluate(FOCUS_IS_ON_PAGE) == is_on_page
    visitor.wait(5)
    assert visitor.history == []
    visitor.use("H")
    assert not page.evaluate(FOCUS_IS_ON_PAGE)


def test_the_prompt_is_announced_and_has_a_button(visit):
    visitor = visit()
    page = visitor.page
    page.goto(f"{SITE}/{CALC}")
    page.get_by_role("status").filter(has_text="is ready").wait_for()
    visitor.at_prompt()
    page.keyboard.press("Tab")
    assert page.get_by_role("button", name="Start").bounding_box()["height"] > 24
    page.keyboard.press("Space")
    visitor.running()
    assert page.evaluate("document.activeElement.tagName") == "H1" and visitor.history == []


def test_a_page_made_by_app2html_alone_has_the_buttons_too(visit, site, tmp_path):
    command = [sys.executable, "-m", "pyxel", "app2html", site / "calc.pyxapp"]
    subprocess.run(command, cwd=tmp_path, check=True)
    visitor = visit()
    visitor.folder = tmp_path
    listener = Listener(visitor.open(CALC))
    assert "Control plus Enter" in " ".join(listener.log)
    visitor.key("Control+Enter")
    assert listener.focused
    button(visitor, "5").press("Enter")
    visitor.wait(2)
    assert visitor.history == ["H5"]
