"""Lists of things and of cards, as they are said aloud."""

from collections.abc import Iterable

from retro.cards import Card
from retro.support.words import plural


def listed(things: Iterable[str], last: str = "and") -> str:
    """'one, two and three'."""
    *others, final = [*things] or ["nothing"]
    return f"{', '.join(others)} {last} {final}" if others else final


def how_many(cards: int) -> str:
    return plural(cards, "card") if cards else "no cards"


def the_cards(cards: Iterable[Card], last: str = "and") -> str:
    """'the ace of clubs, two of hearts and king of spades'."""
    names = [card.words for card in cards]
    return f"the {listed(names, last)}" if names else "no cards"
