"""The service worker, with real servers on localhost in place of the site and the CDNs."""

import re
import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

import pytest

from tests.web.visitor import HERE, PYODIDE, Visitor, double_as_zip

pytestmark = pytest.mark.web


class Handler(SimpleHTTPRequestHandler):
    def end_headers(self):
        self.send_header("Access-Control-Allow-Origin", "*")
        self.send_header("Cache-Control", "no-store")  # so that only the worker keeps anything
        super().end_headers()

    def log_message(self, *_):
        pass


class Server:
    def __init__(self, folder):
        self.folder, self.port = folder, 0
        self.start()
        self.url = f"http://localhost:{self.port}"

    def start(self):
        handler = partial(Handler, directory=self.folder)
        self._server = ThreadingHTTPServer(("127.0.0.1", self.port), handler)
        self.port = self._server.server_port
        threading.Thread(target=self._server.serve_forever, daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()


def rewrite(path, pattern, replacement):
    path.write_text(re.sub(pattern, replacement, path.read_text("utf-8")), "utf-8")


@pytest.fixture
def servers(site, tmp_path):
    pages = Server(shutil.copytree(site, tmp_path / "host" / "cards").parent)
    engine = Server(shutil.copytree(PYODIDE, tmp_path / "cdn" / "pyodide").parent)
    (wasm := engine.folder / "wasm").mkdir()
    (wasm / "double.whl").write_bytes(double_as_zip())
    shutil.copy(HERE / "double" / "loader.js", wasm / "pyxel.js")
    rewrite(wasm / "pyxel.js", "https://python.test", engine.url)
    for name in ("calc.html", "cardpro.html", "service-worker.js"):
        rewrite(pages.folder / "cards" / name, r'https://[^"]+(?=/wasm/pyxel.js)', engine.url)
    yield pages, engine
    pages.stop()
    engine.stop()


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
