"""The opponents' faces, cut from the pack's own court cards."""

from enum import Enum
from functools import cache

from retro.bots.players import NAMES
from retro.cardpro.graphics import art, palette as c
from retro.cardpro.graphics.pen import Pen
from retro.machines.bitmap import Bitmap, Rect

SIZE = 28
_HEAD = (slice(3, 29), slice(2, 28))  # the rows and columns of a court card
_FEATURES = 9, 11  # where an expression goes on the card


class Mood(Enum):
    THINKING = "thinking"
    PLEASED = "pleased"
    SORRY = "sorry"


@cache
def _head(card: str, mood: Mood | None) -> Bitmap:
    rows = [bytearray(row) for row in art.picture("courts", card).rows()]
    expression = art.picture("faces", f"{card[0]}-{mood.value}").rows() if mood else []
    for y, row in enumerate(expression, _FEATURES[1]):
        for x, pixel in enumerate(row, _FEATURES[0]):
            rows[y][x] = pixel or rows[y][x]
    return Bitmap(SIZE - 2, SIZE - 2, b"".join(row[_HEAD[1]] for row in rows[_HEAD[0]]))


def draw_portrait(
    pen: Pen, level: str, x: int, y: int, mood: Mood | None, suit: str = "H", lit: bool = False
) -> None:
    box = Rect(x, y, SIZE, SIZE)
    pen.bevel(box, *((c.CREAM, c.GOLD, c.GOLD) if lit else (c.INDIGO, c.BRONZE, c.UMBER)))
    pen.outline(box.grown(1), c.GOLD if lit else c.BLACK)
    pen.picture(_head(NAMES[level][0] + suit, mood), x + 1, y + 1)
