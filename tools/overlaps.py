"""Finds text that is drawn over other text, over a card, or outside its box.

The screen in front is drawn once more, by a pen or on a page that notes where everything goes.
Requesters, CALC's boxes and notices may cover what lies behind them, and so may a card in motion.
"""

from functools import cache
from typing import NamedTuple

from retro.calc.page import DOUBLE, SINGLE, Page
from retro.calc.program import Calc
from retro.cardpro.graphics import Pen, palette
from retro.cardpro.graphics.deck import CARD_HEIGHT, CARD_WIDTH
from retro.cardpro.graphics.font import SYSTEM, Font
from retro.cardpro.graphics.pen import LEFT, WHOLE_SCREEN
from retro.cardpro.program import CardPro
from retro.cardpro.table.board import BoardScreen
from retro.hosts.images import IMAGES
from retro.machines.amiga import Amiga
from retro.machines.bitmap import Bitmap, Rect
from retro.machines.cga import COLUMNS, ROWS, Cell, Cga

TEXT, CARD, BOX = "text", "card", "box"
_THINNEST_BOX = 7  # Anything thinner is a line or a mark.


def faults(program: Calc | CardPro) -> list[str]:
    if isinstance(program, Calc):
        page = CheckingPage(program.options["mono"], program.options["as-manual"])
        page.focus = program.screen.focus
        program.screen.paint(page)
        return page.faults
    screen = program.screen
    moving = isinstance(screen, BoardScreen) and not screen.at_rest
    pen = CheckingPen(sees_cards=not moving)
    screen.draw(pen)
    return pen.faults


def check(program: Calc | CardPro) -> None:
    found = faults(program)
    assert not found, f"{type(program.screen).__name__}: {'; '.join(found)}"


class _Item(NamedTuple):
    kind: str
    rect: Rect
    name: str


def _meet(a: Rect, b: Rect) -> bool:
    return a.x < b.right and b.x < a.right and a.y < b.bottom and b.y < a.bottom


def _within(a: Rect, b: Rect) -> bool:
    return b.x <= a.x and b.y <= a.y and a.right <= b.right and a.bottom <= b.bottom


@cache
def _glyph_ink(face: Font, letter: str) -> tuple[int, int, int, int] | None:
    glyph = face.glyph(letter)
    dots = [divmod(at, glyph.width) for at, pixel in enumerate(glyph.pixels) if pixel]
    if not dots:
        return None
    rows, columns = zip(*dots, strict=True)
    return min(columns), min(rows), max(columns) + 1, max(rows) + 1


@cache
def _ink(face: Font, text: str) -> Rect | None:
    """The smallest rectangle round a text's dots."""
    x, inks = 0, []
    for letter in text:
        if ink := _glyph_ink(face, letter):
            inks.append((x + ink[0], ink[1], x + ink[2], ink[3]))
        x += face.glyph(letter).width + face.spacing
    if not inks:
        return None
    lefts, tops, rights, bottoms = zip(*inks, strict=True)
    return Rect(min(lefts), min(tops), max(rights) - min(lefts), max(bottoms) - min(tops))


@cache
def _spare_amiga() -> Amiga:
    return Amiga(IMAGES, palette.COLOURS)


