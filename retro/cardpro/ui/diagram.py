"""The help's pictures of cards, each made from a line such as `4D* 5D 6D / Next . Laid`.

A slash begins a new row. A card's name shows that card, a star rings it, `?` is a back and `.`
is a gap. Any other word is a label, with `_` for a space. Several rows of cards are drawn small.
"""

from itertools import accumulate, zip_longest

from retro.cardpro.graphics import SMALL, Pen, Rect, faces, palette as c, ring
from retro.cardpro.graphics.deck import CARD_HEIGHT, CARD_WIDTH, Deck
from retro.cards import BY_NAME

_BACK, _GAP, _RINGED = "?", ".", "*"
_BORDER, _BETWEEN = 4, 3


def _is_card(word: str) -> bool:
    return word == _BACK or word.removesuffix(_RINGED) in BY_NAME


def _label(word: str) -> str:
    return "" if word == _GAP else word.replace("_", " ")


class Diagram:
    def __init__(self, text: str) -> None:
        self._rows = [row.split() for row in text.split(" / ")]
        with_cards = [row for row in self._rows if any(map(_is_card, row))]
        self._is_small = len(with_cards) > 1
        small = faces.mini(BY_NAME["AS"])
        wide, high = (small.width, small.height) if self._is_small else (CARD_WIDTH, CARD_HEIGHT)
        # A row of labels alone widens no column, so that a label may span its neighbours.
        self._widths = [
            max(wide if _is_card(word) else SMALL.width(_label(word)) + 6 for word in column)
            for column in zip_longest(*with_cards, fillvalue=_GAP)
        ]
        self._heights = [high if row in with_cards else SMALL.height + 1 for row in self._rows]
        self.width, self.height = (
            sum(sizes) + _BETWEEN * (len(sizes) - 1) + 2 * _BORDER
            for sizes in (self._widths, self._heights)
        )

    def _cells(self, x: int, y: int) -> list[tuple[str, Rect]]:
        lefts = list(accumulate((w + _BETWEEN for w in self._widths), initial=x + _BORDER))
        tops = accumulate((h + _BETWEEN for h in self._heights), initial=y + _BORDER)
        return [
            (word, Rect(left, top, width, height))
            for row, top, height in zip(self._rows, tops, self._heights, strict=False)
            for word, left, width in zip(row, lefts, self._widths, strict=False)
        ]

    def draw(self, pen: Pen, deck: Deck, x: int, y: int) -> None:
        pen.inset(Rect(x, y, self.width, self.height))
        for word, cell in self._cells(x, y):
            if not _is_card(word):
                top = cell.y + (cell.h - SMALL.height + 1) // 2
                pen.centred(_label(word), cell.centre[0], top, c.CREAM, SMALL)
                continue
            if word.endswith(_RINGED):
                ring(pen, cell, c.GOLD)
            card = BY_NAME.get(word.removesuffix(_RINGED))
            if card and self._is_small:
                deck.draw_small(pen, card, cell.x, cell.y)
            else:
                deck.draw(pen, card, cell.x, cell.y)
