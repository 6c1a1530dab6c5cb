"""The show as in a club: the three hands stay on the table, each with its count in words."""

from functools import lru_cache

from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, card_rect, palette as c, paper
from retro.cardpro.table.stage import Place, Point
from retro.cards import Card, Cards
from retro.games.cribbage import Shown
from retro.games.cribbage_scoring import Item, total
from retro.games.cribbage_words import correction, likely_missed, spoken
from retro.support.words import sentence

_TOP, _PITCH, _FAN = 58, 52, 16
_WORDS_WIDTH, _LINES = 158, 4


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


def cards_box(row: int) -> Rect:
    return Rect(64, _y(row) - 2, 3 * _FAN + 39, 51)


def paper_box(row: int) -> Rect:
    return Rect(152, _y(row) - 3, 166, _PITCH)


@lru_cache(maxsize=8)
def count_lines(
    items: tuple[Item, ...], claimed: int | None, taker: str
) -> tuple[list[str], list[str]]:
    """The count and any correction. To fit, the early fifteens go first, and then the detail."""
    words, fifteens = spoken(items), sum(item.name == "fifteen" for item in items)
    short = words.split(", ", max(0, fifteens - 1))[-1]
    for said, brief in ((words, False), (short, False), (short, True)):
        count, mistake = SMALL.wrapped(sentence(said), _WORDS_WIDTH), []
        if claimed is not None and claimed != total(items):
            mistake = SMALL.wrapped(correction(items, claimed, taker, brief), _WORDS_WIDTH)
        if len(count) + len(mistake) <= _LINES:
            break
    return count, mistake


def draw_count(pen: Pen, row: int, shown: Shown, whose: str, taker: str) -> None:
    box, true = paper_box(row), total(shown.items)
    pen.fill(box, c.BLACK)
    paper(pen, box)
    left, ink = box.x + 4, (c.RED, c.BLUE)[shown.seat]
    pen.text(f"{whose} {'crib' if shown.is_crib else 'hand'}", left, box.y + 4, ink, shadow=False)
    pen.text(str(true), box.right - 4, box.y + 4, c.INK, align=RIGHT, shadow=False)
    count, mistake = count_lines(shown.items, shown.claimed, taker)
    for number, line in enumerate(count):
        pen.text(line, left, box.y + 15 + 8 * number, c.INK, SMALL, shadow=False)
    for number, line in enumerate(mistake, _LINES - len(mistake)):
        pen.text(line, left, box.y + 16 + 8 * number, c.MAROON, SMALL, shadow=False)
    if mistake:
        said = f"You said {shown.claimed}"
        pen.text(said, box.right - 28, box.y + 5, c.MAROON, SMALL, RIGHT, shadow=False)
    elif shown.claimed is not None:
        pen.art("marks", "tick", box.right - 32, box.y + 8)
