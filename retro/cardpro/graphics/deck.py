"""Draws cards as the player has chosen them: the pack's colours and its back."""

from functools import lru_cache

from retro.cardpro.graphics import art, faces, palette as c
from retro.cardpro.graphics.font import SYSTEM, Font
from retro.cardpro.graphics.pen import Pen
from retro.cards import Card, Cards, Suit
from retro.machines.bitmap import Bitmap, Rect
from retro.play import settings
from retro.store import Store

CARD_WIDTH, CARD_HEIGHT = 32, 44
PAINTED = "painted"

_INKS = {"black": c.BLACK, "red": c.RED, "green": c.GREEN, "blue": c.BLUE}


def card_rect(x: int, y: int) -> Rect:
    return Rect(x, y, CARD_WIDTH, CARD_HEIGHT)


class Deck:
    def __init__(self, store: Store) -> None:
        self._store = store
        self.refresh()

    def refresh(self) -> None:
        """Call after the settings or the painted back change."""
        self.four_colour = settings.FOUR_COLOUR.get(self._store)
        chosen = settings.one_of(self._store, settings.BACK.name, (*art.BACKS, PAINTED))
        back = self.back_named(chosen or settings.BACK.default)
        self.back = back or art.picture("backs", art.BACKS[0])

    def back_named(self, name: str) -> Bitmap | None:
        if name in art.BACKS:
            return art.picture("backs", name)
        pixels = self._store.pictures.get(PAINTED) if name == PAINTED else None
        return art.as_card(pixels) if pixels else None

    def draw(self, pen: Pen, card: Card | None, x: int, y: int, width: int = CARD_WIDTH) -> None:
        """None is a back. A card that is being turned over is narrower."""
        bitmap = faces.face(card, self.four_colour) if card else self.back
        pen.picture(_with_shadow(bitmap, width), x + (CARD_WIDTH - width) // 2, y)

    def draw_small(self, pen: Pen, card: Card, x: int, y: int) -> None:
        pen.picture(faces.mini(card, self.four_colour), x, y)

    def write(self, pen: Pen, cards: Cards, x: int, y: int, font: Font = SYSTEM) -> int:
        """The cards' names, in their inks. Returns where they end."""
        for card in cards:
            pen.text(card.label, x, y, self.ink(card.suit), font, shadow=False)
            x += font.width(card.label) + 2
        return x

    def draw_pack(self, pen: Pen, cards: int, x: int, y: int) -> None:
        """A face-down pile that looks thicker the more it holds."""
        pen.inset(card_rect(x, y))
        for layer in reversed(range((cards + 15) // 16)):
            self.draw(pen, None, x + layer, y + layer)

    def ink(self, suit: Suit) -> int:
        return _INKS[faces.ink_name(suit, self.four_colour)]


@lru_cache(maxsize=256)
def _with_shadow(bitmap: Bitmap, width: int) -> Bitmap:
    """The card squeezed to a width, with a shadow to its right and below."""
    rows = bitmap.rows()
    if width < CARD_WIDTH:
        kept = [column * (CARD_WIDTH - 1) // (width - 1) for column in range(width)]
        rows = [bytes(map(row.__getitem__, kept)) for row in rows]
    clear, shade = bytes([c.BACKDROP]), bytes([c.INK])
    rows = [row + (shade if 2 <= y < CARD_HEIGHT - 1 else clear) for y, row in enumerate(rows)]
    rows.append(clear * 2 + shade * (width - 2) + clear)
    return Bitmap(width + 1, CARD_HEIGHT + 1, b"".join(rows))
