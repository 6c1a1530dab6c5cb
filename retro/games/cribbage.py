"""Cribbage for two, to 121. What the cards score is in cribbage_scoring."""

from itertools import combinations
from typing import NamedTuple

from retro.cards import JACK, Card, Cards, rng_for, shuffled
from retro.games import cribbage_scoring as scoring, rules
from retro.games.cribbage_scoring import LIMIT, Item, count_of, total, value
from retro.games.cutting import Cut, cut
from retro.games.rules import IllegalMove, Option, cards_from, replaced, without

GAME = 121
PEGGING = Option("pegging", "cardpro", tuple(scoring.OF_A_KIND), is_addition=True)
COUNTING = Option("counting", "computer", ("computer", "own", "muggins"), is_addition=True)
SKUNK = Option("skunk", "single", ("single", "double"), is_addition=True)  # It counts in a match.
# This option chooses only the first round's dealer.
DEALER = Option("dealer", "cut", ("player", "computer", "cut"), is_addition=True, changes_deal=True)
SKUNK_LINES = (91, 61)  # A loser short of these is skunked, and double skunked.
COUNTS = {f"count-{points}": points for points in range(30)}
_COUNTER = 0  # the seat that may count its own hands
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
    """Points that are not shown: for a card, a "go", the "last card", "his heels" or "muggins"."""

    seat: int
    items: tuple[Item, ...]
    score: int  # the seat's score afterwards, at most 121


class Go(NamedTuple):
    seat: int  # holds cards, and none of them fits


class CountRestarted(NamedTuple):
    leader: int


class ToCount(NamedTuple):
    """The show waits for the player's own count."""

    cards: Cards
    is_crib: bool


class Shown(NamedTuple):
    seat: int
    cards: Cards
    starter: Card
    is_crib: bool
    items: tuple[Item, ...]  # empty when the cards score nothing
    score: int  # the seat's score afterwards, at most 121
    claimed: int | None = None  # the player's own count


_PeggingEvent = Played | Pegged | Go | CountRestarted
Event = Cut | Dealt | Discarded | StarterTurned | _PeggingEvent | ToCount | Shown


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
    counting: str = "computer"
    shown: tuple[Shown, ...] = ()
    to_count: ToCount | None = None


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
    shown: tuple[Shown, ...] = ()  # this round's hands that have been counted
    to_count: ToCount | None = None


def playable(hand: Cards, count: int) -> Cards:
    return tuple(card for card in hand if count + value(card) <= LIMIT)


def deal(
    number: int, pegging: str = "cardpro", counting: str = "computer", dealer: str = "cut"
) -> State:
    first, cuts = cut(rng_for(number, _CUT_SHUFFLE), lambda card: -card.rank)
    if dealer != "cut":
        first, cuts = int(dealer == "computer"), ()
    return _deal_round(State(number, pegging, 0, first, (0, 0), (0, 0), cuts, counting=counting))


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
        shown=state.shown,
        to_count=state.to_count,
    )


def moves(view: View) -> list[str]:
    if view.turn != view.seat:
        return []
    if view.to_count:
        return list(COUNTS)
    if view.starter is None:
        return [f"{first}-{second}" for first, second in combinations(view.hand, 2)]
    return [str(card) for card in playable(view.hand, view.count)]


def turn(state: State) -> int | None:
    return None if _over(state) else state.turn


def _over(state: State) -> bool:
    return GAME in state.scores


def _with_event(state: State, event: Event) -> State:
    return state._replace(events=(*state.events, event))


def _advance(state: State, seat: int, points: int) -> State:
    if not points:
        return state
    return state._replace(
        scores=replaced(state.scores, seat, min(GAME, state.scores[seat] + points)),
        back_pegs=replaced(state.back_pegs, seat, state.scores[seat]),
    )


def _peg(state: State, seat: int, *items: Item) -> State:
    state = _advance(state, seat, total(items))
    return _with_event(state, Pegged(seat, items, state.scores[seat])) if items else state


