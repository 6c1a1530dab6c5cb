"""Pencil marks, steps and the guide in plain words."""

from retro.calc import notation
from retro.calc.layout import Board
from retro.calc.notation import Marks
from retro.cards import Card, rank_word, spoken
from retro.games.calculation import WASTEPILES, View
from retro.machines.reading import Section
from retro.play.school.marks import open_foundations, step_of
from retro.support.words import listed


def mark_words(card: Card, foundation: str | None) -> str:
    if not foundation:
        return f"{card.words} has no mark"
    return f"{card.words} is foundation {foundation}'s step {step_of(card, foundation)}"


def refusal(view: View, card: Card, foundation: str) -> str:
    """Why the card cannot have that mark, if it cannot."""
    is_open = foundation in open_foundations(view, card)
    return "" if is_open else f"foundation {foundation} already has its {rank_word(card.rank)}"


def steps(view: View, marks: Marks, card: Card) -> str:
    """In each foundation that is free for the card."""
    free = [at for at in open_foundations(view, card) if not notation.holder(view, marks, card, at)]
    places = (f"step {step_of(card, at)} for foundation {at}" for at in free)
    return f"The {card.words} can be {listed(places, 'or')}." if free else ""


def _marks(view: View, marks: Marks, stepped: Card | None) -> list[str]:
    told = [steps(view, marks, stepped)] if stepped else []
    if view.card and view.card in marks:
        told.append(f"In the hand, the {mark_words(view.card, marks[view.card])}.")
    for pile, cards in zip(WASTEPILES, view.wastepiles, strict=True):
        if any(card in marks for card in cards):
            each = ", ".join(mark_words(card, marks.get(card)) for card in reversed(cards))
            told.append(f"Pile {pile}'s marks, from the top: {each}.")
    return list(filter(None, told))


def sections(board: Board) -> list[Section]:
    view, marks = board.view, board.marks
    return [
        Section(
            "Pencil marks", [] if marks is None else _marks(view, marks, board.stepped or view.card)
        ),
        Section("Guide", [*map(spoken, board.guide.words())] if board.guide else []),
    ]
