"""Knockout Whist: seven cards each, then six, until someone takes no trick."""

from typing import NamedTuple

from retro.cards import Card, Cards, Suit, ace_high, random_below, rng_for, shuffled
from retro.games.cutting import Cut, cut
from retro.games.rules import IllegalMove, Rules, Scale, cards_from, replaced, without

FIRST_HAND = 7
TRUMP_MOVES = {f"trumps-{suit}": suit for suit in Suit}
# Round n, from 0, is dealt from shuffle n. Other chance comes from these shuffles.
_OPENING, _CUTS = 10, 20


class Dealt(NamedTuple):
    hand: Cards  # this seat's new cards; the other seat has as many


class TrumpsChosen(NamedTuple):
    seat: int | None  # None in the first round, where chance chooses
    suit: Suit


class Played(NamedTuple):
    seat: int
    card: Card


class TrickTaken(NamedTuple):
    seat: int
    cards: Cards  # the lead, then the reply


class RoundEnded(NamedTuple):
    tricks: tuple[int, ...]  # by seat; a 0 ends the game, and a tie is followed by a Cut


Event = Cut | Dealt | TrumpsChosen | Played | TrickTaken | RoundEnded


class State(NamedTuple):
    number: int  # of the deal
    dealt: tuple[Cards, ...]
    hands: tuple[Cards, ...]
    opener: int  # who leads to this round's first trick
    chooser: int | None
    trumps: Suit | None
    turn: int | None
    played: tuple[Played, ...] = ()
    tricks: tuple[int, ...] = (0, 0)
    events: tuple[Event, ...] = ()


class View(NamedTuple):
    seat: int
    turn: int | None  # the seat to move, or None when the game is over
    size: int  # cards dealt to each seat this round: 7 down to 1
    hand: Cards  # in the order dealt
    sizes: tuple[int, ...]  # by seat, the cards still held
    trumps: Suit | None  # None while being chosen
    chooser: int | None  # who chooses, or chose, this round's trumps; None in the first round
    opener: int  # who leads to this round's first trick
    lead: Card | None  # the card on the table that awaits a reply
    played: tuple[Played, ...]  # this round's cards in order, the lead included
    voids: tuple[tuple[Suit, ...], ...]  # by seat, the suits not followed this round
    tricks: tuple[int, ...]  # by seat, this round
    events: tuple[Event, ...]  # what the last move, or the opening deal, did


def trick_winner(lead: Card, reply: Card, trumps: Suit) -> Card:
    """The higher card of the suit led takes the trick, unless the reply is a trump."""
    if reply.suit == lead.suit:
        return max(lead, reply, key=ace_high)
    return reply if reply.suit == trumps else lead


def playable(hand: Cards, lead: Card | None) -> Cards:
    """You must follow suit if you can."""
    return tuple(card for card in hand if lead and card.suit == lead.suit) or hand


def _hands(number: int, size: int) -> tuple[Cards, ...]:
    pack = shuffled(number, FIRST_HAND - size)
    return pack[0 : 2 * size : 2], pack[1 : 2 * size : 2]


def deal(number: int) -> State:
    rng = rng_for(number, _OPENING)
    trumps, opener = list(Suit)[random_below(rng, 4)], random_below(rng, 2)
    hands = _hands(number, FIRST_HAND)
    events = (Dealt(()), TrumpsChosen(None, trumps))
    return State(number, hands, hands, opener, None, trumps, turn=opener, events=events)


def _lead(state: State) -> Card | None:
    return state.played[-1].card if len(state.played) % 2 else None


def _voids(state: State, seat: int) -> tuple[Suit, ...]:
    tricks = zip(state.played[::2], state.played[1::2], strict=False)
    missed = [
        lead.card.suit
        for lead, reply in tricks
        if reply.seat == seat and reply.card.suit != lead.card.suit
    ]
    return tuple(dict.fromkeys(missed))


def view(state: State, seat: int) -> View:
    return View(
        seat=seat,
        turn=state.turn,
        size=len(state.dealt[seat]),
        hand=state.hands[seat],
        sizes=tuple(map(len, state.hands)),
        trumps=state.trumps,
        chooser=state.chooser,
        opener=state.opener,
        lead=_lead(state),
        played=state.played,
        voids=(_voids(state, 0), _voids(state, 1)),
        tricks=state.tricks,
        events=tuple(Dealt(state.dealt[seat]) if type(e) is Dealt else e for e in state.events),
    )


def moves(view: View) -> list[str]:
    if view.turn != view.seat:
        return []
    if view.trumps is None:
        return list(TRUMP_MOVES)
    return [str(card) for card in playable(view.hand, view.lead)]


def turn(state: State) -> int | None:
    return state.turn


def play(state: State, move: str) -> State:
    seat, lead = state.turn, _lead(state)
    if seat is None:
        raise IllegalMove("the game is over")
    if state.trumps is None:
        if move not in TRUMP_MOVES:
            raise IllegalMove("choose trumps first, like trumps-S")
        suit = TRUMP_MOVES[move]
        return state._replace(trumps=suit, turn=state.opener, events=(TrumpsChosen(seat, suit),))
    if move in TRUMP_MOVES:
        raise IllegalMove(f"{state.trumps.plural} are already trumps")
    (card,) = cards_from(state.hands[seat], move, 1, "QH")
    if lead and card not in playable(state.hands[seat], lead):
        raise IllegalMove(f"you must follow suit: {lead.suit.plural}")

    played = Played(seat, card)
    hands = replaced(state.hands, seat, without(state.hands[seat], card))
    after = state._replace(hands=hands, played=(*state.played, played))
    if lead is None:
        return after._replace(turn=1 - seat, events=(played,))
    taker = seat if trick_winner(lead, card, state.trumps) == card else 1 - seat
    after = after._replace(
        turn=taker,
        tricks=replaced(state.tricks, taker, state.tricks[taker] + 1),
        events=(played, TrickTaken(taker, (lead, card))),
    )
    return after if hands[seat] else _end_round(after)


def _end_round(state: State) -> State:
    events = (*state.events, RoundEnded(state.tricks))
    if 0 in state.tricks:
        return state._replace(turn=None, events=events)
    size = len(state.dealt[0]) - 1
    chooser = state.tricks.index(max(state.tricks))
    if state.tricks[0] == state.tricks[1]:
        chooser, cuts = cut(rng_for(state.number, _CUTS + size), ace_high)
        events += cuts
    hands = _hands(state.number, size)
    events += (Dealt(()),)
    opener = 1 - state.opener
    return State(state.number, hands, hands, opener, chooser, None, turn=chooser, events=events)


RULES = Rules(
    2, deal, turn, view, moves, play,
    scores=lambda state: state.tricks,
    winner=lambda state: 1 - state.tricks.index(0) if state.turn is None else None,
    scale=Scale("tricks, last round", 7, measures_skill=False),
    held=lambda state: state.dealt,
)  # fmt: skip
