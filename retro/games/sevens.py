"""Sevens: build each suit up and down from its seven, and be the first out."""

from collections.abc import Iterator
from typing import NamedTuple

from retro.cards import BY_NAME, PACK, Card, Cards, random_below, rank_name, rng_for, shuffled
from retro.games.rules import IllegalMove, Rules, Scale, cards_from, replaced, without

SEATS = 3
PASS = "pass"
FIRST_CARD = BY_NAME["7D"]


class Dealt(NamedTuple):
    hand: Cards  # this seat's 17 cards


class Laid(NamedTuple):
    seat: int
    card: Card


class Passed(NamedTuple):
    seat: int


class WentOut(NamedTuple):
    seat: int
    place: int  # 1 or 2; the second ends the game


Event = Dealt | Laid | Passed | WentOut


class State(NamedTuple):
    dealt: tuple[Cards, ...]
    hands: tuple[Cards, ...]
    turn: int | None
    table: Cards = (FIRST_CARD,)
    history: tuple[Laid | Passed, ...] = ()
    places: tuple[int, ...] = (0,) * SEATS
    events: tuple[Event, ...] = (Dealt(()),)


class View(NamedTuple):
    seat: int
    turn: int | None  # the seat to move, or None when the game is over
    hand: Cards  # sorted by suit, then rank
    sizes: tuple[int, ...]  # by seat, the cards still held
    table: Cards  # in the order laid, from the 7 of diamonds
    history: tuple[Laid | Passed, ...]  # every turn so far
    places: tuple[int, ...]  # by seat, the finishing place; 0 until out
    events: tuple[Event, ...]  # what the last move, or the opening deal, did


def support(card: Card) -> Card | None:
    """The card that must be on the table first. A seven needs none."""
    if card.rank == 7:
        return None
    return Card(card.rank + (1 if card.rank < 7 else -1), card.suit)


def fitting(cards: Cards, table: Cards) -> Cards:
    """Those of the cards that can be laid now."""
    laid = {None, *table}
    return tuple(card for card in cards if card not in laid and support(card) in laid)


def lacks(view: View, seat: int) -> Cards:
    """The cards that a seat's passes show it never held."""
    known: Cards = ()
    laid = 1
    for made in view.history:
        if isinstance(made, Laid):
            laid += 1
        elif made.seat == seat:
            known += without(fitting(PACK, view.table[:laid]), *known)
    return known


def played_out(view: View) -> Iterator[View]:
    """After the game, the view as the last seat lays each card that it has left.

    These are not moves, since they decide nothing, and a record ends before them.
    """
    while view.turn is None and any(view.sizes):
        seat = view.places.index(0)
        card = fitting(PACK, view.table)[0]
        view = view._replace(
            hand=tuple(held for held in view.hand if held != card),
            sizes=replaced(view.sizes, seat, view.sizes[seat] - 1),
            table=(*view.table, card),
            history=(*view.history, Laid(seat, card)),
            places=replaced(view.places, seat, SEATS if view.sizes[seat] == 1 else 0),
        )
        yield view


def held_when_won(view: View) -> list[int]:
    """By seat, the cards still held when the first seat went out, or now if none has."""
    held = [(len(PACK) - 1) // SEATS] * SEATS
    for made in view.history:
        if isinstance(made, Laid) and all(held):
            held[made.seat] -= 1
    return held


def deal(number: int) -> State:
    pack = without(shuffled(number), FIRST_CARD)
    hands = tuple(tuple(sorted(pack[seat::SEATS], key=PACK.index)) for seat in range(SEATS))
    return State(hands, hands, turn=random_below(rng_for(number, 1), SEATS))


def view(state: State, seat: int) -> View:
    return View(
        seat=seat,
        turn=state.turn,
        hand=state.hands[seat],
        sizes=tuple(map(len, state.hands)),
        table=state.table,
        history=state.history,
        places=state.places,
        events=tuple(Dealt(state.dealt[seat]) if type(e) is Dealt else e for e in state.events),
    )


def moves(view: View) -> list[str]:
    if view.turn != view.seat:
        return []
    return [str(card) for card in fitting(view.hand, view.table)] or [PASS]


def turn(state: State) -> int | None:
    return state.turn


def play(state: State, move: str) -> State:
    seat = state.turn
    if seat is None:
        raise IllegalMove("the game is over")
    state = _pass(state, seat) if move == PASS else _lay(state, seat, move)
    waiting = [other % SEATS for other in range(seat + 1, seat + 1 + SEATS)]
    waiting = [other for other in waiting if state.hands[other]]
    return state._replace(turn=waiting[0] if len(waiting) > 1 else None)


def _pass(state: State, seat: int) -> State:
    if fitting(state.hands[seat], state.table):
        raise IllegalMove("you may not pass while you can play")
    passed = Passed(seat)
    return state._replace(history=(*state.history, passed), events=(passed,))


def _lay(state: State, seat: int, move: str) -> State:
    (card,) = cards_from(state.hands[seat], move, 1, "6D or pass")
    if (needed := support(card)) and needed not in state.table:
        seven = Card(7, card.suit)
        missing = needed if seven in state.table else seven
        raise IllegalMove(f"the {rank_name(missing.rank)} of {card.suit.plural} comes first")
    laid = Laid(seat, card)
    state = state._replace(
        hands=replaced(state.hands, seat, without(state.hands[seat], card)),
        table=(*state.table, card),
        history=(*state.history, laid),
        events=(laid,),
    )
    if state.hands[seat]:
        return state
    place = max(state.places) + 1
    places = replaced(state.places, seat, place)
    return state._replace(places=places, events=(laid, WentOut(seat, place)))


RULES = Rules(
    SEATS, deal, turn, view, moves, play,
    scores=lambda state: state.places,
    winner=lambda state: state.places.index(1) if 1 in state.places else None,
    scale=Scale("place", SEATS),
    scores_are_places=True,
    settled=lambda state: state.places[0] > 0,
    held=lambda state: state.dealt,
)  # fmt: skip
