"""Calculation in plain words. A covered card is told only where the layout shows it."""

from collections.abc import Mapping

from retro.cardpro.games.calculation.layout import STEPS, Layout
from retro.cards import Card, a_rank, rank_word
from retro.games.calculation import FOUNDATIONS, HAND, SEQUENCES, WASTEPILES, View
from retro.machines.reading import Section
from retro.play.school.marks import Mark, step_of
from retro.support.words import capitalised, counted, listed, sentence


def pile_name(pile: str) -> str:
    if pile == HAND:
        return "the hand"
    return f"foundation {pile}" if pile in FOUNDATIONS else f"pile {pile}"


def _top(view: View, pile: str) -> str:
    return card.words if (card := view.top(pile)) else "empty"


def _needs(view: View, foundation: str) -> str:
    rank = view.needs(foundation)
    return f"needs {a_rank(rank)}" if rank else "is complete"


def mark_words(mark: Mark | None) -> str:
    return f"foundation {mark.foundation}'s step {mark.step}" if mark else "not marked"


def marked(card: Card, foundation: str) -> str:
    mark = Mark(foundation, step_of(card, foundation))
    return f"The {card.words} is marked as {mark_words(mark)}."


def steps(card: Card, free: list[Mark]) -> str:
    choices = [f"step {mark.step} for foundation {mark.foundation}" for mark in free]
    return f"The {card.words} can be marked as {', or '.join(choices)}." if free else ""


def marks(view: View, layout: Layout, shown: Mapping[Card, Mark]) -> list[str]:
    turned = view.card
    told = [marked(turned, shown[turned].foundation)] if turned and turned in shown else []
    for pile, cards in zip(WASTEPILES, view.wastepiles, strict=True):
        names = [_top(view, pile), *layout.covered_words(cards)]
        seen = list(zip(names, map(shown.get, reversed(cards)), strict=False))
        if any(mark for _, mark in seen):
            each = "; ".join(f"the {name} is {mark_words(mark)}" for name, mark in seen)
            told.append(f"On pile {pile}{', from the top' if seen[1:] else ''}, {each}.")
    return told


def label(view: View, pile: str, shown: Mapping[Card, Mark]) -> tuple[str, str]:
    top, card = _top(view, pile), view.top(pile)
    mark = f", {mark_words(shown[card])}" if card and card in shown else ""
    if pile == HAND:
        return "Your hand", f"hand, {top}{mark}"
    if pile in FOUNDATIONS:
        return "Foundations", f"foundation {pile} {_needs(view, pile)}, {top} on top"
    size = len(view.wastepiles[WASTEPILES.index(pile)])
    holds = f"{counted(size, 'card')}, {top} on top{mark}" if size else top
    return "Discard piles", f"pile {pile}, {holds}"


def position(view: View, layout: Layout) -> list[Section]:
    hand = f"Your hand has the {view.card.words}." if view.card else "Your hand is empty."
    pack = f"The pack has {counted(view.unturned, 'card')}."
    placed = f"You have placed {view.placed} of the 48 cards."
    return [
        Section("Foundations", [_foundation(view, pile) for pile in FOUNDATIONS]),
        Section("Discard piles", [_discards(view, pile, layout) for pile in WASTEPILES]),
        Section("The pack", [hand, pack, placed]),
    ]


def _foundation(view: View, pile: str) -> str:
    index = FOUNDATIONS.index(pile)
    later = ", ".join(map(rank_word, SEQUENCES[index][len(view.foundations[index]) + 1 :]))
    then = f", then {later}" if later else ""
    return f"Foundation {pile}, by {STEPS[index]}, {_needs(view, pile)}{then}."


def _discards(view: View, pile: str, layout: Layout) -> str:
    cards = view.wastepiles[WASTEPILES.index(pile)]
    if not cards:
        return f"Pile {pile} is empty."
    has = f"Pile {pile} has {counted(len(cards), 'card')}"
    if covered := layout.covered_words(cards):
        return f"{has}. From the top: {listed([cards[-1].words, *covered])}."
    return f"{has}, with the {cards[-1].words} on top."


def move_words(view: View, move: str) -> str:
    return f"{_top(view, move[0])} from {pile_name(move[0])} to {pile_name(move[1])}"


def what_happened(before: View, view: View, move: str) -> str:
    source, target = move[0], move[1]
    told = f"{capitalised(_top(before, source))} to {pile_name(target)}"
    if target in FOUNDATIONS:
        told += f", which {'now ' if view.needs(target) else ''}{_needs(view, target)}"
    if source == HAND:
        return f"{told}." if view.card else f"{told}. Your hand is empty."
    uncovered = f"now shows the {_top(view, source)}" if view.top(source) else "is now empty"
    return f"{told}. Pile {source} {uncovered}."


def _fits(view: View, pile: str) -> str:
    takers = view.takers(pile)
    return f"fits foundation{'s' if takers[1:] else ''} {listed(takers)}" if takers else ""


def prompt(view: View, selected: str | None, shown: Mapping[Card, Mark]) -> str:
    """An eye sees at a glance what fits where, and an ear would have to visit nine piles."""
    if selected:
        return f"You chose the {_top(view, selected)}. Now choose where it goes."
    told = []
    if view.card:
        told.append(f"your hand has the {view.card.words}")
        if fits := _fits(view, HAND):
            told.append(f"it {fits}")
    for pile in WASTEPILES:
        if fits := _fits(view, pile):
            card = view.top(pile)
            if card and card in shown and shown[card].foundation not in view.takers(pile):
                fits += f", but is marked for foundation {shown[card].foundation}"
            told.append(f"the {_top(view, pile)} on pile {pile} {fits}")
    if view.last_move is None:
        told.append("choose a card, and then where it goes")
    return " ".join(map(sentence, told))
