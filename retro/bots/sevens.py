"""Sevens players.

The best one deals the unseen cards in many ways that fit the passes, favouring those that explain
the cards laid, and plays each move out in them all. In a play-out the others lay their most urgent
cards, judged from their own hands alone. So do we, until few are left and every order is tried.
"""

import random
from collections.abc import Iterable, Iterator
from functools import lru_cache
from itertools import islice
from math import prod

from retro.bots.memory import per_game
from retro.bots.thinking import Advice, Thinking, rng_from
from retro.cards import PACK, Card, Cards, permuted
from retro.games.rules import without
from retro.games.sevens import PASS, SEATS, Laid, View, fitting, lacks, support

GUESSES = 160
EXACT = 4  # With so few cards in hand, every order of laying them is tried.
_SWAPS = 4  # So many exchanges of two cards are tried between one guess and the next.
_SETTLING = 15  # The first guess is blind, so this many are dropped before any is used.
_GUESSES_A_SLICE = 4
# Hands in play-outs are bit masks, in the order of the pack.
_BITS = {card: 1 << place for place, card in enumerate(PACK)}
_OPENS = {
    bit: (bit >> 1 if 1 < rank <= 7 else 0) | (bit << 1 if 7 <= rank < 13 else 0)
    for (rank, _), bit in _BITS.items()
}
# Each card beyond the one laid adds to its urgency: one of ours, one of theirs that ours wait
# for, or one of theirs that it only frees.
_OURS, _AWAITED, _FREED = 10, 10, -4
# A play-out is worth _OUT if we go out next, or else _CARD_LEFT a card for up to four cards.
_OUT, _CARD_LEFT = 3000, -300
_UNIT = f"merit, where going out next is worth {_OUT}"
_SHIFTS = (0, 13, 26, 39)


def gentle(view: View) -> Thinking[Advice]:
    """Lay the card that leads towards the most cards of your own."""
    yield
    cards = fitting(view.hand, view.table)
    if not cards:
        return Advice(PASS, "nothing fits")
    return _advice(view, max(cards, key=lambda card: len(_beyond(card, view.hand))))


def club(view: View) -> Thinking[Advice]:
    """Work out half of the moves, and make the others by rule of thumb."""
    return best(view) if rng_from("club", view.hand, view.table).random() < 0.5 else gentle(view)


def best(view: View) -> Thinking[Advice]:
    """Lay the card that most often puts us out next."""
    yield
    if len(fitting(view.hand, view.table)) < 2:
        return (yield from gentle(view))
    guesses = guessed_hands(view, rng_from(view.hand, view.table))
    for number, _ in enumerate(islice(guesses, _SETTLING)):
        if number % _GUESSES_A_SLICE == 2:
            yield
    return (yield from best_against(view, islice(guesses, GUESSES)))


def best_against(
    view: View, deals: Iterable[tuple[int, int]], exact: int = EXACT
) -> Thinking[Advice]:
    """Each deal is the hands of the next seat and the one after."""
    cards = fitting(view.hand, view.table)
    open_now = mask(fitting(PACK, view.table))
    ours = _by_urgency(mask(view.hand))
    play = _search if len(ours) <= exact else _play_out
    # Urgency is a head start, which play-outs overturn only when they disagree clearly.
    head_starts = [_urgency(card.rank, _suit_of(card, view.hand)) for card in cards]
    totals, number = [0] * len(cards), 0
    for number, theirs in enumerate(deals, 1):
        orders = [_by_urgency(hand) for hand in theirs if hand]
        for place, card in enumerate(cards):
            totals[place] += head_starts[place] + play(ours, orders, _BITS[card], open_now)
        if number % _GUESSES_A_SLICE == 0:
            yield
    means = {str(card): total / number for card, total in zip(cards, totals, strict=True)}
    return _advice(view, cards[totals.index(max(totals))]).among(means, _UNIT)


def mask(cards: Cards) -> int:
    return sum([_BITS[card] for card in cards])


def _beyond(card: Card, cards: Cards) -> Cards:
    """Those of the cards that cannot be laid until this one is."""
    side = card.rank - 7
    return tuple(
        other
        for other in cards
        if other.suit == card.suit and other != card and side * (other.rank - card.rank) >= 0
    )


