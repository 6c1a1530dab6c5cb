"""Where the piles lie on the table, and how they are drawn."""

from retro.calc import art
from retro.calc.art import CARD_HEIGHT, CARD_WIDTH
from retro.calc.attempt import Attempt
from retro.calc.page import SCREEN, Page, length
from retro.cards import RANKS, Cards
from retro.games.calculation import FOUNDATIONS, HAND, SEQUENCES, WASTEPILES, View
from retro.machines.bitmap import Rect
from retro.machines.cga import COLUMNS
from retro.play.daily import date_words

BAIZE = Rect(0, 1, COLUMNS, 6)
RACKS_TOP, RACK_HEIGHT = 8, 3
SPREAD_LEFT, SPREAD_WIDTH = 8, 57  # the room for a wastepile's covered cards
HAND_AREA = Rect(31, 20, 18, CARD_HEIGHT)
MESSAGE = Rect(1, 20, 29, 4)
MESSAGE_WIDTH = MESSAGE.w - 4

_STEPS = ("ones", "twos", "threes", "fours")
_NAME = "[ CALC ]"
_TITLE = f"{_NAME} Calculation Solitaire"


def paint(page: Page, attempt: Attempt, current: str | None, target: str | None) -> None:
    view = attempt.view
    page.fill(SCREEN, "table")
    page.fill(BAIZE, "baize")
    if not page.mono:
        page.write(0, BAIZE.bottom, "▀" * COLUMNS, "baize.edge")
    _heading(page, attempt)
    for pile in FOUNDATIONS:
        _foundation(page, view, pile, is_target=pile == target)
    for pile in WASTEPILES:
        _wastepile(page, view, pile, is_current=pile == current, is_target=pile == target)
    if not attempt.is_over:
        _hand(page, view, is_current=current == HAND)


def _heading(page: Page, attempt: Attempt) -> None:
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


def _number(page: Page, x: int, y: int, pile: str, is_target: bool) -> None:
    if is_target:
        page.write(x - 1, y, f"► {pile} ◄", "number.target")
    else:
        page.write(x, y, f"({pile})" if page.mono else f" {pile} ", "number")


def _foundation(page: Page, view: View, pile: str, is_target: bool) -> None:
    index = FOUNDATIONS.index(pile)
    area = Rect(2 + 19 * index, BAIZE.y, 19, BAIZE.h)
    cards = view.foundations[index]
    page.frame(area, "baize.frame")
    title = f"* by {_STEPS[index]} *" if view.needs(pile) else "[ complete ]"
    page.centre(area.y, title, "baize", area)
    page.shadow(art.card(page, area.x + 6, area.y + 1, cards[-1]), below=False)
    _number(page, area.x + 2, area.y + 2, pile, is_target)
    y = area.bottom - 1
    page.write(area.x + 2, y, " " * (area.w - 4), "sequence")
    for place, rank in enumerate(SEQUENCES[index]):
        style = ".done" if place < len(cards) else ".next" if place == len(cards) else ""
        page.write(area.x + 3 + place, y, RANKS[rank - 1], "sequence" + style)
    if page.mono and view.needs(pile):  # brightness alone is too faint a mark
        page.write(area.x + 3 + len(cards), y + 1, "▲", "sequence.next")
    page.spot(pile, area, below=8)


def widths(covered: int) -> list[int]:
    """The cells that each covered card gets: 3 with its edge, 2 without, or 1 for its rank.

    The deepest cards are squeezed first. Even 47 of them fit, so no rank is ever hidden.
    """
    cells = [3] * covered
    for squeezed in range(3 * covered - SPREAD_WIDTH):
        cells[squeezed % covered] -= 1
    return cells


def _spread(page: Page, y: int, covered: Cards) -> int:
    x = SPREAD_LEFT
    for card, width in zip(covered, widths(len(covered)), strict=True):
        page.write(x, y, "┌──"[:width], "card")
        if width == 3:
            page.write(x, y + 1, "│", "card")
        page.write(x + (width == 3), y + 1, art.name_of(card)[:width], art.ink_of(card))
        x += width
    return x


def _wastepile(page: Page, view: View, pile: str, is_current: bool, is_target: bool) -> None:
    index = WASTEPILES.index(pile)
    cards, y = view.wastepiles[index], RACKS_TOP + RACK_HEIGHT * index
    _number(page, 3, y + 1, pile, is_target)
    page.write(2, y + 2, ("═" if page.mono else "▀") * (COLUMNS - 4), "rack")
    if cards:
        top = art.card(page, _spread(page, y, cards[:-1]), y, cards[-1], "racked", is_current)
        page.shadow(top, below=False)
        if is_current:
            page.write(top.right + 1, y + 1, "◄", "table.key")
        page.write(COLUMNS - 5, y + 1, f"{len(cards):2}", "table.head")
    else:
        page.write(SPREAD_LEFT, y + 1, "empty", "table.faint")
    page.spot(pile, Rect(0, y, COLUMNS, RACK_HEIGHT - 1), above=8, below=8)


def _hand(page: Page, view: View, is_current: bool) -> None:
    x, y = HAND_AREA.x, HAND_AREA.y
    stock = Rect(x, y, CARD_WIDTH + 1, CARD_HEIGHT)
    turned = Rect(stock.right + 1, y, CARD_WIDTH, CARD_HEIGHT)
    if view.unturned:
        art.back(page, stock)
    else:
        page.frame(stock, "table.faint")
    style = "back" if view.unturned else "table"
    page.centre(y + 1, f"* {view.unturned:2} *", style, stock)
    page.centre(y + 2, "*left*", style, stock)
    if view.card:
        page.shadow(art.card(page, turned.x, y, view.card, current=is_current), below=False)
    else:
        page.frame(turned, "table.faint")
    if is_current:
        page.write(turned.right + 1, y + 1, "◄", "table.key")
    page.spot(HAND, HAND_AREA)


def message(page: Page, title: str, lines: list[str]) -> None:
    page.frame(MESSAGE, "message.frame")
    page.say(MESSAGE.x + 1, MESSAGE.y, f" {title} ", "message")
    for down, line in enumerate(lines, 1):
        page.say(MESSAGE.x + 2, MESSAGE.y + down, line, "message")
