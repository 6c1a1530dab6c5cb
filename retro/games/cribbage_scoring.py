"""What cards score in Cribbage, item by item: in the play, and in the show."""

from collections.abc import Sequence
from itertools import combinations
from typing import NamedTuple

from retro.cards import JACK, Card, Cards

LIMIT = 31
# Points for playing the second, third and fourth card of a rank in a row.
OF_A_KIND = {"cardpro": (2, 3, 4), "standard": (2, 6, 12)}
_OF_A_KIND_NAMES = ("pair", "three of a kind", "four of a kind")


class Item(NamedTuple):
    name: str  # such as "fifteen", "run of 4", "go" or "his nobs"
    points: int
    cards: Cards  # those that make it


def total(items: Sequence[Item]) -> int:
    return sum(item.points for item in items)


def value(card: Card) -> int:
    """Aces count 1 and court cards 10."""
    return card.rank if card.rank < 10 else 10


def count_of(cards: Cards) -> int:
    return sum(map(value, cards))


def _is_run(cards: Cards) -> bool:
    ranks = {card.rank for card in cards}
    return len(ranks) == len(cards) == max(ranks) - min(ranks) + 1


def peg_items(pile: Cards, pegging: str) -> tuple[Item, ...]:
    """What the last card of a pile scores, apart from the point for a go."""
    items = []
    if name := {15: "fifteen", LIMIT: "thirty-one"}.get(count_of(pile)):
        items.append(Item(name, 2, pile))
    for length in range(len(pile), 2, -1):
        if _is_run(pile[-length:]):
            items.append(Item(f"run of {length}", length, pile[-length:]))
            break
    for length in range(min(len(pile), 4), 1, -1):
        if all(card.rank == pile[-1].rank for card in pile[-length:]):
            points = OF_A_KIND[pegging][length - 2]
            items.append(Item(_OF_A_KIND_NAMES[length - 2], points, pile[-length:]))
            break
    return tuple(items)


def show_items(hand: Cards, starter: Card, is_crib: bool = False) -> tuple[Item, ...]:
    """What four cards score with the starter: fifteens, runs, pairs, a flush and his nobs."""
    cards = tuple(sorted((*hand, starter)))
    return (
        *_fifteens(cards),
        *_runs(cards),
        *(Item("pair", 2, (a, b)) for a, b in combinations(cards, 2) if a.rank == b.rank),
        *_flush(hand, starter, is_crib),
        *(Item("his nobs", 1, (card,)) for card in hand if card == (JACK, starter.suit)),
    )


def _fifteens(cards: Cards) -> list[Item]:
    values = [value(card) for card in cards]
    return [
        Item("fifteen", 2, group)
        for size in range(2, len(cards) + 1)
        for group, counts in zip(combinations(cards, size), combinations(values, size), strict=True)
        if sum(counts) == 15
    ]


def _runs(cards: Cards) -> list[Item]:
    """Only the longest runs count, each way that they can be made. The cards are sorted."""
    for length in range(len(cards), 2, -1):
        runs = [
            Item(f"run of {length}", length, group)
            for group in combinations(cards, length)
            if group[-1].rank - group[0].rank == length - 1 and _is_run(group)
        ]
        if runs:
            return runs
    return []


def _flush(hand: Cards, starter: Card, is_crib: bool) -> list[Item]:
    if any(card.suit != hand[0].suit for card in hand):
        return []
    if starter.suit == hand[0].suit:
        return [Item("flush", 5, (*hand, starter))]
    return [] if is_crib else [Item("flush", 4, hand)]
