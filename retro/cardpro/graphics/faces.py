"""Puts the 52 faces together from the parts in the sheets 'cards' and 'courts'."""

from functools import cache
from itertools import product

from retro.cardpro.graphics import palette
from retro.cardpro.graphics.art import picture
from retro.cards import ACE, JACK, RANKS, Card, Suit
from retro.machines.bitmap import Bitmap

# The pips keep clear of the left 10 pixels, so a fanned card shows only its index.
_PIP_COLUMNS = (13, 16, 19, 25)
_PIP_ROWS = (6, 11, 13, 16, 21, 26, 29, 31, 36)
_Placed = tuple[Bitmap, int, int]  # a part, and the point where its middle goes


@cache
def face(card: Card, four_colour: bool = False) -> Bitmap:
    """A 32x44 face. Its left 10 pixels name the card, and so do its top 11 rows."""
    ink = ink_name(card.suit, four_colour)
    sign = _inked(f"sign-{card.suit}", ink)
    parts: list[_Placed]
    if card.rank >= JACK:
        parts = [(picture("courts", str(card)), 16, 22), (sign, 26, 6)]
    elif card.rank == ACE:
        parts = [(_inked(f"ace-{card.suit}", ink), 15, 26), (sign, 26, 6)]
    else:
        pip = _inked(f"pip-{card.suit}", ink)
        parts = [(pip, x, y) for x, y in _pip_places(card.rank)]
    rank = _inked(f"rank-{RANKS[card.rank - 1]}", ink)
    parts += [(rank, 2 + rank.width // 2, 6), (sign, 4, 14)]
    return _composed(picture("cards", "blank"), parts)


@cache
def mini(card: Card, four_colour: bool = False) -> Bitmap:
    """A 15x19 card: the rank over the suit."""
    ink = ink_name(card.suit, four_colour)
    rank = _inked(f"rank-{RANKS[card.rank - 1]}", ink)
    pip = _inked(f"pip-{card.suit}", ink)
    return _composed(picture("cards", "mini"), [(rank, 6, 5), (pip, 8, 13)])


def ink_name(suit: Suit, four_colour: bool) -> str:
    if four_colour and suit in (Suit.CLUBS, Suit.DIAMONDS):
        return "green" if suit == Suit.CLUBS else "blue"
    return "red" if suit.is_red else "black"


def _pip_places(rank: int) -> list[tuple[int, int]]:
    places = product(_PIP_ROWS, _PIP_COLUMNS)
    layout = picture("cards", f"layout-{rank}")
    return [(x, y) for (y, x), pip in zip(places, layout.pixels, strict=True) if pip]


def _inked(name: str, ink: str) -> Bitmap:
    part = picture("cards", name)
    drawn, wanted = picture("cards", f"ink-{ink}").rows()
    return part._replace(pixels=part.pixels.translate(bytes.maketrans(drawn, wanted)))


def _composed(paper: Bitmap, parts: list[_Placed]) -> Bitmap:
    pixels = bytearray(paper.pixels)
    for part, x, y in parts:
        left, top = x - part.width // 2, y - part.height // 2
        for line, row in enumerate(part.rows(), top):
            for at, pixel in enumerate(row, line * paper.width + left):
                if pixel != palette.BACKDROP:
                    pixels[at] = pixel
    return paper._replace(pixels=bytes(pixels))
