"""Takes the mouse, touch, keyboard and gamepad to a screen's spots."""

from collections.abc import Callable

from retro.cardpro.graphics import Pen, palette as c, ring
from retro.cardpro.ui.cursor import Cursor
from retro.cardpro.ui.requesters import confirm
from retro.cardpro.ui.screen import Screen
from retro.cardpro.ui.spots import Spot
from retro.machines.events import ARROWS, Button

_FINGER_REACH = 5
_TABS = {"TAB": 1, "PRIOR": -1}


class SpotInput:
    def __init__(self, cursor: Cursor, click_sound: Callable[[], None]) -> None:
        self._cursor, self._click_sound = cursor, click_sound

    def move(self, screen: Screen, x: int, y: int, touch: bool) -> None:
        self._cursor.by_touch = touch
        self._cursor.x, self._cursor.y, self._cursor.by_keys = x, y, False
        if touch:  # A finger has not travelled here from where it last was.
            self._cursor.begin_frame()
        screen.pointer_moved(x, y)

    def button(self, screen: Screen, event: Button) -> None:
        self._cursor.x, self._cursor.y, self._cursor.by_keys = event.x, event.y, False
        self._cursor.by_touch = event.touch
        if event.double:
            screen.double_click(event.x, event.y)
        elif not event.down:
            self._release(screen, event)
        elif screen.press(event.x, event.y, event.right):
            pass
        elif event.right:
            if not screen.input_locked:
                screen.shortcut()
        elif spot := spot_at(screen, event.x, event.y, event.touch):
            if spot.label is None:
                spot.action()
            else:
                self._cursor.held = spot.name

    def _release(self, screen: Screen, event: Button) -> None:
        screen.release(event.x, event.y, event.right)
        if event.right:
            return
        spot = spot_at(screen, event.x, event.y, event.touch)
        held, self._cursor.held = self._cursor.held, None
        if spot and spot.name == held and spot.confirm and event.touch:
            confirm(screen.shell, spot.label or "", spot.confirm, spot.action)
        elif spot and spot.name == held:
            self._use(spot)

    def key(self, screen: Screen, name: str, repeated: bool) -> None:
        spots = screen.usable()
        if screen.input_locked or not spots:
            return
        shortcut = next((spot for spot in spots if spot.key == name), None)
        if shortcut:
            if not repeated or (shortcut.repeats and not name.isdecimal()):
                self._use(shortcut)
        elif name in ARROWS or name in _TABS:
            here = self._focused(screen, spots)
            if self._cursor.by_keys:
                here = _next_to(here, spots, name)
            self._cursor.by_keys, self._cursor.focus = True, here.rect
        elif name in ("RETURN", "SPACE") and not repeated:
            was_in_sight, self._cursor.by_keys = self._cursor.by_keys, True
            if not was_in_sight and screen.default:
                self._cursor.focus = None
            here = self._focused(screen, spots)
            if was_in_sight or here.name == screen.default:
                self._use(here)

    def _use(self, spot: Spot) -> None:
        if spot.label is not None:
            self._click_sound()
        spot.action()

    def keep_focus(self, screen: Screen) -> None:
        """Keep the focus on something that can be used."""
        if self._cursor.by_keys and not screen.input_locked and (spots := screen.usable()):
            self._focused(screen, spots)

    def _focused(self, screen: Screen, spots: list[Spot]) -> Spot:
        default = next((spot for spot in spots if spot.name == screen.default), None)
        if screen.default != self._cursor.offered_default:
            if default or self._cursor.offered_default:
                self._cursor.focus = None
            self._cursor.offered_default = screen.default
        here = next((spot for spot in spots if spot.rect == self._cursor.focus), None) or default
        if here is None:
            x, y = (self._cursor.focus or spots[0].rect).centre
            cards = [spot for spot in spots if spot.label is None] or spots
            here = min(cards, key=lambda s: abs(s.rect.centre[0] - x) + abs(s.rect.centre[1] - y))
        self._cursor.focus = here.rect
        return here

    def draw_focus(self, pen: Pen, screen: Screen) -> None:
        if self._cursor.by_keys and self._cursor.focus and not screen.greyed_out:
            ring(pen, self._cursor.focus, c.ORANGE)


def spot_at(screen: Screen, x: int, y: int, touch: bool = False) -> Spot | None:
    """Where spots overlap, the later one is in front. A finger may just miss a button."""
    spots = screen.usable()
    for reach in range(1 + _FINGER_REACH if touch else 1):
        near = (s for s in reversed(spots) if s.label is not None or not reach)
        if spot := next((s for s in near if s.rect.grown(reach).holds(x, y)), None):
            return spot
    return None


def _next_to(here: Spot, spots: list[Spot], key: str) -> Spot:
    if key in _TABS:
        return spots[(spots.index(here) + _TABS[key]) % len(spots)]
    dx, dy = ARROWS[key]

    def ahead(spot: Spot) -> int:
        (x, y), (here_x, here_y) = spot.rect.centre, here.rect.centre
        return (x - here_x) * dx + (y - here_y) * dy

    def aside(spot: Spot) -> int:
        """How far the spot lies from the lane that the arrow points along."""
        a, b = here.rect, spot.rect
        gap = max(a.y - b.bottom, b.y - a.bottom) if dx else max(a.x - b.right, b.x - a.right)
        return max(0, gap + 1)

    def distance(spot: Spot) -> int:
        (x, y), (here_x, here_y) = spot.rect.centre, here.rect.centre
        off_centre = abs((y - here_y) * dx + (x - here_x) * dy)
        return 8 * ahead(spot) + (64 if dx else 8) * aside(spot) + off_centre

    onward = [spot for spot in spots if ahead(spot) > 4 and (dy or aside(spot) < 12)]
    if onward:
        return min(onward, key=distance)
    # Past the edge, the focus comes round from the other side.
    return min((spot for spot in spots if not aside(spot)), key=distance)
