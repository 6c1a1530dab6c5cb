"""Someone at an exported page. In Chromium, every request is answered from disk, or aborted."""

import io
import json
import zipfile
from functools import cache
from pathlib import Path
from urllib.parse import urlsplit

import pyxel
from PIL import Image

HERE = Path(__file__).parent
PYODIDE = HERE / "node_modules" / "pyodide"
SITE = "https://retro.test"

UPRIGHT = {"width": 390, "height": 664}
SIDEWAYS = {"width": 844, "height": 340}
PHONE = {
    "viewport": UPRIGHT,
    "screen": {"width": 390, "height": 844},
    "device_scale_factor": 2,
    "is_mobile": True,
    "has_touch": True,
}
ANY_ORIGIN = {"Access-Control-Allow-Origin": "*"}
_TYPES = {
    ".html": "text/html",
    ".wasm": "application/wasm",
    ".mjs": "text/javascript",
    ".js": "text/javascript",
}


def double_as_zip():
    """What the stand-in loader installs, in place of Pyxel's wheel."""
    real = Path(pyxel.__file__).parent
    constants = {n: v for n, v in vars(pyxel).items() if n.isupper() and isinstance(v, int | str)}
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        archive.write(HERE / "double" / "pyxel.py", "pyxel/__init__.py")
        archive.writestr("pyxel/constants.json", json.dumps(constants))
        for name in ("cli.py", "utils.py"):
            archive.write(real / name, f"pyxel/{name}")
        archive.write(HERE / "double" / "probe.py", "probe.py")
        archive.write(HERE / "playouts.py", "playouts.py")
    return file.getvalue()


ENGINE_FILES = ("pyxel.js", "double.whl", "images/click_to_start_114x14.png")


@cache
def engine_file(name):
    if name.endswith(".png"):
        Image.new("RGB", (114, 14), "white").save(file := io.BytesIO(), "PNG")
        return file.getvalue()
    return double_as_zip() if name.endswith(".whl") else (HERE / "double/loader.js").read_bytes()


class Visitor:
    def __init__(self, context, folder, touch=False, page=None, site=SITE):
        """A `page` is another browser's, which real servers answer."""
        self.site = site
        self.context, self.folder, self.touch = context, folder, touch
        self.faults, self.fetched = [], []
        self.online = True
        self.missing = None  # a file that fails to come
        self._tapped, self._typed = (-99, -99), None
        self.page = page
        if page:
            return
        context.set_default_timeout(90_000)
        if folder:  # or else real servers answer
            context.route("**/*", self._answer)
        self.page = context.new_page()
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))

    def _answer(self, route):
        url = route.request.url
        path = urlsplit(url).path
        self.fetched.append(url)
        part = path.partition(f"pyxel@{pyxel.VERSION}/wasm/")[2]
        if Path(path).name == self.missing or (part and not self.online):
            route.abort()
        elif part in ENGINE_FILES:
            kind = _TYPES.get(Path(part).suffix)
            route.fulfill(body=engine_file(part), content_type=kind, headers=ANY_ORIGIN)
        else:
            file = (PYODIDE if path.startswith("/pyodide/") else self.folder) / Path(path).name
            if file.is_file():
                route.fulfill(path=file, content_type=_TYPES.get(file.suffix), headers=ANY_ORIGIN)
            else:
                self.faults.append(f"asked for {url}")
                route.abort()

    def open(self, link):
        self.page.goto(f"{self.site}/{link}")
        return self.started()

    def another_tab(self):
        return Visitor(self.context, self.folder, self.touch)

    def reload(self):
        self.page.reload()
        return self.started()

    def at_prompt(self):
        self.page.wait_for_function("Boolean(window.pyxelContext?.resolveInput)")
        return self

    def started(self):
        self.at_prompt()
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(5, 5)
        return self.running()

    def running(self):
        listens = "window.engine && performance.now() > retroPage.listensFrom()"
        self.page.wait_for_function(f"window.retroPage?.hasFailed || ({listens})")
        self.wait(20)
        return self

    def ask(self, source):
        """The value of a Python expression, worked out in the browser among probe.py's names."""
        asking = """source => document.querySelector("#failure textarea")?.value ?? [
            engine.ask(source), document.querySelector("#failure textarea")?.value ?? ""]"""
        answer = self.page.evaluate(asking, source)
        assert not (failure := answer if isinstance(answer, str) else answer[1]), failure
        return answer[0]

    def wait(self, frames):
        self.ask(f"frames({frames})")

    def until(self, condition):
        self.ask(f"until(lambda: {condition})")

    @property
    def text(self):
        return " ".join(" ".join(self.ask("program.text()")).split())

    @property
    def spots(self):
        return self.ask("program.spots()")

    @property
    def history(self):
        return self.ask("match().history")

    def key(self, *keys):
        for key in keys:
            self.wait(25 * (key == self._typed))
            self._typed = key
            self.page.keyboard.press(key)
            self.wait(1)

    def on_page(self, x, y):
        place = self.page.evaluate("engine.place()")
        left, top, width, height, across, down = self.ask("picture()")
        x, y = left + (x + 0.5) * width / across, top + (y + 0.5) * height / down
        x, y = place["x"] + x * place["scale"], place["y"] + y * place["scale"]
        shrinking = self.page.evaluate("retroPage.shrinking")
        return x * shrinking, y * shrinking

    def find(self, spot):
        self.until(f"{spot!r} in program.spots()")
        x, y, width, height = self.spots[spot]
        return x + width // 2, y + height // 2

    def use(self, *spots):
        for spot in spots:
            self.tap(*self.find(spot))
            if self.touch and self.page.query_selector("#choices"):
                self.choose(spot)

    def choose(self, spot):
        """Say which spot a doubtful tap was meant for, once that can be no double tap."""
        self.page.wait_for_timeout(300)
        self.page.tap(f"#choices button[name='{spot}']")
        self.wait(1)

    def tap(self, x, y, pause=32):
        """After a pause if it is where the last one was, or it would be taken for a slip."""
        if max(abs(x - self._tapped[0]), abs(y - self._tapped[1])) <= 24:
            self.wait(pause)
        self._tapped = x, y
        (self.page.touchscreen.tap if self.touch else self.page.mouse.click)(*self.on_page(x, y))
        self.wait(1)

    def drag(self, *points):
        """Through spots or points of the screen, with the mouse or a finger."""
        points = [self.on_page(*(self.find(p) if isinstance(p, str) else p)) for p in points]
        for number, (x, y) in enumerate(points):
            self._point("touchMove" if number else "touchStart", [{"x": x, "y": y}])
        self._point("touchEnd", [])

    def _point(self, change, places):
        if self.touch:
            if change == "touchStart":
                self._finger = self.context.new_cdp_session(self.page)
            self._finger.send("Input.dispatchTouchEvent", {"type": change, "touchPoints": places})
        elif not places:
            self.page.mouse.up()
        else:
            self.page.mouse.move(**places[0])
            if change == "touchStart":
                self.page.mouse.down()
        self.settle()
        self.wait(1)

    def settle(self):
        """Let the browser deliver what it holds back until its next frame."""
        self.page.evaluate("new Promise(go => requestAnimationFrame(() => setTimeout(go)))")

    def hide(self, hidden=True):
        """Chromium without a window hides no tab, so the page is told that it has."""
        self.page.evaluate(
            """value => {
                Object.defineProperty(document, "hidden", { value, configurable: true });
                document.dispatchEvent(new Event("visibilitychange"));
            }""",
            hidden,
        )

    def screenshot(self, **options):
        self.wait(0)
        self.page.evaluate("engine.show()")
        return self.page.screenshot(**options)
