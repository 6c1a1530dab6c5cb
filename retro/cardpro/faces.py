"""Puts the 52 faces together from the parts in the sheets 'cards' and 'courts'."""

from functools import cache

from retro.cardpro import palette
from retro.cardpro.art import picture
from retro.cards import ACE, JACK, KING, QUEEN, RANKS, Card, Suit
from retro.hardware.bitmap import Bitmap

_COURTS = {JACK: "jack", QUEEN: "queen", KING: "king"}
_Placed = tuple[Bitmap, int, int]  # a part, and the point where its middle goes


@cache
def face(card: Card, four_colour: bool = False) -> Bitmap:
    """A 32x44 face. Its left 10 pixels name the card, and so do its top 11 rows."""
    ink = _ink(card.suit, four_colour)
    sign = _inked(f"sign-{card.suit}", ink)
    parts: list[_Placed]
    if card.rank in _COURTS:
        figure = picture("courts", _COURTS[card.rank])
        parts = [(_recoloured(figure, picture("courts", f"dress-{card.suit}")), 15, 21)]
        parts.append((sign, 26, 6))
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
    ink = _ink(card.suit, four_colour)
    rank = _inked(f"rank-{RANKS[card.rank - 1]}", ink)
    pip = _inked(f"pip-{card.suit}", ink)
    return _composed(picture("cards", "mini"), [(rank, 6, 5), (pip, 8, 13)])


def _ink(suit: Suit, four_colour: bool) -> str:
    if four_colour and suit in (Suit.CLUBS, Suit.DIAMONDS):
        return "green" if suit == Suit.CLUBS else "blue"
    return "red" if suit.is_red else "black"


def _pip_places(rank: int) -> list[tuple[int, int]]:
    """The layout is a coarse map of the card: 3 columns and 7 rows of places for a pip."""
    layout = picture("cards", f"layout-{rank}")
    rows = (6, 11, 16, 21, 26, 31, 36) if rank >= 9 else (6, 13, 0, 21, 0, 29, 36)
    columns = (12, 18, 24) if rank > 3 else (0, 15, 0)
    return [(columns[at % 3], rows[at // 3]) for at, pip in enumerate(layout.pixels) if pip]


def _inked(name: str, ink: str) -> Bitmap:
    return _recoloured(picture("cards", name), picture("cards", f"ink-{ink}"))


def _recoloured(part: Bitmap, swaps: Bitmap) -> Bitmap:
    """The part with each colour in the first row of swaps changed to the one below it."""
    drawn, wanted = swaps.rows()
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
