"""The review's page for one round: everybody's cards, and each move with its verdict."""

from typing import NamedTuple

from retro.bots.cribbage import verdicts
from retro.bots.cribbage.decisions import Decision
from retro.bots.cribbage.review import Review
from retro.bots.cribbage.rounds import Hand, Round
from retro.bots.cribbage.verdicts import percent
from retro.cardpro.games.cribbage.scoresheet import write
from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, caption, palette as c, paper
from retro.cardpro.graphics.deck import Deck
from retro.cards import Cards
from retro.match import PLAYER

_SHEET = Rect(6, 98, 308, 125)
_PITCH = 11


class Row(NamedTuple):
    seat: int
    cards: Cards
    makes: int | None  # This is the count after a card. A discard has none.
    decision: Decision | None  # The opponent's is given only if it was a mistake.
    rect: Rect


def rows(review: Review, one: Round) -> list[Row]:
    """The player's discard, the opponent's if it was a mistake, and then the play."""
    judged = review.decisions_in(one) + review.their_mistakes_in(one)
    by_cards = {each.made.cards: each for each in judged}
    moves: list[tuple[int, Cards, int | None]] = [(PLAYER, one.thrown, None)]
    theirs = (each for each in review.their_mistakes_in(one) if each.is_discard)
    moves += [(each.view.seat, each.made.cards, None) for each in theirs]
    moves += [(seat, (card,), count) for seat, card, count in one.played]
    return [
        Row(*move, by_cards.get(move[1]), Rect(8, _SHEET.y + 12 + _PITCH * n, 304, _PITCH))
        for n, move in enumerate(moves)
    ]


def draw(pen: Pen, deck: Deck, review: Review, one: Round, pointed: Rect | None) -> None:
    for place, hand in enumerate(one.hands):
        _draw_hand(pen, deck, hand, 6 + 90 * place)
    deck.draw(pen, one.starter, 281, 31)
    caption(pen, "Starter", 297, 78)
    paper(pen, _SHEET)
    for heading, x in (("You", 12), ("They", 52), ("Count", 90), ("Verdict", 124), ("Best", 272)):
        write(pen, heading, x, _SHEET.y + 4, c.INDIGO)
    for row in rows(review, one):
        if row.rect == pointed:
            pen.fill(row.rect, c.CREAM)
        _draw_row(pen, deck, row)
    scores = "Score {}-{}, then {}-{}.".format(*one.before, *one.scores)
    pen.text(scores, 8, 227, c.WHITE, SMALL)
    chances = f"Your chance {percent(review.before(one))}, then {percent(review.after(one))}."
    pen.text(chances, 312, 227, c.GOLD, SMALL, RIGHT)
    for miscount in review.miscounts_in(one):
        x = 46 + 180 * miscount.is_crib
        caption(pen, f"You said {miscount.claimed}", x, 87, c.PINK)


def _draw_hand(pen: Pen, deck: Deck, hand: Hand, x: int) -> None:
    for place, card in enumerate([*hand.cards, None, None, None, None][:4]):
        deck.draw(pen, card, x + 16 * place, 31)
    caption(pen, hand.name if hand.points is None else f"{hand.name}: {hand.points}", x + 40, 78)
    if hand.points is not None and not hand.is_counted:
        caption(pen, "not counted", x + 40, 87, c.GREY)


def _draw_row(pen: Pen, deck: Deck, row: Row) -> None:
    y, decision = row.rect.y + 2, row.decision
    deck.write(pen, row.cards, 12 if row.seat == PLAYER else 52, y, SMALL)
    write(pen, "crib" if row.makes is None else str(row.makes), 112, y, align=RIGHT)
    if decision is None:
        return
    if row.seat != PLAYER:
        write(pen, verdicts.grade(decision).replace("cost", "cost them"), 124, y, c.SLATE)
    else:
        write(pen, verdicts.grade(decision), 124, y, c.MAROON if decision.is_mistake else c.BAIZE)
    if decision.made != decision.best:
        deck.write(pen, decision.best.cards, 272, y, SMALL)
