"""Sevens players.

The best one deals the unseen cards in many ways that fit the passes, and plays each move out in
them all. In a play-out every seat lays its most urgent card, judged from its own hand alone.
"""

import random
from collections.abc import Iterator
from functools import lru_cache
from itertools import islice

from retro.bots.thinking import Advice, Thinking, rng_from
from retro.cards import PACK, Card, Cards, permuted
from retro.games.rules import without
from retro.games.sevens import PASS, SEATS, View, fitting, lacks, support

GUESSES = 160
_CARDS_A_SLICE = 900  # laid in play-outs
# Hands in play-outs are bit masks, in the order of the pack.
_BITS = {card: 1 << place for place, card in enumerate(PACK)}
_OPENS = {
    bit: (bit >> 1 if 1 < rank <= 7 else 0) | (bit << 1 if 7 <= rank < 13 else 0)
    for (rank, _), bit in _BITS.items()
}
# Urgency, for each card beyond the one laid: ours, theirs that we wait for, and their others.
_OURS, _AWAITED, _FREED = 10, 10, -4
# A play-out is worth this if we go out next, and otherwise this for each of our last few cards.
_OUT, _CARD_LEFT = 1200, -120


def gentle(view: View) -> Thinking[Advice]:
    """Lay the card that leads towards the most cards of your own."""
    yield
    cards = fitting(view.hand, view.table)
    if not cards:
        return Advice(PASS, "nothing fits")
    return _advice(view, max(cards, key=lambda card: len(_beyond(card, view.hand))))


def best(view: View) -> Thinking[Advice]:
    """Lay the card that most often puts us out next."""
    yield
    cards = fitting(view.hand, view.table)
    if len(cards) < 2:
        return (yield from gentle(view))
    rng = rng_from(view.hand, view.table)
    open_now = _mask(fitting(PACK, view.table))
    unseen = without(PACK, *view.hand, *view.table)
    ours = _by_urgency(_mask(view.hand))
    # Urgency is a head start, which play-outs overturn only when they disagree clearly.
    totals = [GUESSES * _urgency(card.rank, _suit_of(card, view.hand)) for card in cards]
    work = 0
    for theirs in islice(_guesses(view, unseen, rng), GUESSES):
        orders = [_by_urgency(hand) for hand in theirs if hand]
        for place, card in enumerate(cards):
            totals[place] += _play_out(ours, orders, _BITS[card], open_now)
            work += len(unseen) + len(view.hand)
        work += 60
        if work >= _CARDS_A_SLICE:
            work = 0
            yield
    return _advice(view, cards[totals.index(max(totals))])


def _mask(cards: Cards) -> int:
    return sum([_BITS[card] for card in cards])


def _beyond(card: Card, cards: Cards) -> Cards:
    """Those of the cards that cannot be laid until this one is."""
    side = card.rank - 7
    return tuple(
        other
        for other in cards
        if other.suit == card.suit and other != card and side * (other.rank - card.rank) >= 0
    )


def _guesses(view: View, unseen: Cards, rng: random.Random) -> Iterator[tuple[int, int]]:
    """Hands for the next seat and the one after. What one lacks, the other must hold."""
    first, second = (view.seat + 1) % SEATS, (view.seat + 2) % SEATS
    everything = _mask(unseen)
    first_lacks, second_lacks = lacks(view, first), lacks(view, second)
    certain = _mask(second_lacks) & everything
    free = [_BITS[card] for card in without(unseen, *first_lacks, *second_lacks)]
    while True:
        hand = certain + sum(permuted(free, rng)[: view.sizes[first] - certain.bit_count()])
        yield hand, everything ^ hand


def _suit_of(card: Card, hand: Cards) -> int:
    """The hand's ranks in that card's suit, a bit each."""
    return sum(1 << other.rank - 1 for other in hand if other.suit == card.suit)


def _urgency(rank: int, suit: int) -> int:
    """High if our own cards wait on others' cards beyond this one; low if it only frees theirs."""
    urgency = 0
    down, up = range(rank - 1, 0, -1), range(rank + 1, 14)
    for side in (down, up) if rank == 7 else (down,) if rank < 7 else (up,):
        gaps = 0  # their cards since our last
        for other in side:
            if suit >> other - 1 & 1:
                urgency += _OURS + _AWAITED * gaps
                gaps = 0
            else:
                gaps += 1
        urgency += _FREED * gaps
    return urgency


@lru_cache(maxsize=1024)
def _suit_urgencies(suit: int) -> list[tuple[int, int]]:
    return [(_urgency(rank, suit), rank - 1) for rank in range(1, 14) if suit >> rank - 1 & 1]


def _by_urgency(hand: int) -> list[int]:
    cards = [
        (urgency, 1 << shift + place)
        for shift in (0, 13, 26, 39)
        for urgency, place in _suit_urgencies(hand >> shift & 0x1FFF)
    ]
    return [bit for _, bit in sorted(cards, reverse=True)]


def _play_out(own: list[int], others: list[list[int]], first: int, fits: int) -> int:
    """How well we do after laying the first card. Each hand is in order of urgency."""
    ours = [card for card in own if card != first]
    hands = [*map(list.copy, others), ours]
    fits |= _OPENS[first]
    while True:
        for hand in hands:
            for card in hand:
                if card & fits:
                    fits |= _OPENS[card]
                    hand.remove(card)
                    break
            if not hand:
                return _OUT if hand is ours else _CARD_LEFT * min(len(ours), 4)


def _advice(view: View, card: Card) -> Advice:
    waiting = len(_beyond(card, view.hand))
    if len(fitting(view.hand, view.table)) == 1:
        reason = "the only card you can lay"
    elif not any(support(other) == card for other in without(PACK, *view.hand)):
        reason = "opens nothing for the others"
    elif waiting:
        reason = f"leads towards {waiting} more of your cards"
    else:
        reason = ""
    return Advice(str(card), reason)
