"""Times what a page's words cost, in Chromium with the engine's double and real Pyodide."""

from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from retro.commands.export import site
from retro.games import TITLES
from tests.web.browsers import CHROMIUM_ARGUMENTS, chromium
from tests.web.visitor import Visitor

# A forced look builds the reading and hands it to the page, as after a move.
TIMING = """
import statistics, time
narrator, picture = window._narrator, window.monitor.layout.picture
def look(is_forced):
    began = time.perf_counter()
    for _ in range(5):
        if is_forced:
            narrator._had_input, narrator._shown = True, ""
        narrator._look(picture)
    return (time.perf_counter() - began) / 5 * 1000
times = [statistics.median(look(is_forced) for _ in range(21)) for is_forced in (False, True)]
"""


def main():
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        site.export(Path(folder))
        browser = playwright.chromium.launch(executable_path=chromium(), args=CHROMIUM_ARGUMENTS)
        visitor = Visitor(browser.new_context(service_workers="block"), Path(folder))
        print("| Game | Looking for a change, ms | Showing a new reading, ms |")
        print("| --- " * 3 + "|")
        for game, title in {"calc": "CALC", **TITLES}.items():
            if game == "calc":
                visitor.open("calc.html?deal=7")
            elif "cardpro" in visitor.page.url:
                visitor.ask(f"program.router.start({game!r}, 7, None, False)")
            else:
                visitor.open(f"cardpro.html?game={game}&deal=7&speed=modern")
            visitor.until("len(program.spots()) > 1")
            visitor.wait(10)
            visitor.ask(f"exec({TIMING!r}, globals())")
            print("| {} | {:.2f} | {:.2f} |".format(title, *visitor.ask("times")), flush=True)


if __name__ == "__main__":
    main()
