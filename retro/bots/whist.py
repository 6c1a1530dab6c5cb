"""Knockout Whist players.

The best one guesses many hands for the other seat and plays each move out against them all. In a
play-out both seats follow a rule of thumb that looks only at their own cards. With few cards
left, it searches all its own ways of playing instead. Hands there are bit masks: four bits to a
rank, from the twos up.
"""

import random
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from retro.bots.thinking import CHANCE_OF_WINNING, Advice, Thinking, rng_from
from retro.cards import BY_NAME, PACK, Card, Cards, Suit, ace_high
from retro.games.rules import without
from retro.games.whist import TRUMP_MOVES, View, moves, playable, trick_winner

GUESSES = 400
EXACT = 4  # With so few cards in hand, every way of playing them is tried.
_PLAY_OUTS = 240  # With more cards, only this many of the guesses are played out.
_CARDS_A_SLICE, _GUESSES_A_SLICE = 2000, 20
_SUITS = {suit: 0x1111111111111 << place for place, suit in enumerate(Suit)}
_BITS = {card: _SUITS[card.suit] & 15 << 4 * (ace_high(card) - 2) for card in PACK}
_SUIT_OF = {bit: _SUITS[card.suit] for card, bit in _BITS.items()}
# By the size of a round: how many games in 1,000 the seat that chooses its trumps goes on to win.
_CHOOSER_WINS = (0, 880, 740, 700, 650, 620, 580)
_SLIP = 0.1  # The other seat is thought to let a trick go this often.
_ODD = 0.2  # It is thought to play a card other than the usual one of its suit this often.
_HOARDS = 1 << 52  # This bit marks a guessed hand that leads its trumps last.


class _Start(NamedTuple):
    """Where a play-out begins, just after our move."""

    hand: int
    trumps: int
    we_lead: bool
    lead: int  # the card that we lead, or 0 to leave it to the rule of thumb
    tricks: int  # 1 if the move itself takes one


def gentle(view: View) -> Thinking[Advice]:
    """Name the longest suit, lead the highest card, and take a trick as cheaply as possible."""
    yield
    trumps, lead = view.trumps, view.lead
    if trumps is None:
        suit = max(Suit, key=lambda s: sum(20 + ace_high(c) for c in view.hand if c.suit == s))
        return _advice(view, f"trumps-{suit}")
    if lead is None:
        return _advice(view, str(max(view.hand, key=ace_high)))
    cards = playable(view.hand, lead)
    takers = [card for card in cards if trick_winner(lead, card, trumps) == card]
    card = min(takers or cards, key=lambda card: (card.suit == trumps, ace_high(card)))
    return _advice(view, str(card))


def club(view: View) -> Thinking[Advice]:
    """Work out half of the moves, and make the others by rule of thumb."""
    return best(view) if rng_from("club", view.hand, view.played).random() < 0.5 else gentle(view)


def best(view: View) -> Thinking[Advice]:
    """Make the move that wins most often against the hands that the other seat may hold."""
    return best_against(view, guessed_hands(view, rng_from(view.hand, view.played)))


def best_against(view: View, guesses: Iterable[int], exact: int = EXACT) -> Thinking[Advice]:
    usual = (yield from gentle(view)).move
    options = sorted(_worth_trying(view), key=lambda move: move != usual)
    if len(options) == 1:
        return _advice(view, options[0])
    outcomes = _outcomes(view)
    hands: list[int] = []
    for hand in guesses:
        hands.append(hand | _HOARDS if len(hands) % 2 else hand)
        if len(hands) % _GUESSES_A_SLICE == 0:
            yield
    chances = {}
    for move in options:
        start = _start(view, move)
        if len(view.hand) <= exact:
            search = Search(start.trumps, outcomes)
            wins = yield from search.value(start.hand, hands, *start[2:])
            chances[move] = wins / (1000 * len(hands))
        else:
            chances[move] = yield from _played_out(start, hands[:_PLAY_OUTS], outcomes)
    return _advice(view, max(chances, key=chances.__getitem__)).among(chances, CHANCE_OF_WINNING)


