"""Writes out what scored, with the cards that made it."""

from itertools import groupby

from retro.cardpro.games.cribbage.board import PEG_COLOURS
from retro.cardpro.graphics import SMALL, SYSTEM, Rect, palette as c, paper
from retro.cardpro.graphics.deck import Deck
from retro.cardpro.graphics.pen import CENTRE, LEFT, RIGHT, Pen
from retro.games.cribbage import Shown
from retro.games.cribbage_scoring import Item, total

_ROWS = 8
PEGGED_ROWS = 5


def write(pen: Pen, text: str, x: int, y: int, ink: int = c.INK, align: int = LEFT) -> None:
    """Small writing on paper."""
    pen.text(text, x, y, ink, SMALL, align, shadow=False)


def addition(items: tuple[Item, ...]) -> str:
    """Fifteens, runs, pairs and the rest, added up: '4 + 6 + 2 = 12'."""
    parts = [str(total(list(alike))) for _, alike in groupby(items, key=lambda item: item.name)]
    return f"{' + '.join(parts)} = {total(items)}" if len(parts) > 1 else f"Total {total(items)}"


def draw_hand(pen: Pen, deck: Deck, shown: Shown, whose: str) -> None:
    """The show in the manual's way: one hand at a time, item by item."""
    pen.centred(whose, 284, 60, PEG_COLOURS[shown.seat][1])
    pen.centred("crib" if shown.is_crib else "hand", 284, 71, c.WHITE)
    pen.text("← starter", 250, 92, c.IVORY, SMALL)
    box, items = Rect(64, 103, 252, 101), shown.items
    paper(pen, box)
    if not items:
        pen.text("Nothing scores.", box.centre[0], box.y + 38, c.SLATE, align=CENTRE, shadow=False)
    crowded = len(items) > _ROWS
    width, font, indent = (box.w // 2, SMALL, 39) if crowded else (box.w, SYSTEM, 78)
    for number, item in enumerate(items):
        x, y = box.x + width * (number // _ROWS), box.y + 5 + 10 * (number % _ROWS)
        pen.text(item.name.capitalize(), x + 5, y, c.INK, font, shadow=False)
        room = width - indent - 22 - sum(SYSTEM.width(card.label) + 2 for card in item.cards)
        deck.write(pen, item.cards, x + 6 + indent, y, SYSTEM if room >= 0 else SMALL)
        pen.text(str(item.points), x + width - 6, y, c.INDIGO, align=RIGHT, shadow=False)
    pen.fill(Rect(box.x + 5, box.bottom - 16, box.w - 10, 1), c.GREY)
    pen.text(addition(items), box.right - 6, box.bottom - 12, c.INDIGO, align=RIGHT, shadow=False)


def draw_pegging(
    pen: Pen, deck: Deck, pegged: list[tuple[int, Item]], names: tuple[str, ...]
) -> None:
    """The latest points of the play, each with its seat's colour."""
    box = Rect(119, 55, 160, 46)
    paper(pen, box)
    for row, (seat, item) in enumerate(pegged[-PEGGED_ROWS:]):
        y, ink = box.y + 3 + 8 * row, (c.RED, c.BLUE)[seat]
        name = item.name.replace("three of", "3 of").replace("four of", "4 of")
        pen.text(names[seat], box.x + 4, y, ink, SMALL, shadow=False)
        pen.text(name, box.x + 32, y, c.INK, SMALL, shadow=False)
        if len(item.cards) > 5:
            ranks = " ".join(card.label[:-1] for card in item.cards)
            pen.text(ranks, box.x + 79, y, c.INK, SMALL, shadow=False)
        else:
            deck.write(pen, item.cards, box.x + 79, y, SMALL)
        pen.text(str(item.points), box.right - 4, y, ink, SMALL, RIGHT, shadow=False)