def play(state: State, move: str) -> State:
    if _over(state):
        raise IllegalMove("the game is over")
    seat, starter = state.turn, _starter(state)
    if state.to_count and starter:
        if move not in COUNTS:
            raise IllegalMove("count your cards now, from count-0 to count-29")
        return _show(state._replace(to_count=None, events=()), starter, COUNTS[move])
    size, example = (1, "8H") if starter else (2, "5D-KS")
    cards = cards_from(state.hands[seat], move, size, example)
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
    state = _peg(state, seat, *scoring.peg_items(pile, state.pegging))
    if _over(state):
        return state

    if count < LIMIT:
        if playable(state.hands[other], count):
            return state._replace(turn=other)
        if state.hands[other] and state.said_go is None:
            state = _with_event(_cannot_play(state, other)._replace(said_go=other), Go(other))
        if playable(state.hands[seat], count):
            return state
        name = "go" if any(state.hands) else "last card"
        state = _peg(_cannot_play(state, seat), seat, Item(name, 1, (card,)))
        if _over(state):
            return state

    if not any(state.hands):
        return _show(state, starter)
    leader = other if state.hands[other] else seat
    return _with_event(state._replace(pile=(), said_go=None, turn=leader), CountRestarted(leader))


def _cannot_play(state: State, seat: int) -> State:
    """Everyone now knows that each card this seat holds would pass 31."""
    if not state.hands[seat]:
        return state
    lowest = max(state.lowest[seat], LIMIT + 1 - count_of(state.pile))
    return state._replace(lowest=replaced(state.lowest, seat, lowest))


def _show(state: State, starter: Card, claimed: int | None = None) -> State:
    """Go on with the show. `claimed` is the player's count of the cards at which it stopped."""
    dealer, pone = state.dealer, 1 - state.dealer
    hands = (
        (pone, without(state.dealt[pone], *state.discards[pone]), False),
        (dealer, without(state.dealt[dealer], *state.discards[dealer]), False),
        (dealer, state.discards[pone] + state.discards[dealer], True),
    )
    for seat, cards, is_crib in hands[len(state.shown) :]:
        if seat == _COUNTER and state.counting != "computer" and claimed is None:
            waiting = ToCount(cards, is_crib)
            return _with_event(state._replace(turn=seat, to_count=waiting), waiting)
        items = scoring.show_items(cards, starter, is_crib)
        true = total(items)
        said = claimed if state.counting == "muggins" and claimed is not None else true
        state = _advance(state, seat, min(said, true))
        shown = Shown(seat, cards, starter, is_crib, items, state.scores[seat], claimed)
        state, claimed = _with_event(state._replace(shown=(*state.shown, shown)), shown), None
        if said != true and not _over(state):
            state = _peg(state, 1 - seat, Item("muggins", abs(said - true), ()))
        if _over(state):
            return state
    carried = state.scores, state.back_pegs, state.events
    following = State(state.number, state.pegging, state.round + 1, pone, *carried)
    return _deal_round(following._replace(counting=state.counting))


def skunks(scores: tuple[int, ...], loser: int) -> int:
    """0, 1 for a skunk, or 2 for a double skunk."""
    if scores[1 - loser] < SKUNK_LINES[0]:
        return 0  # Resigning escapes a skunk only before the winner has passed the line.
    return sum(scores[loser] < line for line in SKUNK_LINES)


def _loser_deals(player_won: bool) -> rules.Options:
    return {"dealer": "computer" if player_won else "player"}


RULES = rules.Rules(
    2, deal, turn, view, moves, play,
    scores=lambda state: state.scores,
    winner=lambda state: state.scores.index(GAME) if _over(state) else None,
    scale=rules.Scale("points", GAME, measures_skill=False),
    options=(PEGGING, COUNTING, DEALER),
    held=lambda state: state.dealt,
    double_win=rules.DoubleWin(SKUNK, skunks),
    next_options=_loser_deals,
)  # fmt: skip
