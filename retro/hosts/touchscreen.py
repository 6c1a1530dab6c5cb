"""Takes a page's touches to the program, and has the page ask what a doubtful one meant."""

import json
from math import ceil

from retro.hosts.page import Page
from retro.machines.bitmap import Rect
from retro.machines.events import Event
from retro.machines.finger import Finger, Fit
from retro.machines.geometry import Layout
from retro.machines.program import Program, picture_of


class Touchscreen:
    """The other half of `resources/web/touch.js`, whose places are in the canvas's pixels."""

    def __init__(self, program: Program, page: Page) -> None:
        self._program, self._page = program, page
        self._finger = Finger(program)
        self._shown: list[str] = []

    def events(self, layout: Layout) -> list[Event]:
        finger, signal = self._finger, self._program.display.signal
        finger.step()
        events: list[Event] = []
        for touch in json.loads(self._page.takeTouches()):
            match touch:
                case ["land", x, y, size, window]:
                    fit = fit_of(self._program, layout, size, window)
                    events += finger.land(layout.to_machine(signal, x, y), fit)
                case ["move", x, y]:
                    events += finger.move(layout.to_machine(signal, x, y))
                case ["lift"]:
                    events += finger.lift()
                case ["cancel"]:
                    events += finger.cancel()
                case ["choose", name]:
                    events += finger.choose(name)
                    self._shown = []  # The page has put the question away.
        if list(finger.choices) != self._shown:
            self._shown = list(finger.choices)
            self._page.showChoices(json.dumps(question(self._program, layout, self._shown)))
        return events


def fit_of(program: Program, layout: Layout, finger: float, window: list[float]) -> Fit:
    signal, picture = program.display.signal, layout.picture
    left, top = layout.to_machine(signal, 0, 0)
    right, bottom = layout.to_machine(signal, *window)
    across, down = finger * signal.width / picture.w, finger * signal.height / picture.h
    # The extra pixel makes up for a touch's place being rounded.
    return Fit(ceil(across) + 1, ceil(down) + 1, Rect(left, top, right - left, bottom - top))


def question(program: Program, layout: Layout, names: list[str]) -> dict[str, object] | None:
    """The spots as they look now, for `resources/web/choices.js`."""
    if not names:
        return None
    screen, spots, palette = picture_of(program), program.spots(), program.display.palette
    labels = {control.name: control.label for control in program.reading().controls}
    choices = []
    for name in names:
        x, y, width, height = spots[name]
        starts = range(y * screen.width + x, (y + height) * screen.width + x, screen.width)
        pixels = b"".join(screen.pixels[start : start + width] for start in starts)
        ground = palette[max(set(pixels), key=pixels.count)]  # It fills the rest of the button.
        choices.append([name, labels.get(name, name), spots[name], pixels.hex(), ground])
    dot = layout.picture.w / screen.width, layout.picture.h / screen.height
    return {"choices": choices, "palette": palette, "dot": dot}
