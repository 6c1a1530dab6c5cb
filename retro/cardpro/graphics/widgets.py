"""Things that tables print on the baize: counters, clocks, labels and rings."""

from retro.cardpro.graphics import palette as c
from retro.cardpro.graphics.font import LARGE, SMALL, SYSTEM
from retro.cardpro.graphics.pen import CENTRE, Pen
from retro.machines.bitmap import Rect
from retro.match import TICKS_A_SECOND, Match

HURRY_SECONDS = 10


def caption(pen: Pen, text: str, x: int, y: int, colour: int = c.IVORY) -> None:
    pen.text(text, x, y, colour, SMALL, CENTRE)


def counter(pen: Pen, box: Rect, label: str, figure: object, colour: int = c.GOLD) -> None:
    """A figure in a sunken box, large if there is room, under its label."""
    pen.inset(box)
    x, text = box.centre[0], str(figure)
    caption(pen, label, x, box.y + 3, pen.theme.label)
    font = LARGE if box.h >= 30 and LARGE.width(text) <= box.w - 2 else SYSTEM
    pen.centred(text, x, box.y + 11 + (box.h - 11 - font.height) // 2, colour, font)


def paper(pen: Pen, box: Rect) -> None:
    pen.plaque(box, c.IVORY, c.WHITE, c.GREY)


def seconds_left(match: Match) -> int:
    return -(-(match.ticks_left or 0) // TICKS_A_SECOND)


def clock(pen: Pen, box: Rect, match: Match) -> None:
    seconds = seconds_left(match)
    colour = c.CORAL if seconds <= HURRY_SECONDS else c.GOLD
    counter(pen, box, "Time", f"{seconds // 60}:{seconds % 60:02}", colour)


def wooden_frame(pen: Pen, inside: Rect, floor: int) -> None:
    pen.plaque(inside.grown(5), c.BROWN, c.BRONZE, c.UMBER)
    pen.bevel(inside.grown(1), floor, c.UMBER, c.BRONZE)


def ring(pen: Pen, rect: Rect, colour: int) -> None:
    """Round a card, and thick enough to tell without its colour."""
    pen.outline(rect.grown(3), c.BLACK)
    x, y, w, h = rect.grown(2)
    for side in ((x, y, w, 3), (x, y + h - 3, w, 3), (x, y, 3, h), (x + w - 3, y, 3, h)):
        pen.fill(Rect(*side), colour)


def playable_mark(pen: Pen, card: Rect) -> None:
    """An arrowhead under a card that may be played."""
    pen.art("marks", "fits", card.centre[0], card.bottom + 4)


def number_tag(pen: Pen, number: int, x: int, y: int, lit: bool, pointed: bool = False) -> None:
    """The number under a card whose left edge is at x. Pointing lights it more faintly."""
    tag = Rect(x + 9, y, 14, 11)
    if lit:
        pen.bevel(tag, c.GOLD, c.CREAM, c.BRONZE)
    elif pointed:
        pen.bevel(tag, c.BRONZE, c.GOLD, c.GOLD)
    else:
        pen.inset(tag)
    ink = c.BLACK if lit else c.WHITE if pointed else pen.theme.label
    pen.text(str(number), x + 12, y + 2, ink, shadow=False)
