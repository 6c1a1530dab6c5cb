"""Cribbage for two, to 121. What the cards score is in cribbage_scoring."""

from itertools import combinations
from typing import NamedTuple

from retro.cards import JACK, Card, Cards, rng_for, shuffled
from retro.games.cribbage_scoring import (
    LIMIT,
    OF_A_KIND,
    Item,
    count_of,
    peg_items,
    show_items,
    total,
    value,
)
from retro.games.cutting import Cut, cut
from retro.games.rules import IllegalMove, Option, Rules, cards_in, replaced, without

GAME = 121
PEGGING = Option("pegging", "cardpro", tuple(OF_A_KIND))
_CUT_SHUFFLE = 1  # round n, from 0, is dealt from shuffle 2n


class Dealt(NamedTuple):
    dealer: int
    hand: Cards  # this seat's six new cards


class Discarded(NamedTuple):
    seat: int
    cards: Cards  # empty when they are the other seat's


class StarterTurned(NamedTuple):
    card: Card


class Played(NamedTuple):
    seat: int
    card: Card
    count: int  # type: ignore[assignment]  # with this card


class Pegged(NamedTuple):
    """Points before the show: for a card played, a "go", the "last card" or "his heels"."""

    seat: int
    items: tuple[Item, ...]
    score: int  # the seat's score afterwards, at most 121


class Go(NamedTuple):
    seat: int  # holds cards, and none of them fits


class CountRestarted(NamedTuple):
    leader: int


class Shown(NamedTuple):
    seat: int
    cards: Cards
    starter: Card
    is_crib: bool
    items: tuple[Item, ...]  # empty when the cards score nothing
    score: int  # the seat's score afterwards, at most 121


Event = Cut | Dealt | Discarded | StarterTurned | Played | Pegged | Go | CountRestarted | Shown


class State(NamedTuple):
    number: int  # of the deal
    pegging: str
    round: int
    dealer: int
    scores: tuple[int, ...]
    back_pegs: tuple[int, ...]
    events: tuple[Event, ...]
    turn: int = 0
    dealt: tuple[Cards, ...] = ()
    hands: tuple[Cards, ...] = ()
    top_card: Card | None = None  # the starter, turned or not
    discards: tuple[Cards, ...] = ((), ())
    played: tuple[Played, ...] = ()
    pile: Cards = ()
    said_go: int | None = None
    lowest: tuple[int, ...] = (1, 1)


class View(NamedTuple):
    seat: int
    turn: int | None  # the seat to move, or None when the game is over
    pegging: str  # "cardpro" or "standard"
    round: int  # from 0
    dealer: int
    scores: tuple[int, ...]  # by seat
    back_pegs: tuple[int, ...]  # by seat, the score before its latest points
    hand: Cards  # not yet discarded or played, in the order dealt
    sizes: tuple[int, ...]  # by seat, the cards still held
    discards: Cards  # this seat's two cards in the crib
    crib_size: int  # 0, 2 or 4
    starter: Card | None  # None until both have discarded
    played: tuple[Played, ...]  # this round's cards in order, covered ones included
    pile: Cards  # the last of those: the cards since the count restarted
    count: int  # type: ignore[assignment]  # of the pile
    said_go: int | None  # the seat that has said go on this pile
    lowest: tuple[int, ...]  # by seat, the least that its cards can count, as its goes show
    events: tuple[Event, ...]  # what the last move, or the opening deal, did


def playable(hand: Cards, count: int) -> Cards:
    return tuple(card for card in hand if count + value(card) <= LIMIT)


def deal(number: int, pegging: str = "cardpro") -> State:
    dealer, cuts = cut(rng_for(number, _CUT_SHUFFLE), lambda card: -card.rank)
    return _deal_round(State(number, pegging, 0, dealer, (0, 0), (0, 0), cuts))


def _deal_round(state: State) -> State:
    pack = shuffled(state.number, 2 * state.round)
    hands = (pack[0:12:2], pack[1:12:2])
    state = state._replace(turn=1 - state.dealer, dealt=hands, hands=hands, top_card=pack[12])
    return _with_event(state, Dealt(state.dealer, ()))


def _starter(state: State) -> Card | None:
    return state.top_card if all(state.discards) else None


def _as_seen(event: Event, state: State, seat: int) -> Event:
    if isinstance(event, Dealt):
        return event._replace(hand=state.dealt[seat])
    if isinstance(event, Discarded) and event.seat == seat:
        return event._replace(cards=state.discards[seat])
    return event


def view(state: State, seat: int) -> View:
    return View(
        seat=seat,
        turn=turn(state),
        pegging=state.pegging,
        round=state.round,
        dealer=state.dealer,
        scores=state.scores,
        back_pegs=state.back_pegs,
        hand=state.hands[seat],
        sizes=tuple(map(len, state.hands)),
        discards=state.discards[seat],
        crib_size=sum(map(len, state.discards)),
        starter=_starter(state),
        played=state.played,
        pile=state.pile,
        count=count_of(state.pile),
        said_go=state.said_go,
        lowest=state.lowest,
        events=tuple(_as_seen(event, state, seat) for event in state.events),
    )


