"""Cards and their places, as they are said aloud."""

from collections.abc import Iterable, Sequence

from retro.cards import Card
from retro.support.words import listed


def the_cards(cards: Iterable[Card], joiner: str = "and") -> str:
    """'the ace of clubs, two of hearts and king of spades'."""
    names = [card.words for card in cards]
    return f"the {listed(names, joiner)}" if names else "no cards"


def card_list(cards: Iterable[Card]) -> str:
    return listed(card.words for card in cards)


def grid_place(place: int, columns: int) -> str:
    return f"row {place // columns + 1}, column {place % columns + 1}"


def grid_label(what: str, place: int, columns: int) -> tuple[str, str]:
    """The group and the words of a card in a grid."""
    return f"Row {place // columns + 1}", f"{what}, {grid_place(place, columns)}"


def grid_rows(cells: Sequence[str], columns: int) -> list[str]:
    rows = (cells[first : first + columns] for first in range(0, len(cells), columns))
    return [f"Row {number}: {', '.join(row)}." for number, row in enumerate(rows, 1)]
