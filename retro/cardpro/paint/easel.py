"""Shows a picture twice: magnified on the canvas, and life-size as a card."""

from retro.cardpro import art
from retro.cardpro import palette as c
from retro.cardpro.paint.picture import Cell, Mirrors, plain
from retro.cardpro.pen import Pen
from retro.hardware import host
from retro.hardware.bitmap import Rect
from retro.store.gallery import HEIGHT, WIDTH

ZOOM = 5
CANVAS = Rect(9, 9, WIDTH * ZOOM, HEIGHT * ZOOM)
PREVIEW = Rect(241, 146, 74, 50)


def cell_at(x: int, y: int) -> Cell:
    return (x - CANVAS.x) // ZOOM, (y - CANVAS.y) // ZOOM


def cell_rect(cell: Cell) -> Rect:
    return Rect(CANVAS.x + cell[0] * ZOOM, CANVAS.y + cell[1] * ZOOM, ZOOM, ZOOM)


class Easel:
    """Keeps its own two images, and repaints only the cells that change."""

    def __init__(self) -> None:
        self._magnified = host.new_image(CANVAS.w, CANVAS.h)
        self._card = host.new_image(WIDTH, HEIGHT)
        self._shown = plain(c.BACKDROP)
        self._on_card = art.picture("cards", "blank").pixels  # 0 in the rounded corners

    def show(self, picture: bytes) -> None:
        if picture == self._shown:
            return
        for y in range(HEIGHT):
            row = slice(y * WIDTH, (y + 1) * WIDTH)
            if picture[row] != self._shown[row]:
                cells = zip(picture[row], self._shown[row], self._on_card[row], strict=True)
                for x, (colour, shown, on_card) in enumerate(cells):
                    if colour != shown and on_card:
                        self._magnified.rect(x * ZOOM, y * ZOOM, ZOOM, ZOOM, colour)
                        self._card.rect(x, y, 1, 1, colour)
        self._shown = picture

    def draw_canvas(self, pen: Pen, mirrors: Mirrors) -> None:
        pen.outline(CANVAS.grown(5), c.BLACK)
        pen.bevel(CANVAS.grown(4), c.BROWN, c.BRONZE, c.UMBER)
        pen.bevel(CANVAS.grown(1), c.BAIZE, c.UMBER, c.BRONZE)
        pen.image(self._magnified, *CANVAS)
        x, y = CANVAS.centre
        studs = [(x - 2, CANVAS.y - 4), (x - 2, CANVAS.bottom)] * mirrors.x
        studs += [(CANVAS.x - 4, y - 2), (CANVAS.right, y - 2)] * mirrors.y
        for stud in studs:
            pen.bevel(Rect(*stud, 4, 4), c.GOLD, c.CREAM, c.BRONZE)

    def draw_preview(self, pen: Pen) -> None:
        """A hand on the baize, since most backs in a game show only their left edge."""
        pen.outline(PREVIEW.grown(3), c.BLACK)
        pen.bevel(PREVIEW.grown(2), c.BROWN, c.BRONZE, c.UMBER)
        pen.fill(PREVIEW, c.BAIZE)
        for along in (4, 15, 26, 37):
            x, y = PREVIEW.x + along, PREVIEW.y + 3
            pen.outline(Rect(x + 1, y + 1, WIDTH, HEIGHT), c.INK)
            pen.image(self._card, x, y, WIDTH, HEIGHT)


def draw_cell_cursor(pen: Pen, cell: Cell, pen_is_down: bool) -> None:
    """The keyboard's place on the canvas, with marks on the frame that lead the eye to it."""
    rect, colour = cell_rect(cell), c.LIME if pen_is_down else c.ORANGE
    pen.outline(rect.grown(3), c.BLACK)
    pen.outline(rect.grown(2), colour)
    pen.outline(rect.grown(1), c.WHITE)
    pen.fill(Rect(rect.x, CANVAS.y - 5, ZOOM, 3), colour)
    pen.fill(Rect(CANVAS.x - 5, rect.y, 3, ZOOM), colour)


def draw_reflection(pen: Pen, cell: Cell) -> None:
    """Where a mirror will paint too."""
    rect = cell_rect(cell)
    pen.outline(rect.grown(1), c.BLACK)
    pen.outline(rect, c.WHITE)


def draw_axes(pen: Pen, mirrors: Mirrors) -> None:
    """Dotted lines where the mirrors stand, in two tones so that they show on any paint."""
    x, y = CANVAS.centre
    dots = [(x - 1, along) for along in range(CANVAS.y + 4, CANVAS.bottom, 2 * ZOOM)] * mirrors.x
    dots += [(along, y - 1) for along in range(CANVAS.x + 4, CANVAS.right, 2 * ZOOM)] * mirrors.y
    for left, top in dots:
        pen.dot(left, top, c.SLATE, 2)
        pen.dot(left, top, c.WHITE)