class Conduct:
    """How likely a seat was to lay the cards that it did, for any hand that it may still hold.

    A seat is thought to favour urgent cards: ten points of urgency double a card's chance.
    """

    def __init__(self, view: View, seat: int) -> None:
        self._turns: list[tuple[int, int]] = []  # latest first: the card, and all that fitted
        fits = mask(fitting(PACK, view.table[:1]))
        for turn in view.history:
            if isinstance(turn, Laid):
                if turn.seat == seat:
                    self._turns.insert(0, (_BITS[turn.card], fits))
                fits |= _OPENS[_BITS[turn.card]]
        self._suits: dict[int, tuple[int, list[int]]] = {}

    def chance(self, hand: int) -> tuple[int, int]:
        """The chance as a numerator and a denominator, so that every machine agrees on it."""
        known = self._suits
        (a, w), (b, x), (c, y), (d, z) = [
            known.get(key := hand >> shift & 0x1FFF | shift << 13) or self._suit(key)
            for shift in _SHIFTS
        ]
        return a * b * c * d, prod([p + q + r + s for p, q, r, s in zip(w, x, y, z, strict=True)])

    def _suit(self, key: int) -> tuple[int, list[int]]:
        """One suit's product of the weights laid, and each turn's sum of the weights on offer."""
        shift, held, chosen, offered = key >> 13, key & 0x1FFF, 1, []
        for card, fits in self._turns:
            if laid := card >> shift & 0x1FFF:
                held |= laid
                chosen *= _weight(held, laid)
            options = held & fits >> shift
            offered.append(options and _weight(held, options))
        self._suits[key] = chosen, offered
        return chosen, offered


@per_game
@lru_cache(maxsize=4096)
def _weight(suit: int, cards: int) -> int:
    urgencies = [urgency for urgency, place in _suit_urgencies(suit) if cards >> place & 1]
    return sum([10 + urgency % 10 << urgency // 10 + 5 for urgency in urgencies])


def guessed_hands(view: View, rng: random.Random) -> Iterator[tuple[int, int]]:
    """Hands for the next seat and the one after, as often as they are likely (by Metropolis)."""
    first, second = (view.seat + 1) % SEATS, (view.seat + 2) % SEATS
    unseen = without(PACK, *view.hand, *view.table)
    everything, first_lacks, second_lacks = mask(unseen), lacks(view, first), lacks(view, second)
    certain = mask(second_lacks) & everything  # What one lacks, the other must hold.
    free = permuted([_BITS[card] for card in without(unseen, *first_lacks, *second_lacks)], rng)
    size = view.sizes[first] - certain.bit_count()
    its, others = free[:size], free[size:]
    conducts = Conduct(view, first), Conduct(view, second)
    hand, likely, out_of = certain + sum(its), 0, 1
    while True:
        for _ in range(_SWAPS if its and others else 0):
            one, two = int(rng.random() * len(its)), int(rng.random() * len(others))
            swapped = hand ^ its[one] ^ others[two]
            (a, b), (c, d) = conducts[0].chance(swapped), conducts[1].chance(everything ^ swapped)
            if 1024 * a * c * out_of > int(1024 * rng.random()) * likely * b * d:
                hand, likely, out_of = swapped, a * c, b * d
                its[one], others[two] = others[two], its[one]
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


@per_game
@lru_cache(maxsize=1024)
def _suit_urgencies(suit: int) -> list[tuple[int, int]]:
    return [(_urgency(rank, suit), rank - 1) for rank in range(1, 14) if suit >> rank - 1 & 1]


def _by_urgency(hand: int) -> list[int]:
    cards = [
        (urgency, 1 << shift + place)
        for shift in _SHIFTS
        for urgency, place in _suit_urgencies(hand >> shift & 0x1FFF)
    ]
    return [bit for _, bit in sorted(cards, reverse=True)]


def _lay_round(hands: list[list[int]], fits: int) -> int:
    """Each hand in turn lays its first card that fits. Returns what fits then; 0 if one is out."""
    for hand in hands:
        for card in hand:
            if card & fits:
                fits |= _OPENS[card]
                hand.remove(card)
                break
        if not hand:
            return 0
    return fits


def _worth(ours: list[int]) -> int:
    return _CARD_LEFT * min(len(ours), 4) if ours else _OUT


def _play_out(own: list[int], others: list[list[int]], first: int, fits: int) -> int:
    """How well we do after laying the first card. Each hand is in order of urgency."""
    ours = [card for card in own if card != first]
    hands = [*map(list.copy, others), ours]
    fits |= _OPENS[first]
    while fits:
        fits = _lay_round(hands, fits)
    return _worth(ours)


def _search(own: list[int], others: list[list[int]], first: int, fits: int) -> int:
    """As _play_out, but with the best order of our own cards."""
    ours, hands = [card for card in own if card != first], [*map(list.copy, others)]
    fits |= _OPENS[first]
    while ours and (fits := _lay_round(hands, fits)):
        if values := [_search(ours, hands, card, fits) for card in ours if card & fits]:
            return max(values)
    return _worth(ours)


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
