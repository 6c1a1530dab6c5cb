import pytest

from tests.web.servers import serve_double, serve_site
from tests.web.visitor import PYODIDE, Visitor


@pytest.fixture(scope="session")
def site(tmp_path_factory):
    from retro.commands.export import site as web

    folder = tmp_path_factory.mktemp("site")
    web.export(folder)
    return folder


@pytest.fixture(scope="session")
def browser():
    from playwright.sync_api import sync_playwright

    from tests.web.browsers import CHROMIUM_ARGUMENTS, chromium

    assert PYODIDE.is_dir(), "these tests need Pyodide: run `npm install` in tests/web"
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium(), args=CHROMIUM_ARGUMENTS)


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


@pytest.fixture
def servers(site, tmp_path):
    engine = serve_double(tmp_path / "cdn")
    pages = serve_site(site, tmp_path / "host", engine)
    yield pages, engine
    pages.stop()
    engine.stop()
