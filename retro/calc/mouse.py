"""Turns the presses and releases of a mouse or a finger into clicks and drags on spots."""

from retro.calc.page import BAR_COPY
from retro.calc.screen import Screen
from retro.machines import cga
from retro.machines.bitmap import Rect
from retro.machines.events import Button

_SLIP = 3  # cell widths that a finger may slide in a tap


def cell_at(x: int, y: int) -> cga.Cell | None:
    on_screen = 0 <= x < cga.WIDTH and 0 <= y < cga.HEIGHT
    return (x // cga.CELL_WIDTH, y // cga.CELL_HEIGHT) if on_screen else None


def spot_at(spots: dict[str, Rect], x: int, y: int) -> str | None:
    """Of two spots that overlap, the later was drawn on top."""
    return next((name for name in reversed(spots) if spots[name].holds(x, y)), None)


class Mouse:
    def __init__(self) -> None:
        self._held: str | None = None
        self._pressed_at: cga.Cell | None = None
        self._has_moved = False

    @property
    def dragged(self) -> str:
        """The spot that is being pulled at, or ''."""
        return self._held if self._held and self._has_moved else ""

    def let_go(self) -> None:
        self._held = None

    def move(self, cell: cga.Cell | None) -> None:
        if cell and self._pressed_at:
            across, down = cell[0] - self._pressed_at[0], cell[1] - self._pressed_at[1]
            self._has_moved |= abs(across) + 2 * abs(down) > _SLIP

    def button(self, event: Button, screen: Screen, spots: dict[str, Rect]) -> None:
        spot, held, dragged = spot_at(spots, event.x, event.y), self._held, self.dragged
        self._held = spot if event.down else None
        self._pressed_at, self._has_moved = cell_at(event.x, event.y), False
        if event.down or not (spot and held):
            return
        spot, held = spot.removeprefix(BAR_COPY), held.removeprefix(BAR_COPY)
        if spot == held and not dragged:
            screen.click_at(spot, (event.x // cga.CELL_WIDTH, event.y // cga.CELL_HEIGHT))
        else:
            screen.drag(held, spot)