def _played_out(start: _Start, hands: list[int], outcomes: list[int]) -> Thinking[float]:
    """The chance of winning by the better plan: leading high, or keeping trumps back."""
    plain = hoarding = 0
    for number, hand in enumerate(hands, 1):
        theirs, hoards = hand & ~_HOARDS, hand >= _HOARDS
        plain += outcomes[_play_out(start, theirs, False, hoards)]
        hoarding += outcomes[_play_out(start, theirs, True, hoards)]
        if number % (_PLAY_OUTS // 4) == 0:
            yield
    return max(plain, hoarding) / (1000 * len(hands))


class Search:
    """Tries all our ways of playing against the rule of thumb. Values are summed over the hands.

    The hands are only ever told apart by what the other seat does, so no way of playing leans on
    a card that we could not know.
    """

    def __init__(self, trumps: int, outcomes: list[int]) -> None:
        self._trumps, self._outcomes, self._work = trumps, outcomes, 0

    def value(
        self, ours: int, hands: list[int], we_lead: bool, lead: int, tricks: int
    ) -> Thinking[int]:
        if not ours:
            return len(hands) * self._outcomes[tricks]
        self._work += len(hands) + 12
        if self._work >= _CARDS_A_SLICE:
            self._work = 0
            yield
        if not we_lead:
            return (yield from self._follow(ours, hands, tricks))
        values = []
        for card in (lead,) if lead else _cards(ours):
            values.append((yield from self._lead(ours, hands, card, tricks)))
        return max(values)

    def _lead(self, ours: int, hands: list[int], lead: int, tricks: int) -> Thinking[int]:
        self._work += len(hands)
        suit, trumps, value = _SUIT_OF[lead], self._trumps, 0
        groups: list[list[int]] = [[], [], [], []]
        beaten, followed, trumped, thrown = groups
        for hand in hands:
            if cards := hand & suit:
                group, cards = (beaten, cards & -lead) if cards > lead else (followed, cards)
            else:
                group, cards = (trumped, hand & trumps) if hand & trumps else (thrown, hand)
            group.append(hand ^ (cards & -cards))
        for group, won in zip(groups, (False, True, False, True), strict=True):
            if group:
                value += yield from self.value(ours ^ lead, group, won, 0, tricks + won)
        return value

    def _follow(self, ours: int, hands: list[int], tricks: int) -> Thinking[int]:
        trumps, value = self._trumps, 0
        groups: dict[tuple[int, int], list[int]] = {}  # by what we may play, and what would win
        for hand in hands:
            cards = hand & ~_HOARDS
            lead = 1 << ((hand >= _HOARDS and cards & ~trumps) or cards).bit_length() - 1
            following = ours & _SUIT_OF[lead]
            key = (following, following & -lead) if following else (ours, ours & trumps)
            groups.setdefault(key, []).append(hand ^ lead)
        for (allowed, takers), group in groups.items():
            kinds = (
                allowed & suit & kind for suit in _SUITS.values() for kind in (takers, ~takers)
            )
            values = []
            for card in (cards & -cards for cards in kinds if cards):
                won = bool(card & takers)
                values.append((yield from self.value(ours ^ card, group, won, 0, tricks + won)))
            value += max(values)
        return value


def _cards(hand: int) -> Iterator[int]:
    while hand:
        yield hand & -hand
        hand &= hand - 1


def _worth_trying(view: View) -> list[str]:
    if view.trumps is None:
        return [f"trumps-{suit}" for suit in Suit if any(c.suit == suit for c in view.hand)]
    if view.lead is None:
        return moves(view)
    # Of two cards of a suit that would both win, or both lose, play the lower.
    lowest = {
        (card.suit, trick_winner(view.lead, card, view.trumps) == card): str(card)
        for card in sorted(playable(view.hand, view.lead), key=ace_high, reverse=True)
    }
    return list(lowest.values())


def _outcomes(view: View) -> list[int]:
    """By the tricks that we have yet to take: our chance, in 1,000, of winning the game."""
    chooser = _CHOOSER_WINS[view.size - 1]
    chances = []
    for ours in range(view.tricks[view.seat], view.size + 1):
        theirs = view.size - ours
        if not ours or not theirs:
            chances.append(1000 if ours else 0)
        else:
            chances.append(500 if ours == theirs else chooser if ours > theirs else 1000 - chooser)
    return chances


def mask(cards: Cards) -> int:
    return sum(_BITS[card] for card in cards)


def guessed_hands(view: View, rng: random.Random) -> Iterator[int]:
    """Hands that fit what the other seat has shown, and mostly also what it has implied."""
    other = 1 - view.seat
    unseen = without(PACK, *view.hand, *(play.card for play in view.played))
    possible = [_BITS[card] for card in unseen if card.suit not in view.voids[other]]
    doubtful = _doubtful(view)
    likely = [bit for bit in possible if not bit & doubtful]
    shown = mask(tuple(card for seat, card in view.played if seat == other))
    size = view.sizes[other]
    unusual = _unusual(view)
    for _ in range(GUESSES):
        pool = possible if len(likely) < size or rng.random() < _SLIP else likely
        for _ in range(12):
            hand = 0
            while hand.bit_count() < size:
                card = pool[int(rng.random() * len(pool))]
                hand |= 0 if card & unusual and rng.random() > _ODD else card
            if view.chooser != other or not view.trumps or _is_longest(view.trumps, hand | shown):
                break
        yield hand


def _unusual(view: View) -> int:
    """The cards that the other seat would have played first: it leads high, and follows low."""
    cards = 0
    for number, (seat, card) in enumerate(view.played):
        bit, lead = _BITS[card], view.played[number & ~1].card
        if seat == view.seat or not view.trumps:
            continue
        if card == lead:
            cards |= _SUITS[card.suit] & -bit
        elif card.suit == lead.suit:
            cards |= _SUITS[card.suit] & bit - 1 & (-_BITS[lead] if bit > _BITS[lead] else -1)
        else:
            suits = _SUITS[card.suit] if card.suit == view.trumps else ~_SUITS[view.trumps]
            cards |= suits & bit - 1
    return cards


def _is_longest(suit: Suit, hand: int) -> bool:
    length = (hand & _SUITS[suit]).bit_count()
    return all((hand & cards).bit_count() <= length for cards in _SUITS.values())


def _doubtful(view: View) -> int:
    """The cards with which the other seat would have taken a trick that it lost."""
    cards = 0
    for (seat, lead), (_, reply) in zip(view.played[::2], view.played[1::2], strict=False):
        if view.trumps and seat == view.seat and trick_winner(lead, reply, view.trumps) == lead:
            followed = reply.suit == lead.suit
            cards |= _SUITS[lead.suit] & -_BITS[lead] if followed else _SUITS[view.trumps]
    return cards


def _start(view: View, move: str) -> _Start:
    hand = mask(view.hand)
    if view.trumps is None:
        return _Start(hand, _SUITS[TRUMP_MOVES[move]], view.opener == view.seat, 0, 0)
    card, trumps = BY_NAME[move], _SUITS[view.trumps]
    if view.lead is None:
        return _Start(hand, trumps, True, _BITS[card], 0)
    won = trick_winner(view.lead, card, view.trumps) == card
    return _Start(hand ^ _BITS[card], trumps, won, 0, won)


def _play_out(start: _Start, theirs: int, we_hoard: bool, they_hoard: bool) -> int:
    """The tricks that we take. Each seat leads its highest card; a hoarder leads trumps last."""
    ours, trumps, we_lead, lead, tricks = start
    while ours:
        leader, other, hoards = (ours, theirs, we_hoard) if we_lead else (theirs, ours, they_hoard)
        lead = lead or 1 << ((hoards and leader & ~trumps) or leader).bit_length() - 1
        following = other & _SUIT_OF[lead]
        takers = following & -lead if following else other & trumps
        cards = takers or following or other
        leader, other, lead = leader ^ lead, other ^ (cards & -cards), 0
        ours, theirs = (leader, other) if we_lead else (other, leader)
        if takers:
            we_lead = not we_lead
        tricks += we_lead
    return tricks


def _advice(view: View, move: str) -> Advice:
    if view.trumps is None:
        suit = TRUMP_MOVES[move]
        length = sum(card.suit == suit for card in view.hand)
        return Advice(move, f"you hold {length} {suit.plural if length > 1 else suit.plural[:-1]}")
    return Advice(move, _why_play(view, BY_NAME[move], view.trumps))


def _why_play(view: View, card: Card, trumps: Suit) -> str:
    cards, lead = playable(view.hand, view.lead), view.lead
    if len(cards) == 1:
        return "the only card you can play"
    if lead is None:
        seen = mask((*view.hand, *(play.card for play in view.played)))
        if _SUITS[card.suit] & -_BITS[card] & ~seen:
            return ""
        return "no trump can beat it" if card.suit == trumps else "only a trump can beat it"
    if trick_winner(lead, card, trumps) == card:
        return "takes the trick" if card.suit == lead.suit else "trumps the trick"
    if any(trick_winner(lead, other, trumps) == other for other in cards):
        return "saves a better card for later"
    return "you cannot take this trick"
