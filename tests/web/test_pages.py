"""What both programs' pages share: phones, links, storage and the way in."""

import io
import subprocess
import sys
from urllib.parse import quote

import pytest
from PIL import Image

from retro.games import TITLES
from tests.web.visitor import PHONE, SIDEWAYS, SITE, UPRIGHT

pytestmark = pytest.mark.web

_REFUSE_STORAGE = """Object.defineProperty(window, "localStorage", {
    get() { throw new DOMException("Access is denied", "SecurityError"); } })"""
_FILL_STORAGE = """() => {
    for (let size = 2 ** 22, key = 0; size >= 1; ) {
        try { localStorage.setItem(key++, "x".repeat(size)); } catch { size /= 2; }
    }
}"""
_SCREENS = (
    UPRIGHT,
    SIDEWAYS,
    {"width": 320, "height": 480},
    {"width": 568, "height": 232},
    UPRIGHT,
)


@pytest.mark.parametrize(
    ("link", "title", "corners"),
    [
        ("calc.html?deal=7", "CALC", [(0, 0), (638, 398)]),
        ("cardpro.html?game=poker-patience&deal=7", "Card Pro 2", [(0, 0), (318, 254)]),
    ],
    ids=["calc", "cardpro"],
)
def test_a_phone_shows_everything_whichever_way_it_is_turned(visit, link, title, corners):
    visitor = visit(**PHONE).open(link)
    page = visitor.page
    assert title in page.title()
    for size in _SCREENS:
        page.set_viewport_size(size)
        visitor.settle()
        visitor.settle()
        visitor.wait(1)
        (x, y), (right, bottom) = (visitor.on_page(*corner) for corner in corners)
        place = {"x": x, "y": y, "width": right - x, "height": bottom - y}
        seen = page.evaluate("({ width: visualViewport.width, height: visualViewport.height })")
        for start, length in (("x", "width"), ("y", "height")):
            assert 0 <= place[start] <= seen[length] - place[length] + 1, (size, place)
        assert max(place[length] / seen[length] for length in seen) > 0.98, "it fills the screen"
        for corner in corners:
            x, y = visitor.on_page(*corner)
            assert page.evaluate(f"document.elementFromPoint({x}, {y}).tagName") == "CANVAS"
        visitor.tap(*(middle := (corners[1][0] // 2, 30)))
        assert visitor.ask("program._guard._pointer") == pytest.approx(middle, abs=1)
    assert not page.query_selector("#gamepad")
    assert len(Image.open(io.BytesIO(visitor.screenshot())).getcolors(10**6)) > 8


@pytest.mark.parametrize(
    ("page", "name", "start"), [("calc", "deal", "any-key"), ("cardpro", "game", "start")]
)
def test_a_bad_link_gets_a_notice_and_is_never_run_or_shown(visit, page, name, start):
    value = "');window.marker=1;('</script><img src=marker>"
    visitor = visit().open(f"{page}.html?{name}={quote(value)}")
    assert f"its {name} must be" in visitor.text
    assert start in visitor.spots
    assert "marker" not in visitor.page.evaluate(
        "[...document.querySelectorAll(':not(html, head, script)')].map(e => e.outerHTML).join()"
    )
    assert "marker" not in visitor.text
    assert not visitor.page.evaluate("window.marker")


def test_play_goes_on_when_storage_is_refused(visit):
    visitor = visit()
    visitor.context.add_init_script(_REFUSE_STORAGE)
    visitor.open("cardpro.html?game=calculation&deal=7")
    assert "the browser refuses storage" in visitor.text
    visitor.drag("H", "5")
    assert visitor.history == ["H5"]


def test_play_goes_on_when_storage_is_full_and_is_saved_when_there_is_room(visit):
    visitor = visit().open("calc.html?deal=7")
    visitor.page.evaluate(_FILL_STORAGE)
    visitor.key("5", "6")
    assert "storage is full" in visitor.text
    assert visitor.history == ["H5", "H6"]
    visitor.page.evaluate("localStorage.removeItem('0')")
    assert visitor.reload().history == ["H5", "H6"]


def test_the_index_needs_nothing_else_and_leads_to_the_games(visit):
    visitor = visit(**PHONE)
    page = visitor.page
    page.goto(f"{SITE}/index.html")
    assert {url.rpartition(".")[2] for url in visitor.fetched} <= {"html", "webmanifest", "png"}
    assert page.evaluate("[...document.images].map(image => image.naturalWidth)") == [1408, 1408]
    assert page.evaluate("document.documentElement.scrollWidth") == UPRIGHT["width"]
    page.get_by_role("link", name=TITLES["sevens"]).tap()
    assert TITLES["sevens"] in visitor.started().text
    assert visitor.ask("program.router.last_game") == "sevens"


def test_without_the_engine_the_page_says_why(visit):
    visitor = visit()
    visitor.online = False
    with visitor.page.expect_event("pageerror"):
        visitor.page.goto(f"{SITE}/calc.html")
    assert "Check your connection" in visitor.page.inner_text("#loading")
    assert visitor.faults.pop() == "launchPyxel is not defined"


def test_progress_is_shown_and_a_part_that_hangs_is_reported(visit):
    visitor = visit()
    page, held = visitor.page, []
    page.route("**/double.whl", lambda route: held.append(route))
    page.clock.install()
    page.goto(f"{SITE}/calc.html")
    page.wait_for_function("document.querySelector('#loading progress').value > 0.4")
    assert " MB" in page.inner_text("#loading")
    while not held:
        page.wait_for_timeout(100)
    page.clock.run_for(31_000)
    assert "stopped arriving" in page.inner_text("#loading")
    held[0].fallback()
    visitor.started()
    assert not page.query_selector("#loading")


def test_opened_from_disk_it_plays(visit, site):
    visitor = visit()
    visitor.context.route("file:**", lambda route: route.continue_())
    visitor.page.goto(f"{(site / 'calc.html').as_uri()}?deal=7")
    visitor.started().key("5")
    assert visitor.history == ["H5"]


@pytest.mark.parametrize(
    "link", ["calc.html?deal=7", "cardpro.html?game=calculation&deal=7"], ids=["calc", "cardpro"]
)
def test_a_phone_has_buttons_of_a_fingers_size_clear_of_the_picture(visit, link):
    visitor = visit(**PHONE).open(link)
    page = visitor.page
    visitor.drag("H", "5")
    for size in (SIDEWAYS, {"width": 390, "height": 844}, UPRIGHT):
        page.set_viewport_size(size)
        for _ in range(3):
            visitor.settle()
            visitor.wait(10)
        scale = page.evaluate("visualViewport.scale")
        across, down = visitor.ask("picture()")[4:]
        (left, top), (right, bottom) = visitor.on_page(0, 0), visitor.on_page(across - 1, down - 1)
        boxes = page.locator("#buttons button").evaluate_all(
            "buttons => buttons.map(button => button.getBoundingClientRect().toJSON())"
        )
        assert len(boxes) >= 7
        for box in boxes:
            assert min(box["width"], box["height"]) * scale > 43.5
            assert box["top"] >= 0 and box["bottom"] * scale <= size["height"]
            assert box["right"] < left or box["left"] > right or box["top"] > bottom > top
        hint = page.evaluate("getComputedStyle(document.documentElement, '::after').content")
        assert ("sideways" in hint) == (link.startswith("calc") and size != SIDEWAYS)
    page.wait_for_timeout(500)
    page.locator("#buttons").get_by_text("Undo").tap()
    visitor.wait(2)
    assert visitor.history == []


def test_a_page_made_by_app2html_alone_plays_too(visit, site, tmp_path):
    command = [sys.executable, "-m", "pyxel", "app2html", site / "calc.pyxapp"]
    subprocess.run(command, cwd=tmp_path, check=True)
    visitor = visit()
    visitor.folder = tmp_path
    visitor.open("calc.html?deal=7").key("5", "F11")
    assert visitor.history == ["H5"]
    assert visitor.page.query_selector("#gamepad")


@pytest.mark.parametrize(("density", "pitch"), [(1, 4), (1.25, 0)])
def test_the_tube_has_lines_only_where_they_would_not_band(visit, density, pitch):
    visitor = visit(viewport={"width": 1500, "height": 860}, device_scale_factor=density)
    assert visitor.open("calc.html?deal=7").ask("window.monitor.layout.pitch") == pitch
    visitor.key("Shift+F3")
    assert visitor.ask("program.monitor") == "sharp"
    assert visitor.open("calc.html?monitor=FLAT").ask("program.monitor") == "flat"
