"""Someone who cannot see the canvas, and knows a page only by its roles, labels and text."""

import re
from typing import NamedTuple

CARD = r"\w+ of (clubs|diamonds|hearts|spades)"
_BUTTONS = """[...document.querySelectorAll("main [role=group] button")]"""
# The stand-in engine runs frames only when it is asked to. This lets time pass, and nothing else.
_AWAIT_TURN = f"""() => {{
    const usable = () => {_BUTTONS}.filter((it) => it.getAttribute("aria-disabled") !== "true");
    for (let tries = 0; tries < 500 && (!tries || usable().length < 2); tries++) {{
        engine.ask(tries ? "frames(30)" : "frames(7)");
        if (usable().length && usable().length === {_BUTTONS}.length) break;
    }}
}}"""
_LIST = f"""() => {_BUTTONS}.map((it) => [
    it.getAttribute("aria-label"), it.parentNode.getAttribute("aria-label"),
    it.getAttribute("aria-disabled") !== "true", it.getAttribute("aria-pressed") === "true",
    it === document.activeElement])"""
_GO_TO = f"""label => {{
    document.querySelector("h1").focus();
    {_BUTTONS}.find((it) => it.getAttribute("aria-label") === label).focus();
}}"""
_TEXTS = "selector => [...document.querySelectorAll(selector)].map((it) => it.textContent)"


class Button(NamedTuple):
    label: str
    group: str
    enabled: bool
    pressed: bool
    focused: bool


class Listener:
    def __init__(self, visitor):
        self.visitor, self.page = visitor, visitor.page

    def open(self, link):
        """By the keyboard, through the page's own Start button."""
        self.page.goto(f"{self.visitor.site}/{link}")
        self.page.wait_for_function("Boolean(document.querySelector('#loading.ready'))")
        self.visitor.at_prompt()
        self.page.evaluate("document.querySelector('main button:not([hidden])').focus()")
        self.page.keyboard.press("Enter")
        self.visitor.running()
        return self.await_turn()

    def await_turn(self):
        self.page.evaluate(_AWAIT_TURN)
        return self

    @property
    def buttons(self):
        return [Button(*each) for each in self.page.evaluate(_LIST)]

    @property
    def focused(self):
        return next((button for button in self.buttons if button.focused), None)

    @property
    def text(self):
        return " ".join(self.page.evaluate(_TEXTS, "main h1, main section :is(h2, p)"))

    @property
    def log(self):
        self.page.evaluate("new Promise((go) => setTimeout(go, 750))")
        return self.page.evaluate(_TEXTS, "[role=log] > *")

    def find(self, pattern):
        return [b for b in self.buttons if b.enabled and re.match(pattern, b.label, re.IGNORECASE)]

    def go_to(self, wanted):
        """A button, or a pattern for the start of its label."""
        if isinstance(wanted, str):
            buttons = self.buttons
            found = [b for b in buttons if re.match(wanted, b.label, re.IGNORECASE)]
            assert found, f"there is no {wanted!r} among {[b.label for b in buttons]}"
            wanted = found[0]
        self.page.evaluate(_GO_TO, wanted.label)
        return self

    def press(self, way="click"):
        """With a key, or with the click that a screen reader makes up."""
        if way == "click":
            self.page.evaluate("document.activeElement.click()")
        else:
            self.page.keyboard.press(way)
        return self

    def choose(self, wanted, way="click"):
        return self.go_to(wanted).press(way).await_turn()
