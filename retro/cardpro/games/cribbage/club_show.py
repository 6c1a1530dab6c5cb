"""The show as in a club: the three hands stay on the table, each with its count in words."""

from functools import lru_cache

from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, card_rect, palette as c, paper
from retro.cardpro.graphics.deck import Deck
from retro.cardpro.table.stage import Place, Point
from retro.cards import Card, Cards
from retro.games.cribbage import Shown
from retro.games.cribbage_scoring import Item, total
from retro.games.cribbage_words import likely_missed, spoken
from retro.support.words import sentence

_TOP, _PITCH, _FAN = 58, 52, 16
_WORDS_WIDTH = 158


def _y(row: int) -> int:
    return _TOP + _PITCH * row


def missed(shown: Shown) -> tuple[Item, ...]:
    return () if shown.claimed is None else likely_missed(shown.items, shown.claimed)


def places(hands: list[Cards], origin: Point) -> list[Place]:
    return [
        Place(card, card, 67 + _FAN * place, _y(row) + 1, origin)
        for row, cards in enumerate(hands)
        for place, card in enumerate(sorted(cards))
    ]


def light(pen: Pen, laid: list[Place], lit: set[Card]) -> None:
    """Round as much of each card as shows."""
    starts = {(place.x, place.y) for place in laid}
    for _, card, x, y, _ in laid:
        if card in lit:
            box = card_rect(x, y)
            box = box._replace(w=_FAN + 1) if (x + _FAN, y) in starts else box
            pen.outline(box, c.GOLD)
            pen.outline(box.grown(1), c.ORANGE)


def frame_row(pen: Pen, row: int) -> None:
    pen.bevel(Rect(64, _y(row) - 2, 3 * _FAN + 39, 51), c.GOLD, c.CREAM, c.BRONZE)


@lru_cache(maxsize=8)
def count_lines(items: tuple[Item, ...]) -> list[str]:
    """Three at most: where there are a great many fifteens, only the last is said."""
    words, fifteens = spoken(items), sum(item.name == "fifteen" for item in items)
    lines = SMALL.wrapped(sentence(words), _WORDS_WIDTH)
    short = sentence(words.split(", ", max(0, fifteens - 1))[-1])
    return lines if len(lines) <= 3 else SMALL.wrapped(short, _WORDS_WIDTH)


def draw_count(pen: Pen, deck: Deck, row: int, shown: Shown, whose: str) -> None:
    box, true = Rect(152, _y(row) - 3, 166, _PITCH), total(shown.items)
    pen.fill(box, c.BLACK)
    paper(pen, box)
    left, ink = box.x + 4, (c.RED, c.BLUE)[shown.seat]
    pen.text(f"{whose} {'crib' if shown.is_crib else 'hand'}", left, box.y + 4, ink, shadow=False)
    pen.text(str(true), box.right - 4, box.y + 4, c.INK, align=RIGHT, shadow=False)
    for number, line in enumerate(count_lines(shown.items)):
        pen.text(line, left, box.y + 15 + 8 * number, c.INK, SMALL, shadow=False)
    if shown.claimed == true:
        pen.art("marks", "tick", box.right - 32, box.y + 8)
    elif shown.claimed is not None:
        _draw_mistake(pen, deck, shown, left, box.bottom - 11)


def _draw_mistake(pen: Pen, deck: Deck, shown: Shown, x: int, y: int) -> None:
    items, words = missed(shown), f"You said {shown.claimed}"
    if len(items) == 1:
        words += f". Missed {items[0].name}?"
    else:
        gap = abs(total(shown.items) - (shown.claimed or 0))
        words += f": {gap} more are lit." if items else f": {gap} too many."
    pen.text(words, x, y, c.MAROON, SMALL, shadow=False)
    names = " ".join(card.label for item in items for card in item.cards)
    if len(items) == 1 and SMALL.width(f"{words} {names}") <= _WORDS_WIDTH:
        deck.write(pen, items[0].cards, x + SMALL.width(words) + 3, y, SMALL)
