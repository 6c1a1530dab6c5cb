"""Knockout Whist players."""

from retro.bots.thinking import Advice, Thinking
from retro.cards import Card, Suit, ace_high
from retro.games.whist import View, playable, trick_winner


def gentle(view: View) -> Thinking[Advice]:
    """Name the longest suit, lead the highest card, and take a trick as cheaply as possible."""
    yield
    trumps, lead = view.trumps, view.lead
    if trumps is None:
        suit = max(Suit, key=lambda s: sum(20 + ace_high(c) for c in view.hand if c.suit == s))
        return Advice(f"trumps-{suit}")

    def cost(card: Card) -> tuple[bool, int]:
        return card.suit == trumps, ace_high(card)

    cards = playable(view.hand, lead)
    if lead is None:
        return Advice(str(max(cards, key=ace_high)))
    takers = [card for card in cards if trick_winner(lead, card, trumps) == card]
    return Advice(str(min(takers or cards, key=cost)))


best = gentle