def moves(view: View) -> list[str]:
    if view.turn != view.seat:
        return []
    if view.starter is None:
        return [f"{first}-{second}" for first, second in combinations(view.hand, 2)]
    return [str(card) for card in playable(view.hand, view.count)]


def turn(state: State) -> int | None:
    return None if _over(state) else state.turn


def _over(state: State) -> bool:
    return GAME in state.scores


def _with_event(state: State, event: Event) -> State:
    return state._replace(events=(*state.events, event))


def _advance(state: State, seat: int, items: tuple[Item, ...]) -> State:
    if not items:
        return state
    return state._replace(
        scores=replaced(state.scores, seat, min(GAME, state.scores[seat] + total(items))),
        back_pegs=replaced(state.back_pegs, seat, state.scores[seat]),
    )


def _peg(state: State, seat: int, *items: Item) -> State:
    state = _advance(state, seat, items)
    return _with_event(state, Pegged(seat, items, state.scores[seat])) if items else state


def play(state: State, move: str) -> State:
    if _over(state):
        raise IllegalMove("the game is over")
    seat, starter = state.turn, _starter(state)
    cards = cards_in(move, 1, "8H") if starter else cards_in(move, 2, "5D-KS")
    for card in cards:
        if card not in state.hands[seat]:
            raise IllegalMove(f"{card} is not in your hand")
    hands = replaced(state.hands, seat, without(state.hands[seat], *cards))
    state = state._replace(hands=hands, events=())
    return _play_card(state, seat, cards[0], starter) if starter else _discard(state, seat, cards)


def _discard(state: State, seat: int, cards: Cards) -> State:
    in_order = tuple(card for card in state.dealt[seat] if card in cards)
    state = state._replace(discards=replaced(state.discards, seat, in_order), turn=1 - seat)
    state = _with_event(state, Discarded(seat, ()))
    if starter := _starter(state):
        state = _with_event(state, StarterTurned(starter))
        if starter.rank == JACK:
            state = _peg(state, state.dealer, Item("his heels", 2, (starter,)))
    return state


def _play_card(state: State, seat: int, card: Card, starter: Card) -> State:
    other, pile = 1 - seat, (*state.pile, card)
    count = count_of(pile)
    if count > LIMIT:
        raise IllegalMove("the count may not pass 31")
    played = Played(seat, card, count)
    state = _with_event(state._replace(pile=pile, played=(*state.played, played)), played)
    state = _peg(state, seat, *peg_items(pile, state.pegging))
    if _over(state):
        return state

    if count < LIMIT:
        if playable(state.hands[other], count):
            return state._replace(turn=other)
        if state.hands[other] and state.said_go is None:
            state = _with_event(_stuck(state, other)._replace(said_go=other), Go(other))
        if playable(state.hands[seat], count):
            return state
        name = "go" if any(state.hands) else "last card"
        state = _peg(_stuck(state, seat), seat, Item(name, 1, (card,)))
        if _over(state):
            return state

    if not any(state.hands):
        return _show(state, starter)
    leader = other if state.hands[other] else seat
    return _with_event(state._replace(pile=(), said_go=None, turn=leader), CountRestarted(leader))


def _stuck(state: State, seat: int) -> State:
    """Everyone now knows that each card this seat holds would pass 31."""
    if not state.hands[seat]:
        return state
    lowest = max(state.lowest[seat], LIMIT + 1 - count_of(state.pile))
    return state._replace(lowest=replaced(state.lowest, seat, lowest))


def _show(state: State, starter: Card) -> State:
    dealer, pone = state.dealer, 1 - state.dealer
    for seat, cards, is_crib in (
        (pone, without(state.dealt[pone], *state.discards[pone]), False),
        (dealer, without(state.dealt[dealer], *state.discards[dealer]), False),
        (dealer, state.discards[pone] + state.discards[dealer], True),
    ):
        items = show_items(cards, starter, is_crib)
        state = _advance(state, seat, items)
        state = _with_event(state, Shown(seat, cards, starter, is_crib, items, state.scores[seat]))
        if _over(state):
            return state
    carried = (state.scores, state.back_pegs, state.events)
    return _deal_round(State(state.number, state.pegging, state.round + 1, pone, *carried))


def scores(state: State) -> tuple[int, ...]:
    return state.scores


def winner(state: State) -> int | None:
    return state.scores.index(GAME) if _over(state) else None


RULES = Rules(
    2, deal, turn, view, moves, play, scores, winner, options=(PEGGING,), held=lambda s: s.dealt
)
