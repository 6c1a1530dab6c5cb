"""Every page by keyboard alone, at 400% zoom and with less motion, and what axe-core says of it."""

import pytest

from tests.web.visitor import HERE, PHONE, SITE

pytestmark = pytest.mark.web

ZOOMED = {"viewport": {"width": 320, "height": 256}, "device_scale_factor": 4}  # 1280x1024 at 400%
_AXE = """async () => (await axe.run()).violations.map(
    ({ id, nodes }) => [id, ...nodes.map(({ html }) => html.slice(0, 120))])"""
# A picture that is larger than the window is shown shrunk, so it is measured as it looks.
_TOO_WIDE = """() => [...document.querySelectorAll("html *")].filter((it) => {
    const { left, right, width } = Element.prototype.getBoundingClientRect.call(it);
    if (!width || it.closest(".unseen:not(:focus)")) return false;
    const mayScroll = /auto|scroll/.test(getComputedStyle(it).overflowX);
    return left < -1 || right > innerWidth + 1 || (mayScroll && it.scrollWidth > it.clientWidth);
}).map((it) => it.outerHTML.slice(0, 80))"""


def check(page):
    if not page.evaluate("'axe' in window"):
        page.evaluate((HERE / "node_modules/axe-core/axe.min.js").read_text("utf-8") + ";0")
    assert page.evaluate(_AXE) == []
    assert page.evaluate(_TOO_WIDE) == []
    assert page.evaluate("document.getAnimations().length") == 0


def focused(page):
    """The words of what has the focus, which must be in sight."""
    words, is_in_sight = page.evaluate(
        """() => {
            const it = document.activeElement, { top, bottom } = it.getBoundingClientRect();
            return [it.ariaLabel ?? it.innerText, bottom > 0 && top < innerHeight];
        }"""
    )
    assert is_in_sight, words
    return words


def tab_to(page, words):
    for _ in range(30):
        if focused(page) == words:
            return
        page.keyboard.press("Tab")
    pytest.fail(f"Tab does not reach {words!r}")


@pytest.mark.parametrize("device", [{}, ZOOMED], ids=["desk", "zoom"])
def test_the_front_page_and_the_backup_dialogue(visit, device):
    page = visit(**device).page
    page.on("filechooser", lambda _: None)  # Playwright takes a moment to begin listening.
    page.goto(f"{SITE}/index.html")
    check(page)
    tab_to(page, "Back up your games")
    page.keyboard.press("Enter")
    page.get_by_role("button", name="Back up", disabled=False).wait_for()
    check(page)
    assert focused(page) == "Back up"
    page.keyboard.press("Space")
    page.wait_for_function(
        "/\\w\\.$/.test(document.querySelector('dialog [role=status]').innerText)"
    )
    assert focused(page) == "Back up"
    tab_to(page, "Restore")
    with page.expect_file_chooser():
        page.keyboard.press("Enter")
    tab_to(page, "Close")
    page.keyboard.press("Enter")
    page.wait_for_url("**/index.html")


def test_a_failed_load(visit):
    visitor = visit(**ZOOMED)
    visitor.missing = "double.whl"
    page = visitor.page
    page.goto(f"{SITE}/calc.html")
    page.get_by_role("status").filter(has_text="could not be loaded").wait_for()
    check(page)
    assert focused(page) == "Reload"
    with page.expect_navigation():
        page.keyboard.press("Enter")
    page.close()
    visitor.faults.clear()


@pytest.mark.parametrize(
    ("link", "steps", "device"),
    [
        ("calc.html?deal=7", "5 help any-key menu options back menu statistics", ZOOMED),
        ("cardpro.html?speed=modern", "start settings done cribbage no play", PHONE),
    ],
    ids=["calc", "cardpro"],
)
def test_a_programs_prompt_screens_and_failure_page(visit, link, steps, device):
    visitor = visit(**device)
    page = visitor.page
    page.goto(f"{SITE}/{link}")
    page.get_by_role("button", name="Start").wait_for()
    check(page)
    visitor.started()
    for spot in steps.split():
        visitor.find(spot)
        visitor.wait(10)
        page.locator(f"#spots [name='{spot}']").press("Enter")
        visitor.wait(1)
        visitor.until("program.spots()")
        visitor.wait(10)
        check(page)
        page.wait_for_timeout(400)  # or the next Enter would be taken for a bounce
    if (words := page.get_by_role("region", name="In words")).count():
        words.focus()
        assert words.bounding_box()["width"] >= 320
        check(page)

    page.evaluate("retroPage.fail('An error. ' + 'x'.repeat(300))")
    check(page)
    assert "The program has stopped" in page.get_by_role("alert").inner_text()
    assert page.get_by_role("button").count() == 2
    tab_to(page, "Copy the error")
    page.keyboard.press("Space")
    page.wait_for_function("document.activeElement.innerText !== 'Copy the error'")


def test_less_motion_turns_flashing_off_until_the_player_chooses(visit):
    visitor = visit(reduced_motion="reduce").open("calc.html?deal=7")
    visitor.key("5")
    assert not visitor.ask("program.flashing")
    assert "flashing" not in visitor.page.evaluate("JSON.stringify(localStorage)")
    visitor.page.emulate_media(reduced_motion="no-preference")
    assert visitor.reload().ask("program.flashing")
    visitor.page.emulate_media(reduced_motion="reduce")
    visitor.reload().use("menu", "options", "no-flashing")
    assert visitor.open("cardpro.html").ask("program.flashing")
