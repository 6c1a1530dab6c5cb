"""The service worker, with real servers on localhost in place of the site and the CDNs."""

import pytest

from tests.web.servers import rewrite
from tests.web.visitor import Visitor

pytestmark = pytest.mark.web


@pytest.mark.parametrize("first", ["", "calc.html"])
def test_after_one_visit_both_start_offline_and_a_new_export_loses_no_game(browser, servers, first):
    def go(link):
        page.goto(f"{pages.url}/cards/{link}")
        return visitor.started()

    pages, engine = servers
    with browser.new_context() as context:
        page = (visitor := Visitor(context, None)).page
        context.set_default_timeout(60_000)
        go(first) if first else page.goto(f"{pages.url}/cards/")
        page.wait_for_function("navigator.serviceWorker.controller")
        tools = context.new_cdp_session(page)
        faults = tools.send("Page.getInstallabilityErrors")["installabilityErrors"]
        assert {fault["errorId"] for fault in faults} <= {"in-incognito"}
        assert not tools.send("Page.getAppManifest")["errors"]
        pages.stop(), engine.stop()

        assert "Tiles" in go("cardpro.html?game=tiles&deal=7").text
        go("calc.html?deal=7").key("5", "6")
        page.goto(f"{pages.url}/cards/")
        assert "Card Room" in page.title()

        for name in ("calc.html", "cardpro.html"):
            rewrite(pages.folder / "cards" / name, "<html ", '<html data-export="new" ')
        rewrite(pages.folder / "cards" / "service-worker.js", '"version": "', '"version": "new')
        pages.start()
        go("calc.html").key("r")
        assert visitor.history == ["H5", "H6"]
        assert page.evaluate("document.documentElement.dataset.export") == "new"
        while sum(
            " site " in name and " new" not in name for name in page.evaluate("caches.keys()")
        ):
            page.wait_for_timeout(100)
        pages.stop()
        go("cardpro.html")
        assert page.evaluate("document.documentElement.dataset.export") == "new"
        assert not visitor.faults
