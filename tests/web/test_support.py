"""What the pages ask of a browser, against MDN's data and with features taken away."""

import json
import subprocess

import pytest

from retro.hosts.page import Page
from retro.support import assets
from tests.web.visitor import HERE, PHONE, SITE

pytestmark = pytest.mark.web

# A browser that lacks one of these loses nothing: it has no touch screen or no right button, or
# it draws a progress bar in its own colour, or it takes the prefixed style beside this one.
HARMLESS = {
    *("touchstart event", "touchmove event", "touchend event", "touches", "changedTouches"),
    *("contextmenu event", "accent-color style", "user-select style"),
}
IPHONE = """
for (const name of ["fullscreenElement", "fullscreenEnabled", "exitFullscreen", "wasDiscarded"]) {
    for (const kind of ["", "webkit"]) delete Document.prototype[kind + name];
}
delete Element.prototype.requestFullscreen;
delete Element.prototype.webkitRequestFullscreen;
delete window.OffscreenCanvas;
delete window.requestIdleCallback;
window.GestureEvent = class {};
"""
PRIVATE_WINDOW = """
for (const name of ["serviceWorker", "storage", "clipboard"]) delete Navigator.prototype[name];
delete window.caches;
Storage.prototype.setItem = () => { throw new DOMException("", "QuotaExceededError"); };
"""
LINKS = ["calc.html?deal=7", "cardpro.html?game=calculation&deal=7"]


def unsupported(*files):
    done = subprocess.run(["node", HERE / "support.mjs", *files], capture_output=True, check=True)
    return {(use["file"], use["name"]) for use in json.loads(done.stdout) if use["lacking"]}


def test_only_the_script_of_features_uses_what_some_browser_lacks():
    found = unsupported(*(assets.ROOT / "web").iterdir())
    assert ("features.js", "fullscreenElement") in found
    assert {name for file, name in found if file != "features.js"} <= HARMLESS


def test_the_check_finds_members_globals_and_members_of_unknown_things(tmp_path):
    script = "navigator.vibrate(1); requestIdleCallback((it) => it.requestPointerLock()); [].at(0)"
    (tmp_path / "new.js").write_text(script)
    found = {name for _, name in unsupported(tmp_path / "new.js")}
    assert found == {"vibrate", "requestIdleCallback", "requestPointerLock"}


@pytest.mark.parametrize("link", LINKS)
def test_with_an_iphones_features_it_plays_and_suggests_installing_once(visit, link):
    visitor = visit(**PHONE)
    visitor.context.add_init_script(IPHONE)
    visitor.page.goto(f"{SITE}/{link}")
    visitor.at_prompt().page.get_by_text("Home Screen").wait_for()
    visitor.started().drag("H", "5")
    visitor.page.reload()
    assert not visitor.at_prompt().page.get_by_text("Home Screen").count()
    assert visitor.started().history == ["H5"]
    wanted = [name for name in (*vars(Page), *Page.__annotations__) if name[0] != "_"]
    assert visitor.page.evaluate("names => names.filter(n => !(n in retroPage))", wanted) == []


@pytest.mark.parametrize("link", LINKS)
def test_in_a_private_window_it_plays_and_asks_before_leaving(visit, link):
    visitor = visit()
    visitor.context.add_init_script(PRIVATE_WINDOW)
    visitor.open(link).drag("H", "5")
    assert visitor.history == ["H5"] and "Cannot save" in visitor.text
    assert "Not saved" in visitor.page.title()
    with visitor.page.expect_event("dialog") as asked:
        visitor.page.evaluate("void setTimeout(() => location.reload())")
    assert asked.value.type == "beforeunload"
    asked.value.dismiss()
    assert visitor.history == ["H5"]


def test_the_browser_is_asked_once_to_keep_our_storage(visit):
    visitor = visit()
    visitor.context.add_init_script("navigator.storage.persist = async () => (window.asked = true)")
    visitor.open(LINKS[0]).key("5")
    assert visitor.page.evaluate("window.asked")
    visitor.reload().key("6")
    assert not visitor.page.evaluate("window.asked")


def test_in_a_sandboxed_frame_it_plays_and_says_that_it_cannot_save(visit):
    visitor = visit()
    frame = f'<iframe sandbox="allow-scripts" src="{LINKS[0]}" width=900 height=700></iframe>'
    visitor.page.route(
        "**/portal", lambda route: route.fulfill(body=frame, content_type="text/html")
    )
    portal = visitor.page
    portal.goto(f"{SITE}/portal")
    visitor.page = portal.frames[1]
    visitor.page.keyboard, visitor.page.mouse = portal.keyboard, portal.mouse
    visitor.at_prompt().page.mouse.click(100, 100)
    visitor.running().key("5")
    assert visitor.history == ["H5"] and "the browser refuses storage" in visitor.text


def test_without_webgl_the_page_gives_the_true_cause(visit):
    visitor = visit()
    visitor.context.add_init_script("HTMLCanvasElement.prototype.getContext = () => null")
    visitor.page.goto(f"{SITE}/calc.html")
    words = visitor.at_prompt().page.inner_text("#loading")
    assert "need WebGL" in words and "connection" not in words
