"""Draws on the Amiga's screen: boxes, bevels, pictures and text.

A frame's strokes are first listed, and reach the screen only if they differ from the last frame's.
"""

from collections.abc import Callable
from functools import cache, lru_cache
from typing import NamedTuple

from retro.cardpro.graphics import art, font, palette as c
from retro.cardpro.graphics.font import LARGE, SYSTEM, Font
from retro.machines.amiga import HEIGHT, WIDTH, Amiga, Copper, gradient
from retro.machines.bitmap import Bitmap, Rect
from retro.machines.images import Image, Images

WHOLE_SCREEN = Rect(0, 0, WIDTH, HEIGHT)
LEFT, CENTRE, RIGHT = 0, 1, 2
GOLD_SHINE = (0xFFF, 0xFE6, 0xFB1, 0xE70)

_gradient = lru_cache(maxsize=128)(gradient)
_Stroke = tuple[Callable[..., None], tuple[object, ...]]  # a call of an image, and its arguments


class Theme(NamedTuple):
    """The colours of a table's sunken boxes, and of its labels."""

    face: int = c.FOREST
    shadow: int = c.INK
    light: int = c.GREEN
    label: int = c.LIME


class Pen:
    def __init__(self, amiga: Amiga) -> None:
        self._amiga = amiga
        self._rect, self._blt = amiga.screen.rect, amiga.screen.blt
        self._strokes: list[_Stroke] = []
        self._on_screen: list[_Stroke] | None = None
        self.images = amiga.images
        self.theme = Theme()
        self.written: list[str] = []

    def clear(self) -> None:
        self._amiga.copper = ()
        self._strokes, self.theme, self.written = [], Theme(), []

    def finish(self) -> bool:
        """Bring the screen up to date, and say whether it had to be drawn again."""
        if self._strokes == self._on_screen:
            return False
        self._amiga.screen.cls(c.BACKDROP)
        for call, arguments in self._strokes:
            call(*arguments)
        self._on_screen = self._strokes
        return True

    def copper(self, moves: Copper) -> None:
        self._amiga.copper += moves

    def gradient(self, register: int, top: int, lines: int, *colours: int) -> None:
        self.copper(_gradient(register, top, lines, *colours))

    def fill(self, rect: Rect, colour: int) -> None:
        self._strokes.append((self._rect, (*rect, colour)))

    def dot(self, x: int, y: int, colour: int, size: int = 1) -> None:
        self._strokes.append((self._rect, (x, y, size, size, colour)))

    def outline(self, rect: Rect, colour: int) -> None:
        """A frame with its corners left out, to suit a card's."""
        (x, y, w, h), line = rect, self._rect
        self._strokes += (
            (line, (x + 1, y, w - 2, 1, colour)),
            (line, (x + 1, y + h - 1, w - 2, 1, colour)),
            (line, (x, y + 1, 1, h - 2, colour)),
            (line, (x + w - 1, y + 1, 1, h - 2, colour)),
        )

    def bevel(self, rect: Rect, face: int, light: int, dark: int) -> None:
        (x, y, w, h), box = rect, self._rect
        self._strokes += (
            (box, (x, y, w, h, dark)),
            (box, (x, y, w - 1, h - 1, light)),
            (box, (x + 1, y + 1, w - 2, h - 2, face)),
        )

    def plaque(self, rect: Rect, face: int, light: int, dark: int) -> None:
        """A bevel inside a black outline."""
        self.outline(rect, c.BLACK)
        self.bevel(rect.grown(-1), face, light, dark)

    def panel(self, rect: Rect) -> None:
        self.fill(Rect(rect.x + 3, rect.y + 3, rect.w, rect.h), c.INK)
        self.fill(rect, c.BLACK)
        self.bevel(rect.grown(-1), c.INDIGO, c.SKY, c.NAVY)
        self.bevel(rect.grown(-3), c.NAVY, c.BLACK, c.BLUE)

    def inset(self, rect: Rect) -> None:
        """A sunken box on the table, for a figure or an empty pile."""
        self.bevel(rect, *self.theme[:3])

    def tile(self, rect: Rect, pattern: str) -> None:
        """Tile a see-through pattern over the rectangle."""
        self._strokes.append((self._blt, (rect.x, rect.y, _tiled(self.images, pattern), *rect, 0)))

    def stamp(self, image: Image, x: int, y: int, width: int, height: int) -> None:
        """An image that is never drawn on again."""
        self._strokes.append((self._blt, (x, y, image, 0, 0, width, height, 0)))

    def image(self, image: Image, x: int, y: int, width: int, height: int) -> None:
        """An image that may have been drawn on since the last frame."""
        self._on_screen = None
        self.stamp(image, x, y, width, height)

    def copy_to(self, image: Image, rect: Rect) -> None:
        self._strokes.append((image.blt, (0, 0, self._amiga.screen, *rect)))

    def picture(self, bitmap: Bitmap, x: int, y: int) -> None:
        self.stamp(self.images.sprite(bitmap), x, y, bitmap.width, bitmap.height)

    def art(self, sheet: str, name: str, x: int, y: int) -> None:
        """A picture from the art sheets, centred on a point."""
        bitmap = art.picture(sheet, name)
        self.picture(bitmap, x - bitmap.width // 2, y - bitmap.height // 2)

    def text(
        self,
        text: str,
        x: int,
        y: int,
        colour: int = c.WHITE,
        face: Font = SYSTEM,
        align: int = LEFT,
        shadow: bool = True,
    ) -> None:
        if text:
            self.written.append(text)
            image, width = _lettering(self.images, text, face, colour, shadow)
            self.stamp(image, x - width * align // 2, y, width + 1, face.height + 1)

    def centred(
        self, text: str, x: int, y: int, colour: int = c.WHITE, face: Font = SYSTEM
    ) -> None:
        self.text(text, x, y, colour, face, CENTRE)

    def paragraph(self, text: str, box: Rect, colour: int = c.WHITE, face: Font = SYSTEM) -> None:
        """Centred lines, as many as the box holds."""
        pitch = face.height + 2
        for row, line in enumerate(face.wrapped(text, box.w)[: (box.h + 2) // pitch]):
            self.centred(line, box.centre[0], box.y + row * pitch, colour, face)

    def heading(
        self, text: str, x: int, y: int, shine: tuple[int, ...] = GOLD_SHINE, face: Font = LARGE
    ) -> None:
        self.gradient(c.SHINE, y, face.height - 1, *shine)
        self.centred(text, x, y, c.SHINE, face)


@lru_cache(maxsize=256)
def _lettering(
    images: Images, text: str, face: Font, colour: int, shadow: bool
) -> tuple[Image, int]:
    width = face.width(text)
    ink, image = (images.new(width + 1, face.height + 1) for _ in range(2))
    x = 0
    for letter in text:
        glyph = face.glyph(letter)
        ink.blt(x, 0, images.sprite(glyph), 0, 0, glyph.width, glyph.height, 0)
        x += glyph.width + face.spacing
    for offset, register in ((1, c.BLACK), (0, colour)) if shadow else ((0, colour),):
        image.pal(font.INK, register)
        image.blt(offset, offset, ink, 0, 0, width, face.height, 0)
    return image, width


@cache
def _tiled(images: Images, pattern: str) -> Image:
    tile = art.picture("weaves", pattern)
    row, cloth = images.new(WIDTH, tile.height), images.new(WIDTH, HEIGHT)
    for x in range(0, WIDTH, tile.width):
        row.blt(x, 0, images.sprite(tile), 0, 0, tile.width, tile.height)
    for y in range(0, HEIGHT, tile.height):
        cloth.blt(0, y, row, 0, 0, WIDTH, tile.height)
    return cloth
