"""Real touches in Chromium, on the smallest phone."""

import pytest

from retro.cardpro.paint.canvas import cell_rect
from tests.web.visitor import PHONE

pytestmark = pytest.mark.web

SMALLEST = PHONE | {"viewport": {"width": 320, "height": 568}}


def press_large_button(visitor, label):
    visitor.wait(10)
    visitor.page.wait_for_timeout(500)  # A new button takes no tap at first.
    visitor.page.locator("#buttons").get_by_text(label, exact=True).tap()
    visitor.wait(30)


def zoom(visitor):
    return visitor.page.evaluate("visualViewport.scale")


def test_crowded_cards_take_two_taps_and_the_large_buttons_one(visit):
    visitor = visit(**SMALLEST).open("cardpro.html?game=sevens&deal=2&speed=modern")
    page = visitor.page
    visitor.find("pass")
    card, before = visitor.ask("match().moves()[0]"), visitor.history
    for cancel in (page.get_by_text("Cancel").tap, lambda: page.touchscreen.tap(9, 560)):
        visitor.tap(*visitor.find(card))
        assert page.locator("#choices canvas").count() in (2, 3)
        page.wait_for_timeout(300)
        cancel()
        visitor.wait(2)
        assert visitor.history == before and not page.query_selector("#choices")
    visitor.tap(*visitor.find(card))
    visitor.choose(card)
    assert visitor.history[len(before)] == card

    visitor.use("menu", "settings", "020", "done", "find-the-lady", "start")
    visitor.wait(200)
    assert list(visitor.spots) == ["menu"], "the cards are being shuffled"
    press_large_button(visitor, "Menu")
    visitor.wait(100)
    assert "paint" in visitor.spots


def test_a_pinch_zooms_and_paints_nothing_and_a_double_tap_does_not_zoom(visit):
    visitor = visit(**SMALLEST).open("cardpro.html")
    visitor.use("start", "paint")
    visitor.find("canvas")
    page, picture = visitor.page, "list(program.screen.document.picture)"
    blank, fingers = visitor.ask(picture), visitor.context.new_cdp_session(page)
    viewport = page.get_attribute("meta[name=viewport]", "content")
    assert "user-scalable" not in viewport and "maximum-scale" not in viewport
    twice = {"x": 250, "y": 110, "tapCount": 2, "gestureSourceType": "touch"}
    fingers.send("Input.synthesizeTapGesture", twice)
    page.wait_for_timeout(500)
    assert zoom(visitor) == 1

    for spread in range(50, 170, 15):
        points = [{"x": 80, "y": 200 + way * spread, "id": way + 1} for way in (-1, 1)]
        change = "touchStart" if spread == 50 else "touchMove"
        fingers.send("Input.dispatchTouchEvent", {"type": change, "touchPoints": points})
        visitor.settle()
    fingers.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    visitor.wait(30)
    assert zoom(visitor) > 1.5 and visitor.ask(picture) == blank

    x, y = visitor.on_page(*cell_rect((14, 17)).centre)
    left, top = page.evaluate("[visualViewport.offsetLeft, visualViewport.offsetTop]")
    page.touchscreen.tap(x - left, y - top)
    visitor.wait(2)
    changed = [n for n, dot in enumerate(visitor.ask(picture)) if dot != blank[n]]
    assert changed == [17 * 32 + 14]
