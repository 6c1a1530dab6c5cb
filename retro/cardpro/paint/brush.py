"""The current tool, its two colours, and the stroke that it is making."""

from typing import NamedTuple

from retro.cardpro.graphics import palette as c
from retro.cardpro.paint import picture
from retro.cardpro.paint.document import Document
from retro.cardpro.paint.picture import Cell, Mirrors, Span

PENCIL, FILL, PICKER = "pencil", "fill", "picker"
SHAPES = {
    "line": picture.line,
    "box": picture.box,
    "filled-box": picture.filled_box,
    "ellipse": picture.ellipse,
    "filled-ellipse": picture.filled_ellipse,
}
TOOLS = (PENCIL, *SHAPES, FILL, PICKER)

_PENCIL_REACH = 100  # cells beyond the picture, where a pointer that has left the window may be


class Stroke(NamedTuple):
    right: bool  # made with the right button, in the background colour
    start: Cell
    end: Cell
    picture: bytes  # what finishing now would leave


class Brush:
    def __init__(self, document: Document) -> None:
        self._document = document
        self.tool = self._tool_before_picker = PENCIL
        self.foreground, self.background = c.RED, c.WHITE
        self.mirrors = Mirrors()
        self.stroke: Stroke | None = None

    @property
    def picture(self) -> bytes:
        """The picture, with the unfinished stroke on it."""
        return self.stroke.picture if self.stroke else self._document.picture

    def select_tool(self, tool: str) -> None:
        if self.tool != PICKER:
            self._tool_before_picker = self.tool
        self.tool = tool

    def set_colour(self, colour: int, right: bool = False) -> None:
        if right:
            self.background = colour
        else:
            self.foreground = colour

    def swap(self) -> None:
        self.foreground, self.background = self.background, self.foreground

    def toggle_mirror(self, x: bool = False, y: bool = False) -> None:
        self.mirrors = Mirrors(self.mirrors.x != x, self.mirrors.y != y)

    def clear(self) -> None:
        self._document.paint(picture.plain(self.background))

    def pick(self, cell: Cell, right: bool = False) -> None:
        self.set_colour(picture.colour_at(self.picture, cell), right)
        if self.tool == PICKER:
            self.tool = self._tool_before_picker

    def press(self, cell: Cell, right: bool = False) -> None:
        """The fill and the picker act at once. The other tools begin a stroke."""
        before = self._document.picture
        if self.tool == PICKER:
            self.pick(cell, right)
        elif self.tool == FILL:
            # The picture may not be symmetrical, so each reflection fills up to its own edges.
            spans: list[Span] = []
            for x, y in self.mirrors.cells(cell):
                if not any(row == y and first <= x <= last for row, first, last in spans):
                    spans += picture.region(before, (x, y))
            self._document.paint(picture.painted(before, spans, self._colour(right)))
        else:
            dot = self._with_shape(before, picture.line(cell, cell), right)
            self.stroke = Stroke(right, cell, cell, dot)

    def drag(self, cell: Cell) -> None:
        """A shape stops at the picture's edge. The pencil goes over it, and may come back."""
        stroke = self.stroke
        cell = picture.nearest(cell, _PENCIL_REACH if self.tool == PENCIL else 0)
        if stroke is None or cell == stroke.end:
            return
        if self.tool == PENCIL:
            beneath, shape = stroke.picture, picture.line(stroke.end, cell)
        else:
            beneath, shape = self._document.picture, SHAPES[self.tool](stroke.start, cell)
        drawn = self._with_shape(beneath, shape, stroke.right)
        self.stroke = stroke._replace(end=cell, picture=drawn)

    def release(self) -> None:
        self._document.paint(self.picture)
        self.stroke = None

    def interrupt(self) -> None:
        """What the pencil has drawn stays. An unfinished shape is dropped."""
        if self.tool == PENCIL:
            self.release()
        self.stroke = None

    def _colour(self, right: bool) -> int:
        return self.background if right else self.foreground

    def _with_shape(self, beneath: bytes, shape: list[Span], right: bool) -> bytes:
        return picture.painted(beneath, self.mirrors.spans(shape), self._colour(right))
