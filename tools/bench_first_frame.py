"""Times a page from the tap on its prompt to its first frame, in Chromium with the engine's double.

The plain page is the one that `pyxel app2html` makes of the same archive.
"""

import statistics
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from retro.commands.export import site
from tests.web.browsers import CHROMIUM_ARGUMENTS, chromium
from tests.web.visitor import SITE, Visitor

REPEATS = 3
LINKS = {
    "CALC": "calc.html",
    "Card Pro 2": "cardpro.html",
    "Cribbage, from a link": "cardpro.html?game=cribbage&deal=7",
}
# Taps once the prompt has been up for so many milliseconds, even if the page is busy then.
TAP = """delay => new Promise((done) => {
    const look = setInterval(() => {
        if (!window.pyxelContext?.resolveInput) return;
        clearInterval(look);
        const due = performance.now() + delay;
        addEventListener("retro-shown", () => done(performance.now() - due));
        setTimeout(() => document.body.click(), delay);
    });
})"""


def first_frame(browser, folder, link, delay):
    with browser.new_context(service_workers="block") as context:
        page = Visitor(context, folder).page
        page.goto(f"{SITE}/{link}")
        return page.evaluate(TAP, delay)


def main():
    with TemporaryDirectory() as folder, sync_playwright() as playwright:
        ours, plain = Path(folder, "ours"), Path(folder)
        site.export(ours)
        for archive in ours.glob("*.pyxapp"):
            command = [sys.executable, "-m", "pyxel", "app2html", archive]
            subprocess.run(command, cwd=plain, check=True)
        browser = playwright.chromium.launch(executable_path=chromium(), args=CHROMIUM_ARGUMENTS)
        ways = (plain, 1000), (ours, 0), (ours, 1000)
        print("| First frame, ms | Plain page | Tapped at once | Tapped after a second |")
        print("| --- " * 4 + "|")
        for name, link in LINKS.items():
            rounds = [[first_frame(browser, f, link, d) for f, d in ways] for _ in range(REPEATS)]
            medians = (f"{statistics.median(times):.0f}" for times in zip(*rounds, strict=True))
            print(f"| {name} | {' | '.join(medians)} |")


if __name__ == "__main__":
    main()
