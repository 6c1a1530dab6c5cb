import shutil

import pytest

from tests.web.visitor import PYODIDE, Visitor

_NAMES = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    from retro.export import site as web

    folder = tmp_path_factory.mktemp("site")
    web.export(folder)
    return folder


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    program = next(filter(None, map(shutil.which, _NAMES)), None)
    assert program, "these tests need chromium on PATH"
    assert PYODIDE.is_dir(), "these tests need Pyodide: run `npm install` in tests/web"
    with sync_playwright() as playwright:
        no_network = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost"
        yield playwright.chromium.launch(
            executable_path=program, args=[no_network, "--disable-gpu"]
        )


@pytest.fixture
def visit(browser, site):
    """Makes visitors, each with storage of their own. None may meet an uncaught error."""
    visitors = []

    def visitor(**device):
        context = browser.new_context(service_workers="block", **device)
        visitors.append(Visitor(context, site, "has_touch" in device))
        return visitors[-1]

    yield visitor
    for each in visitors:
        each.context.close()
    assert not [fault for each in visitors for fault in each.faults]
