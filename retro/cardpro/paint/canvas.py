"""Shows a picture twice: magnified on the canvas, and life-size as a card."""

import re
from functools import cache

from retro.cardpro.graphics import Pen, Rect, art, palette as c, wooden_frame
from retro.cardpro.paint.picture import Cell, Mirrors
from retro.machines.images import Image, Images
from retro.store.pictures import HEIGHT, WIDTH

ZOOM = 5
CANVAS = Rect(9, 9, WIDTH * ZOOM, HEIGHT * ZOOM)
PREVIEW = Rect(241, 146, 74, 50)

_FULL_UNLESS_ZERO = b"\x00" + b"\xff" * 255
_RUN_OF_ONE_COLOUR = re.compile(rb"([^\x00])\1*")


def cell_at(x: int, y: int) -> Cell:
    return (x - CANVAS.x) // ZOOM, (y - CANVAS.y) // ZOOM


def cell_rect(cell: Cell) -> Rect:
    return Rect(CANVAS.x + cell[0] * ZOOM, CANVAS.y + cell[1] * ZOOM, ZOOM, ZOOM)


def _mask(cells: bytes) -> int:
    return int.from_bytes(cells.translate(_FULL_UNLESS_ZERO))


class Canvas:
    """Keeps its own two images, and repaints only the cells that change."""

    def __init__(self, images: Images) -> None:
        self._magnified = images.new(CANVAS.w, CANVAS.h)
        self._card = images.new(WIDTH, HEIGHT)
        self._shown = 0  # A picture is held as one integer, to compare all its cells at once.
        self._on_card = _mask(art.picture("cards", "blank").pixels)  # less the rounded corners

    def show(self, picture: bytes) -> None:
        wanted = int.from_bytes(picture) & self._on_card
        if wanted == self._shown:
            return
        changed = _mask((wanted ^ self._shown).to_bytes(len(picture)))
        fresh, self._shown = (wanted & changed).to_bytes(len(picture)), wanted
        magnified, card = self._magnified.rect, self._card.rect
        for y in range(HEIGHT):
            for run in _RUN_OF_ONE_COLOUR.finditer(fresh[y * WIDTH : (y + 1) * WIDTH]):
                (x, end), colour = run.span(), run[0][0]
                magnified(x * ZOOM, y * ZOOM, (end - x) * ZOOM, ZOOM, colour)
                card(x, y, end - x, 1, colour)

    def draw_canvas(self, pen: Pen, mirrors: Mirrors) -> None:
        wooden_frame(pen, CANVAS, c.BAIZE)
        pen.image(self._magnified, *CANVAS)
        x, y = CANVAS.centre
        studs = [(x - 2, CANVAS.y - 4), (x - 2, CANVAS.bottom)] if mirrors.x else []
        studs += [(CANVAS.x - 4, y - 2), (CANVAS.right, y - 2)] if mirrors.y else []
        for stud in studs:
            pen.bevel(Rect(*stud, 4, 4), c.GOLD, c.CREAM, c.BRONZE)

    def draw_preview(self, pen: Pen) -> None:
        """A hand on the baize, since most backs in a game show only their left edge."""
        pen.plaque(PREVIEW.grown(3), c.BROWN, c.BRONZE, c.UMBER)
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
    x, y = CANVAS.centre
    if mirrors.x:
        pen.image(_dotted(pen.images, 2, CANVAS.h), x - 1, CANVAS.y, 2, CANVAS.h)
    if mirrors.y:
        pen.image(_dotted(pen.images, CANVAS.w, 2), CANVAS.x, y - 1, CANVAS.w, 2)


@cache
def _dotted(images: Images, width: int, height: int) -> Image:
    """A line of dots, in two tones so that they show on any paint."""
    image = images.new(width, height)
    for along in range(ZOOM - 1, max(width, height), 2 * ZOOM):
        x, y = (along, 0) if width > height else (0, along)
        image.rect(x, y, 2, 2, c.SLATE)
        image.rect(x, y, 1, 1, c.WHITE)
    return image
