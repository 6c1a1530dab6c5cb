"""Painting without a mouse: a cursor that the arrows move from cell to cell."""

from retro.cardpro.paint.brush import FILL, PENCIL, PICKER, Brush
from retro.cardpro.paint.picture import Cell, nearest
from retro.machines.events import ARROWS
from retro.store.pictures import HEIGHT, WIDTH

RIGHT_BUTTON_KEYS = ("PAD_X", "BACKSPACE", "DELETE")
_BUTTON_KEYS = ("RETURN", "SPACE", *RIGHT_BUTTON_KEYS)


class CellCursor:
    """A screen hears keys go down but not up, so one press begins a stroke and another ends it."""

    def __init__(self, brush: Brush) -> None:
        self._brush = brush
        self.cell: Cell = WIDTH // 2, HEIGHT // 2
        self.active = False
        self._dotted_with: str | None = None  # the key that has just made a dot in this cell

    def enter(self) -> None:
        self.active, self._dotted_with = True, None

    def leave(self) -> None:
        self._brush.interrupt()
        self.active = False

    @property
    def caption(self) -> str:
        """The name of the caption that says what a press would do."""
        brush = self._brush
        if brush.tool == PENCIL and brush.stroke:
            return "keys-lift"
        if brush.tool == PENCIL:
            return "keys-lower" if self._dotted_with else "keys-dot"
        if brush.tool in (FILL, PICKER):
            return f"keys-{brush.tool}"
        return "keys-finish" if brush.stroke else "keys-begin"

    def key(self, name: str, repeated: bool) -> bool:
        """True if the key was one of the cursor's."""
        if repeated and name in _BUTTON_KEYS:
            return True
        again, self._dotted_with = name == self._dotted_with, None
        if name in ARROWS:
            (x, y), (dx, dy) = self.cell, ARROWS[name]
            self.cell = nearest((x + dx, y + dy))
            self._brush.drag(self.cell)
        elif name in _BUTTON_KEYS:
            self._press(name, again)
        else:
            return False
        return True

    def _press(self, key: str, again: bool) -> None:
        brush = self._brush
        if brush.stroke:
            brush.release()
            return
        is_dot = brush.tool == PENCIL and not again
        brush.press(self.cell, right=key in RIGHT_BUTTON_KEYS)
        if is_dot:
            brush.release()
            self._dotted_with = key
