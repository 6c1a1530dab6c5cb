"""Puts the 52 faces together from the parts in the sheets 'cards' and 'courts'."""

from functools import cache
from typing import NamedTuple

from retro.cardpro.graphics import palette
from retro.cardpro.graphics.art import picture
from retro.cards import ACE, JACK, RANKS, Card, Suit
from retro.machines.bitmap import Bitmap

_MIDDLE_X, _MIDDLE_Y = 16, 21
_Placed = tuple[Bitmap, int, int]  # a part, and the point where its middle goes


class _Pips(NamedTuple):
    size: str
    across: int  # from one column of the layout to the next
    down: int  # from one row to the next


_PIPS = {
    **dict.fromkeys((2, 3), _Pips("large", 0, 13)),
    **dict.fromkeys((4, 5, 6), _Pips("medium", 5, 15)),
    **dict.fromkeys((7, 8), _Pips("medium", 5, 8)),
    **dict.fromkeys((9, 10), _Pips("small", 5, 5)),
}


@cache
def face(card: Card, four_colour: bool = False) -> Bitmap:
    """A 32x44 face. To show its index, a fan must leave 9 columns or 15 rows in view."""
    ink = ink_name(card.suit, four_colour)
    parts: list[_Placed]
    if card.rank >= JACK:
        parts = [(picture("courts", str(card)), 16, 22), (_inked(f"small-{card.suit}", ink), 26, 5)]
    elif card.rank == ACE:
        parts = [(_inked(f"ace-{card.suit}", ink), _MIDDLE_X, _MIDDLE_Y)]
    else:
        pip = _inked(f"{_PIPS[card.rank].size}-{card.suit}", ink)
        parts = [(pip, x, y) for x, y in _pip_places(card.rank)]
    rank = _inked(f"rank-{RANKS[card.rank - 1]}", ink)
    parts += [(rank, 2 + rank.width // 2, 5), (_inked(f"sign-{card.suit}", ink), 4, 11)]
    return _composed(picture("cards", "blank"), parts)


@cache
def mini(card: Card, four_colour: bool = False) -> Bitmap:
    """A 15x19 card: the rank over the suit."""
    ink = ink_name(card.suit, four_colour)
    rank = _inked(f"rank-{RANKS[card.rank - 1]}", ink)
    pip = _inked(f"medium-{card.suit}", ink)
    return _composed(picture("cards", "mini"), [(rank, 5, 5), (pip, 8, 12)])


def ink_name(suit: Suit, four_colour: bool) -> str:
    if four_colour and suit in (Suit.CLUBS, Suit.DIAMONDS):
        return "green" if suit == Suit.CLUBS else "blue"
    return "red" if suit.is_red else "black"


def _pip_places(rank: int) -> list[tuple[int, int]]:
    layout, (_, across, down) = picture("cards", f"layout-{rank}"), _PIPS[rank]
    return [
        (_MIDDLE_X + across * column, _MIDDLE_Y + down * row)
        for row, pips in enumerate(layout.rows(), -(layout.height // 2))
        for column, pip in enumerate(pips, -1)
        if pip
    ]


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
