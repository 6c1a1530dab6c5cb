"""Share, in a browser."""

import pytest

from retro.commands.export import site as web
from tests.web.visitor import PHONE, SITE, Visitor

pytestmark = pytest.mark.web
SHARE_SHEET = """navigator.share = async ({ text }) => {
    if (!navigator.userActivation.isActive) throw new DOMException("", "NotAllowedError");
    if (window.answer) throw new DOMException("", answer);
    window.shared = text;
}"""
# As Safari may, this clipboard takes a text only while a click is being handled.
STRICT_CLIPBOARD = """navigator.clipboard.writeText = async (text) => {
    const isAllowed = window.event?.type === "click" && !window.refuses;
    if (!isAllowed) throw new DOMException("", "NotAllowedError");
    window.copied = text;
}"""


def at_an_ending(visitor):
    visitor.open("calc.html?deal=7").use("5", "quit")
    if "yes" in visitor.spots:
        visitor.use("yes")
    visitor.wait(100)
    return visitor


def says(visitor, words):
    visitor.until(f"{words!r} in ' '.join(program.text())")


def test_a_desktop_copies_a_link_to_the_pages_own_folder(visit):
    visitor = at_an_ending(visit(permissions=["clipboard-read", "clipboard-write"]))
    visitor.use("share")
    says(visitor, "Copied.")
    text = visitor.page.evaluate("navigator.clipboard.readText()")
    assert text.startswith("CALC, deal 7\n") and text.split()[-1].startswith(f"{SITE}/calc.html#")


def test_a_phone_uses_its_share_sheet_and_is_told_if_that_was_closed(visit):
    (visitor := visit(**PHONE)).context.add_init_script(SHARE_SHEET)
    at_an_ending(visitor).page.evaluate("window.answer = 'AbortError'")
    visitor.use("share")
    says(visitor, "Not sent.")
    visitor.page.evaluate("window.answer = ''")
    visitor.wait(40)
    visitor.use("again")
    says(visitor, "Shared.")
    assert visitor.page.evaluate("shared").startswith("CALC, deal 7\n")


def test_a_refusal_brings_a_real_button_and_the_export_has_its_own_address(browser, tmp_path):
    web.export(tmp_path, address="https://example.org/cards/")
    with browser.new_context(service_workers="block") as context:
        context.add_init_script(STRICT_CLIPBOARD)
        page = (visitor := at_an_ending(Visitor(context, tmp_path))).page
        page.evaluate("window.refuses = true")
        visitor.key("F8")
        page.get_by_role("button", name="Copy", exact=True).click()
        page.get_by_text("The text is selected").wait_for()
        text = page.input_value("#share textarea")
        assert text.split()[-1].startswith("https://example.org/cards/calc.html#")
        page.evaluate("window.refuses = false")
        page.get_by_role("button", name="Copy", exact=True).click()
        page.locator("#share").wait_for(state="detached")
        says(visitor, "Copied.")
        assert page.evaluate("copied") == text and not visitor.faults
