"""Bar charts."""

from collections.abc import Sequence

from retro.cardpro.graphics import palette as c
from retro.cardpro.graphics.pen import Pen
from retro.machines.bitmap import Rect

Shades = tuple[int, int, int]  # a bar's face, and its light and dark edges
GREEN, RED = (c.GREEN, c.LIME, c.FOREST), (c.RED, c.CORAL, c.MAROON)
BLUE, GOLD = (c.BLUE, c.SKY, c.INDIGO), (c.GOLD, c.CREAM, c.BRONZE)
MARGIN = 5  # of a chart's height, which no bar fills


def bar_chart(pen: Pen, box: Rect, bars: Sequence[tuple[int, Shades]], places: int) -> None:
    """Bars of these heights, from the left of so many places."""
    pen.bevel(box, c.INK, c.BLACK, c.BLUE)
    for quarter in (1, 2, 3):
        pen.fill(Rect(box.x + 1, box.y + box.h * quarter // 4, box.w - 2, 1), c.NAVY)
    pitch = (box.w - 3) // places
    left = box.x + (box.w - pitch * places + 1) // 2
    for place, (height, shades) in enumerate(bars):
        bar = Rect(left + pitch * place, box.bottom - 2 - height, pitch - 1, height)
        if height > 2 and pitch > 3:
            pen.bevel(bar, *shades)
        elif height:
            pen.fill(bar, shades[0])
