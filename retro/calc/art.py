"""Cards in box-drawing characters, and lettering in half blocks."""

from retro.calc.page import DOUBLE, SINGLE, Page
from retro.cards import RANKS, Card
from retro.machines import cga
from retro.machines.bitmap import Rect
from retro.support import assets

CARD_WIDTH, CARD_HEIGHT = 7, 4
_CLEAR, _RED = ".", 4


def name_of(card: Card) -> str:
    """Ten is T, so that every card takes two cells."""
    return RANKS[card.rank - 1] + card.suit.sign


def ink_of(card: Card, lit: bool = False) -> str:
    return ("lit" if lit else "card") + (".red" if card.suit.is_red else "")


def _drawing(sheet: str, name: str) -> list[str]:
    return assets.content(assets.sections(f"calc/{sheet}.txt")[name])


def card(
    page: Page,
    x: int,
    y: int,
    shown: Card,
    shape: str = "table",
    current: bool = False,
    lit: bool = False,
) -> Rect:
    """The current card's face blinks, and its double border stays to be found in the dark."""
    rows = _drawing("cards", shape)
    border = str.maketrans(SINGLE, DOUBLE if current else SINGLE)
    face = str.maketrans("RS", name_of(shown))
    edge, ink = "lit" if lit else "card.current" if current else "card", ink_of(shown, lit)
    for down, row in enumerate(rows):
        page.write(x, y + down, row.translate(border), edge)
        if row[0] == "│":
            page.write(x + 1, y + down, row[1:-1].translate(face), ink, blink=current)
    if current:
        page.current = x + 3, y + 1  # a blank cell, since a block cursor hides what is under it
    return Rect(x, y, len(rows[0]), len(rows))


def back(page: Page, area: Rect) -> None:
    page.frame(area, "back")
    page.fill(area.grown(-1), "back.pattern", "▒")


def lettering(page: Page, y: int, words: list[str], within: Rect, shadow: bool = True) -> None:
    """Drawings from lettering.txt, side by side and centred. A cell holds two square dots."""
    pieces = [_drawing("lettering", word) for word in words]
    rows = [_CLEAR.join(parts) + _CLEAR for parts in zip(*pieces, strict=True)]
    width = len(rows[0])
    rows += [_CLEAR * width] * (2 - len(rows) % 2)
    left = within.x + (within.w - width + 1) // 2
    ground = page.background(left, y)

    def colour(x: int, line: int) -> int:
        if rows[line][x] != _CLEAR:
            return cga.BRIGHT if page.mono else int(rows[line][x], 16)
        return 0 if shadow and x and line and rows[line - 1][x - 1] != _CLEAR else ground

    for line in range(0, len(rows), 2):
        for x in range(width):
            upper, lower = colour(x, line), colour(x, line + 1)
            if upper == lower == ground:
                continue
            if rows[line][x].islower() and not page.mono:
                block, behind = "▒", _RED
            elif upper == lower:
                block, behind = "█", ground
            else:  # only the foreground can be bright, so it takes the brighter half
                block, behind = "▀" if upper > lower else "▄", min(upper, lower) & 7
            page.put(left + x, y + line // 2, block, behind << 4 | max(upper, lower))
