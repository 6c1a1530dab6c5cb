"""Pencil marks: the foundation that each card is meant for. They are saved, and are not help."""

from collections.abc import Mapping
from typing import NamedTuple

from retro.cards import BY_NAME, Card
from retro.games.calculation import FOUNDATIONS, RULES, SEQUENCES, View
from retro.play.session import Session


class Mark(NamedTuple):
    foundation: str
    step: int


def step_of(card: Card, foundation: str) -> int:
    return SEQUENCES[FOUNDATIONS.index(foundation)].index(card.rank) + 1


def _stored(session: Session) -> dict[Card, str]:
    """A word that makes no sense is left out, since a record may have been typed."""
    pairs = (word.upper().partition("=") for word in session.notes.marks.split())
    return {BY_NAME[n]: mark for n, _, mark in pairs if n in BY_NAME and mark in set(FOUNDATIONS)}


def markable(view: View) -> list[Card]:
    """The waste cards from the bottom up, and then the turned card."""
    waste = [card for pile in view.wastepiles for card in pile]
    return [*waste, view.card] if view.card else waste


def open_foundations(view: View, card: Card) -> list[str]:
    """Those that have yet to get a card of this rank."""
    heights = zip(FOUNDATIONS, map(len, view.foundations), strict=True)
    return [name for name, height in heights if step_of(card, name) > height]


def marks_of(session: Session) -> dict[Card, str]:
    """Of the cards on show. A mark whose place has been filled is hidden until an undo."""
    view, stored = session.match.of(RULES).view(), _stored(session)
    return {c: stored[c] for c in markable(view) if stored.get(c) in open_foundations(view, c)}


def shown(marks: Mapping[Card, str]) -> dict[Card, Mark]:
    return {card: Mark(name, step_of(card, name)) for card, name in marks.items()}


def set_marks(session: Session, marks: Mapping[Card, str | None]) -> None:
    """None rubs a mark out. A place has one card, so a new mark rubs out any other's for it."""
    taken = {(card.rank, name) for card, name in marks.items()}
    on_show = markable(session.match.of(RULES).view())
    kept = {
        card: name
        for card, name in _stored(session).items()
        if card not in on_show or (card.rank, name) not in taken
    }
    session.pencil(" ".join(f"{c}={name}" for c, name in {**kept, **marks}.items() if name))


def next_mark(session: Session, card: Card) -> str | None:
    """For one control that goes round the free foundations, and then to no mark."""
    marks = marks_of(session)
    taken = {name for other, name in marks.items() if other.rank == card.rank}
    open_ones = open_foundations(session.match.of(RULES).view(), card)
    return next((n for n in open_ones if n > marks.get(card, "") and n not in taken), None)
