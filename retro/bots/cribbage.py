"""Cribbage players."""

from itertools import combinations

from retro.bots.thinking import Advice, Thinking
from retro.cards import PACK
from retro.games.cribbage import View, playable
from retro.games.cribbage_scoring import peg_items, show_items, total, value
from retro.games.rules import without


def discard_values(view: View) -> Thinking[list[tuple[str, int]]]:
    """Each of the 15 discards with its expected points in hundredths, best first."""
    starters = without(PACK, *view.hand)
    values = []
    for first, second in combinations(view.hand, 2):
        kept = without(view.hand, first, second)
        points = sum(total(show_items(kept, starter)) for starter in starters)
        values.append((f"{first}-{second}", 100 * points // len(starters)))
        yield
    return sorted(values, key=lambda entry: -entry[1])


def gentle(view: View) -> Thinking[Advice]:
    if view.starter is None:
        return Advice((yield from discard_values(view))[0][0])
    cards = playable(view.hand, view.count)
    card = max(cards, key=lambda c: (total(peg_items((*view.pile, c), view.pegging)), value(c)))
    return Advice(str(card))


best = gentle
