"""Sevens players."""

from retro.bots.thinking import Advice, Thinking
from retro.cards import Card
from retro.games.sevens import PASS, View, fitting


def gentle(view: View) -> Thinking[Advice]:
    """Lay the card that leads towards the most cards of your own."""
    yield
    cards = fitting(view.hand, view.table)
    if not cards:
        return Advice(PASS, "nothing fits")

    def behind(card: Card) -> int:
        return sum(o.suit == card.suit and (o.rank - 7) * (card.rank - 7) >= 0 for o in view.hand)

    return Advice(str(max(cards, key=behind)))


best = gentle
