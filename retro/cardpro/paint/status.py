"""The line under the canvas, which says what is pointed at."""

from functools import cache
from typing import NamedTuple

from retro.cardpro.graphics import RIGHT, SMALL, SYSTEM, Pen, Rect, palette as c
from retro.cardpro.paint.brush import SHAPES, Brush
from retro.cardpro.paint.picture import Cell
from retro.cardpro.ui import texts

BAR = Rect(4, 237, 314, 16)


class Caption(NamedTuple):
    title: str
    hint: str


@cache
def _captions() -> dict[str, Caption]:
    lines = "\n".join(texts.paragraphs("paint", "captions")).splitlines()
    rows = ([cell.strip() for cell in line.split("|")] for line in lines)
    return {name: Caption(title, hint) for name, title, hint in rows}


def caption(name: str) -> Caption:
    return _captions()[name]


def draw(pen: Pen, caption: Caption) -> None:
    pen.plaque(BAR, c.NAVY, c.BLUE, c.INDIGO)
    x, y = BAR.x + 5, BAR.y + 4
    pen.text(caption.title, x, y, c.GOLD)
    pen.text(caption.hint, x + SYSTEM.width(caption.title) + 6, y + 1, c.CREAM, SMALL)


def draw_position(pen: Pen, cell: Cell, brush: Brush) -> None:
    """The cell's column and row, or the size of the shape that is being drawn."""
    across, between, down = cell[0] + 1, ",", cell[1] + 1
    if brush.stroke and brush.tool in SHAPES:
        across, down = (abs(a - b) + 1 for a, b in zip(brush.stroke.start, cell, strict=True))
        between = "x"
    # In three pieces, or every cell's label would pass through the cache of lettering.
    x, y = BAR.right - 19, BAR.y + 5
    pen.text(str(across), x - 2, y, c.LIME, SMALL, RIGHT)
    pen.centred(between, x + 1, y, c.GREY, SMALL)
    pen.text(str(down), x + 5, y, c.LIME, SMALL)
