"""Every screen, on small phones. Python walks them, and the page's own scripts lay them out."""

import json
from functools import cache
from itertools import product
from types import SimpleNamespace

import pytest

from retro.hosts.touchscreen import fit_of, question
from retro.machines.events import Button
from retro.machines.finger import Finger
from retro.machines.geometry import TUBE, lay_out
from tests.tour import tour
from tests.web.visitor import PHONE, SITE
from tools.monkey import screens_of

pytestmark = pytest.mark.web

FINGER = 44
WINDOWS = [(320, 568), (568, 320), (375, 553), (667, 331), (390, 844), (844, 390)]
_MEASURE = """screens => screens.map(([buttons, question, lastTouch]) => {
    Object.assign(retroPage, { lastTouch }).showButtons(buttons);
    retroPage.showChoices(question);
    const measured = (it) => ({ ...it.getBoundingClientRect().toJSON(), name: it.name,
        spills: it.scrollWidth > it.clientWidth || it.scrollHeight > it.clientHeight });
    return ["#buttons button", "#choices button"].map(
        (which) => [...document.querySelectorAll(which)].map(measured));
})"""


class Phone:
    """The page at one size, and the picture as the monitor places it there. It counts in points."""

    def __init__(self, visitor, window):
        self.window, self.page = window, visitor.page
        self.turn_to()
        visitor.settle()
        *self._canvas, self._scale = self.page.evaluate(
            "[canvas.clientWidth, canvas.clientHeight, retroPage.shrinking]"
        )
        self.screens = []  # what the program would send to the page, for each screen

    def turn_to(self):
        self.page.set_viewport_size(dict(zip(("width", "height"), self.window, strict=True)))
        self.page.evaluate("dispatchEvent(new Event('resize'))")

    def show(self, program):
        self._signal = program.display.signal
        self.layout = lay_out(self._signal, self._canvas, TUBE)
        self.picture = [length * self._scale for length in self.layout.picture]
        window = [length / self._scale for length in self.window]
        self._fit = fit_of(program, self.layout, FINGER / self._scale, window)

    def middle_of(self, rect):
        left, top, width, height = self.picture
        x, y = (
            (rect.x + rect.w / 2) / self._signal.width,
            (rect.y + rect.h / 2) / self._signal.height,
        )
        return left + x * width, top + y * height

    def tap(self, program, x, y):
        """The spots that it offers, and what it presses."""
        finger = Finger(program)
        point = self.layout.to_machine(self._signal, x / self._scale, y / self._scale)
        events = finger.land(point, self._fit) + finger.lift()
        pressed = [program.target_at(e.x, e.y) for e in events if isinstance(e, Button) and e.down]
        return finger.choices, pressed


def frozen(program):
    """Thousands of taps are tried on a screen that does not change."""
    asked = {
        name: cache(getattr(program, name)) for name in ("spots", "small_buttons", "target_at")
    }
    return SimpleNamespace(machine=program.machine, **asked)


def check_spots(program, still, phone):
    """No tap within a finger's square around a spot may commit to another."""
    repeated, most, where = {button.name for button in still.small_buttons()}, {}, (0, 0)
    for name, rect in still.spots().items():
        middle, half = phone.middle_of(rect), FINGER / 2 - 0.1
        if name not in repeated:  # It must have the whole square, within the window.
            middle = [
                max(FINGER / 2, min(m, w - FINGER / 2))
                for m, w in zip(middle, phone.window, strict=True)
            ]
        for across, down in ((0, 0), *product((-half, half), repeat=2)):
            place = middle[0] + across, middle[1] + down
            if not all(0 <= at < side for at, side in zip(place, phone.window, strict=True)):
                continue
            offered, pressed = phone.tap(still, *place)
            is_harmless = pressed and (pressed[0].spot == name or pressed[0].selects)
            assert is_harmless or (name in offered and not pressed), (name, place, phone.window)
            assert all(still.target_at(*on).spot == spot for spot, on in offered.items())
            if len(offered) > len(most):
                most, where = offered, place
    buttons = json.dumps([phone.layout.picture, still.small_buttons()])
    phone.screens.append([buttons, json.dumps(question(program, phone.layout, [*most])), where])


def overlap(a, b):
    across = min(a["right"], b["right"]) - max(a["left"], b["left"])
    return across > 0.1 and min(a["bottom"], b["bottom"]) - max(a["top"], b["top"]) > 0.1


def check_buttons(boxes, window, clear_of=()):
    for number, box in enumerate(boxes):
        assert min(box["width"], box["height"]) > FINGER - 0.1 and not box["spills"], (box, window)
        assert 0 <= box["left"] < box["right"] <= window[0], (box, window)
        assert 0 <= box["top"] < box["bottom"] <= window[1], (box, window)
        assert not any(overlap(box, other) for other in (*boxes[:number], *clear_of)), (box, window)


@pytest.mark.parametrize("name", ["calc", "cardpro"])
def test_every_target_on_every_screen_suits_a_finger(visit, name):
    visitor = visit(**PHONE | {"device_scale_factor": 3})
    visitor.page.route("**/pyodide.js", lambda route: None)  # The page needs no Python for this.
    visitor.page.goto(f"{SITE}/{name}.html", wait_until="commit")
    visitor.page.wait_for_selector("canvas")
    phones, seen, kinds = [Phone(visitor, window) for window in WINDOWS], set(), set()
    for driver in tour(name):
        program, still = driver.program, frozen(driver.program)
        kinds.add(type(program.screen))
        assert still.spots(), "a finger has a way on"
        if (look := repr([still.spots(), still.small_buttons()])) not in seen:
            seen.add(look)
            for phone in phones:
                phone.show(program)
                check_spots(program, still, phone)
    assert kinds >= screens_of(program), "tests/tour.py must lead to every kind of screen"

    for phone in phones:
        (left, top, width, height), (across, down) = phone.picture, phone.window
        assert width == pytest.approx(across) if across < down else height == pytest.approx(down)
        picture = {"left": left, "top": top, "right": left + width, "bottom": top + height}
        assert min(left, top, across - picture["right"], down - picture["bottom"]) > -0.01
        phone.turn_to()
        measured = visitor.page.evaluate(_MEASURE, phone.screens)
        for (buttons, choices), (sent, asked, _) in zip(measured, phone.screens, strict=True):
            assert [box["name"] for box in buttons] == [each[0] for each in json.loads(sent)[1]]
            check_buttons(buttons, phone.window, clear_of=[picture])
            assert bool(choices) == bool(json.loads(asked))
            check_buttons(choices, phone.window)


@pytest.mark.parametrize("width", [320, 844])
def test_the_front_pages_links_suit_a_finger(visit, width):
    page = visit(**PHONE | {"viewport": {"width": width, "height": 568}}).page
    page.goto(f"{SITE}/index.html")
    boxes = page.get_by_role("link").evaluate_all(
        "links => links.map(link => ({ ...link.getBoundingClientRect().toJSON(), spills: false }))"
    )
    assert len(boxes) > 20
    check_buttons(boxes, (width, float("inf")))
