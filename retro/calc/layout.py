"""Where the piles lie on the table, and how they are drawn."""

from typing import TYPE_CHECKING, NamedTuple

from retro.calc import art, notation
from retro.calc.art import CARD_HEIGHT, CARD_WIDTH
from retro.calc.attempt import Attempt
from retro.calc.page import SCREEN, Page, length
from retro.cards import RANKS, Card, Cards
from retro.games.calculation import FOUNDATIONS, HAND, SEQUENCES, WASTEPILES, View
from retro.machines.bitmap import Rect
from retro.machines.cga import COLUMNS
from retro.play.daily import date_words

if TYPE_CHECKING:
    from retro.play.school.guide import Guide

RACK_HEIGHT = 3
SPREAD_LEFT, SPREAD_WIDTH = 8, 57  # the room for a wastepile's covered cards

_STEPS = ("ones", "twos", "threes", "fours")
_NAME = "[ CALC ]"
_TITLE = f"{_NAME} Calculation Solitaire"


class Arrangement(NamedTuple):
    baize: Rect
    racks_top: int
    hand: Rect
    message: Rect


_BAIZE = Rect(0, 1, COLUMNS, 6)
USUAL = Arrangement(_BAIZE, 8, Rect(31, 20, 18, CARD_HEIGHT), Rect(1, 20, 29, 4))
# A remark must hide no card. So the hand moves aside for it, and for more the foundations shrink.
WIDE = Arrangement(_BAIZE, 8, Rect(64, 20, 16, CARD_HEIGHT), Rect(0, 20, 63, 4))
TALL = Arrangement(_BAIZE._replace(h=4), 5, Rect(70, 17, 10, CARD_HEIGHT), Rect(0, 17, 69, 7))


class Board(NamedTuple):
    """All that the table shows of a position."""

    view: View
    current: str | None = None
    target: str | None = None
    arrangement: Arrangement = USUAL
    marks: notation.Marks | None = None  # With None, the steps are not shown either.
    lit: Cards = ()
    guide: "Guide | None" = None
    stepped: Card | None = None  # Its steps are shown, in place of the turned card's.


def paint(page: Page, board: Board, has_hand: bool = True) -> None:
    baize = board.arrangement.baize
    page.fill(SCREEN, "table")
    page.fill(baize, "baize")
    if baize == _BAIZE and not page.mono:
        page.write(0, baize.bottom, "▀" * COLUMNS, "baize.edge")
    for pile in FOUNDATIONS:
        _foundation(page, board, pile)
    for pile in WASTEPILES:
        _wastepile(page, board, pile)
    if has_hand:
        _hand(page, board)


def heading(page: Page, attempt: Attempt) -> None:
    page.fill(Rect(0, 0, COLUMNS, 1), "top")
    facts = [] if page.as_manual else [f"Deal *{attempt.match.deal}*"]
    facts += [f"Replays *{attempt.replays}*", f"Score *{attempt.score:<3}*"]
    if (day := attempt.session.notes.daily) and not page.as_manual:
        facts = [f"Daily {facts[0].lower()}", f"*{date_words(day)}*", facts[2]]
    if attempt.session.assisted:
        facts.insert(0, "Assisted")
    elif attempt.session.notes.challenge:
        facts.insert(0, "Challenge")
    line = " │ ".join(facts)
    left = COLUMNS - 1 - length(line)
    page.say(0, 0, _TITLE if length(_TITLE) < left else _NAME, "top")
    page.say(left, 0, line, "top")


def caption(page: Page, title: str, fact: str) -> None:
    """The heading of a table that is not a game."""
    page.fill(Rect(0, 0, COLUMNS, 1), "top")
    page.say(0, 0, f"{_NAME} {title}", "top")
    page.say(COLUMNS - 1 - length(fact), 0, fact, "top")


def _number(page: Page, x: int, y: int, pile: str, is_target: bool) -> None:
    if is_target:
        page.write(x - 1, y, f"► {pile} ◄", "number.target")
    else:
        page.write(x, y, f"({pile})" if page.mono else f" {pile} ", "number")