class CheckingPen(Pen):
    def __init__(self, sees_cards: bool = True) -> None:
        super().__init__(_spare_amiga())
        self.clear()
        self._faults: list[str] = []
        self._half_covered: dict[_Item, str] = {}
        self._sees_cards = sees_cards
        self._items = [_Item(BOX, WHOLE_SCREEN, "the screen")]

    @property
    def faults(self) -> list[str]:
        return [*self._faults, *self._half_covered.values()]

    def _cover(self, new: _Item) -> None:
        """A card may hide an empty pile's whole label, but half a word is a fault."""
        for old in self._items[1:]:
            if _within(old.rect, new.rect):
                self._items.remove(old)
                self._half_covered.pop(old, None)
            elif old.kind == TEXT and _meet(old.rect, new.rect):
                self._half_covered[old] = f"{new.name} covers part of {old.name}"
        self._items.append(new)

    def _box(self, rect: Rect, border: int) -> None:
        if min(rect.w, rect.h) >= _THINNEST_BOX:
            self._cover(_Item(BOX, rect, f"the box {tuple(rect)}"))
            self._items.append(self._items[-1]._replace(rect=rect.grown(-border)))

    def fill(self, rect: Rect, colour: int) -> None:
        self._box(rect, 0)

    def bevel(self, rect: Rect, face: int, light: int, dark: int) -> None:
        self._box(rect, 1)

    def picture(self, bitmap: Bitmap, x: int, y: int) -> None:
        if self._sees_cards and bitmap[:2] == (CARD_WIDTH + 1, CARD_HEIGHT + 1):  # with its shadow
            self._cover(_Item(CARD, Rect(x, y, CARD_WIDTH, CARD_HEIGHT), f"the card at {x}, {y}"))

    def paragraph(
        self, text: str, box: Rect, colour: int = palette.WHITE, face: Font = SYSTEM
    ) -> None:
        if len(face.wrapped(text, box.w)) > (box.h + 2) // (face.height + 2):
            self._faults.append(f"{text!r} is cut short")
        super().paragraph(text, box, colour, face)

    def text(
        self,
        text: str,
        x: int,
        y: int,
        colour: int = palette.WHITE,
        face: Font = SYSTEM,
        align: int = LEFT,
        shadow: bool = True,
    ) -> None:
        if not (ink := _ink(face, text)):
            return
        rect = ink._replace(x=x - face.width(text) * align // 2 + ink.x, y=y + ink.y)
        # Two words that touch read as one.
        with_gap = rect._replace(x=rect.x - 2, w=rect.w + 4)
        for old in reversed(self._items):
            if old.kind == TEXT and _meet(with_gap, old.rect):
                self._faults.append(f"{text!r} runs into {old.name}")
            elif old.kind == CARD and _meet(rect, old.rect):
                self._faults.append(f"{text!r} lies over {old.name}")
            elif old.kind == BOX and _meet(rect, old.rect):
                if not _within(rect, old.rect):
                    self._faults.append(f"{text!r} crosses the edge of {old.name}")
                break
        else:
            self._faults.append(f"{text!r} is off the screen")
        self._items.append(_Item(TEXT, rect, repr(text)))


_LINES = set(SINGLE + DOUBLE + "╟╢")


class CheckingPage(Page):
    """A cell holds one character, so to write there twice without clearing it is the fault."""

    def __init__(self, mono: bool, as_manual: bool) -> None:
        super().__init__(Cga(), mono, flashing=False, as_manual=as_manual)
        self.faults: list[str] = []
        self._words: dict[Cell, str] = {}
        self._edges: set[Cell] = set()

    def put(self, x: int, y: int, text: str, attribute: int) -> None:
        super().put(x, y, text, attribute)
        # A text with lines in it is a frame, or a card, which may be laid on another.
        is_words = _LINES.isdisjoint(text) and any(letter.isalnum() for letter in text)
        for column, letter in enumerate(text, x):
            cell = column, y
            if is_words and letter != " ":
                self._check(cell, text)
            self._words.pop(cell, None)
            self._edges.discard(cell)
            if is_words and letter.isalnum():
                self._words[cell] = text
            elif letter in "│║╟╢╚╝└┘╔╗┌┐" or (letter in "═─" and text[0] in "╚└"):
                self._edges.add(cell)  # A title may stand in a top edge.

    def _check(self, cell: Cell, text: str) -> None:
        if not (0 <= cell[0] < COLUMNS and 0 <= cell[1] < ROWS):
            fault = f"{text!r} runs off the screen"
        elif cell in self._edges:
            fault = f"{text!r} crosses the edge of its box"
        elif cell in self._words:
            fault = f"{text!r} runs into {self._words[cell]!r}"
        else:
            return
        if fault not in self.faults:
            self.faults.append(fault)
