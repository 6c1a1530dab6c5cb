"""Turns the presses and releases of a mouse or a finger into clicks and drags on spots."""

from retro.calc.screen import Screen
from retro.hardware import cga
from retro.hardware.bitmap import Rect
from retro.hardware.events import Button


def cell_at(x: int, y: int) -> cga.Cell | None:
    on_screen = 0 <= x < cga.WIDTH and 0 <= y < cga.HEIGHT
    return (x // cga.CELL_WIDTH, y // cga.CELL_HEIGHT) if on_screen else None


class Mouse:
    def __init__(self) -> None:
        self._held: str | None = None
        self._pressed_at: cga.Cell | None = None
        self._has_moved = False

    @property
    def dragged(self) -> str | None:
        """The spot that is being pulled at."""
        return self._held if self._has_moved else None

    def let_go(self) -> None:
        self._held = None

    def move(self, cell: cga.Cell | None) -> None:
        self._has_moved |= cell != self._pressed_at

    def button(self, event: Button, screen: Screen, spots: dict[str, Rect]) -> None:
        # Of two spots that overlap, the later was drawn on top.
        under = (name for name in reversed(spots) if spots[name].holds(event.x, event.y))
        spot, held = next(under, None), self._held
        self._held = spot if event.down else None
        self._pressed_at, self._has_moved = cell_at(event.x, event.y), False
        if event.down or not (spot and held):
            return
        if spot == held:
            screen.click(spot)
        else:
            screen.drag(held, spot)