def _foundation(page: Page, board: Board, pile: str) -> None:
    view, baize, index = board.view, board.arrangement.baize, FOUNDATIONS.index(pile)
    area = Rect(2 + 19 * index, baize.y, 19, baize.h)
    top, is_whole = view.foundations[index][-1], baize == _BAIZE
    page.frame(area, "baize.frame")
    title = f"* by {_STEPS[index]} *" if view.needs(pile) else "[ complete ]"
    page.centre(area.y, title, "baize", area)
    shape = "table" if is_whole else "racked"
    drawn = art.card(page, area.x + 6, area.y + 1, top, shape, lit=top in board.lit)
    page.shadow(drawn, below=False)
    _number(page, area.x + 2, area.y + 2, pile, pile == board.target)
    if board.marks is not None and (card := board.stepped or view.card):
        y = area.y + 1 + is_whole
        notation.step_beside(page, area.x + 14, y, view, board.marks, card, pile)
    note = notation.homeless_note(board.guide, pile, area.w)
    _sequence(page, view, pile, area, has_room_below=is_whole and not note)
    page.write(area.x + (area.w - len(note)) // 2, area.bottom, note, "notice")
    page.spot(pile, area, below=8)


def _sequence(page: Page, view: View, pile: str, area: Rect, has_room_below: bool) -> None:
    index, y = FOUNDATIONS.index(pile), area.bottom - 1
    height, needed = len(view.foundations[index]), ".next" if has_room_below else ".reversed"
    page.write(area.x + 2, y, " " * (area.w - 4), "sequence")
    for place, rank in enumerate(SEQUENCES[index]):
        style = ".done" if place < height else needed if place == height else ""
        page.write(area.x + 3 + place, y, RANKS[rank - 1], "sequence" + style)
    if page.mono and view.needs(pile) and has_room_below:  # brightness alone is too faint a mark
        page.write(area.x + 3 + height, y + 1, "▲", "sequence.next")


def widths(covered: int) -> list[int]:
    """The cells that each covered card gets: 3 with its edge, 2 without, or 1 for its rank.

    The deepest cards are squeezed first. Even 47 of them fit, so no rank is ever hidden.
    """
    cells = [3] * covered
    for squeezed in range(3 * covered - SPREAD_WIDTH):
        cells[squeezed % covered] -= 1
    return cells


def spread(cards: Cards) -> list[tuple[Card, int, int]]:
    """Each card of a wastepile, with its column and its width."""
    cells, x = [], SPREAD_LEFT
    for card, width in zip(cards, [*widths(len(cards) - 1), CARD_WIDTH], strict=False):
        cells.append((card, x, width))
        x += width
    return cells


def _covered(page: Page, x: int, y: int, card: Card, width: int, lit: bool) -> None:
    edge = "lit" if lit else "card"
    page.write(x, y, "┌──"[:width], edge)
    if width == 3:
        page.write(x, y + 1, "│", edge)
    page.write(x + (width == 3), y + 1, art.name_of(card)[:width], art.ink_of(card, lit))


def _wastepile(page: Page, board: Board, pile: str) -> None:
    index, is_current = WASTEPILES.index(pile), pile == board.current
    cells = spread(board.view.wastepiles[index])
    y, right = board.arrangement.racks_top + RACK_HEIGHT * index, SPREAD_LEFT
    guide = board.guide.piles.get(pile) if board.guide else None
    _number(page, 3, y + 1, pile, pile == board.target)
    page.write(2, y + 2, ("═" if page.mono else "▀") * (COLUMNS - 4), "rack")
    for card, x, width in cells[:-1]:
        _covered(page, x, y, card, width, card in board.lit)
    if cells:
        card, x, _ = cells[-1]
        top = art.card(page, x, y, card, "racked", is_current, card in board.lit)
        page.shadow(top, below=False)
        right = top.right
        if is_current:
            page.write(right + 1, y + 1, "◄", "table.key")
    else:
        page.write(SPREAD_LEFT, y + 1, "empty", "table.faint")
    if guide:
        notation.pile_guide(page, right + 2, y, guide)
    elif cells:
        page.write(COLUMNS - 5, y + 1, f"{len(cells):2}", "table.head")
    if board.marks:
        notation.pile_marks(page, y, cells, board.marks, board.lit)
    page.spot(pile, Rect(0, y, COLUMNS, RACK_HEIGHT - 1), above=8, below=8)


def _stock(page: Page, area: Rect, count: int) -> None:
    if count:
        art.back(page, area)
    else:
        page.frame(area, "table.faint")
    style = "back" if count else "table"
    page.centre(area.y + 1, f"* {count:2} *", style, area)
    page.centre(area.y + 2, "*left*", style, area)


def _hand(page: Page, board: Board) -> None:
    view, area, is_current = board.view, board.arrangement.hand, board.current == HAND
    turned = Rect(area.right - CARD_WIDTH - 2, area.y, CARD_WIDTH, CARD_HEIGHT)
    if stock_width := turned.x - area.x - 1:
        _stock(page, area._replace(w=stock_width), view.unturned)
    else:
        page.centre(turned.bottom, f"*{view.unturned}* left", "table", turned)
    if card := view.card:
        art.card(page, turned.x, turned.y, card, current=is_current, lit=card in board.lit)
        page.shadow(turned, below=False)
        if board.marks and card in board.marks:
            notation.tab(page, turned.x + 1, turned.y, board.marks[card], card in board.lit)
    else:
        page.frame(turned, "table.faint")
    if is_current:
        page.write(turned.right + 1, turned.y + 1, "◄", "table.key")
    # The school adds keys to the bar, whose spots then reach up under the hand.
    page.spot(HAND, area if board.marks is None else area._replace(h=area.h - 1))
