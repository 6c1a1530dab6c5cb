"""Calculation: build four foundations by ones, twos, threes and fours."""

from typing import NamedTuple

from retro.cards import Card, Cards, a_rank, shuffled
from retro.games.rules import IllegalMove, Rules, Scale, replaced, without

HAND = "H"
FOUNDATIONS = "1234"
WASTEPILES = "5678"
SEQUENCES = tuple(tuple((step * n - 1) % 13 + 1 for n in range(1, 14)) for step in (1, 2, 3, 4))
CARD_POINTS, FOUNDATION_BONUS, WINNING_SCORE = 5, 15, 300


class State(NamedTuple):
    foundations: tuple[Cards, ...]
    wastepiles: tuple[Cards, ...]  # the top card is last
    hand: Cards  # the turned card is first
    last_move: str | None = None


class View(NamedTuple):
    foundations: tuple[Cards, ...]
    wastepiles: tuple[Cards, ...]
    card: Card | None  # the turned card
    unturned: int
    last_move: str | None

    def top(self, pile: str) -> Card | None:
        if pile == HAND:
            return self.card
        cards = (self.foundations + self.wastepiles)[int(pile) - 1]
        return cards[-1] if cards else None

    def needs(self, foundation: str) -> int | None:
        """The rank that a foundation takes next, or None when it is complete."""
        index = FOUNDATIONS.index(foundation)
        height = len(self.foundations[index])
        return SEQUENCES[index][height] if height < 13 else None

    def takers(self, pile: str) -> list[str]:
        """The foundations that need the card of the hand or of a wastepile."""
        card = None if pile in FOUNDATIONS else self.top(pile)
        return [name for name in FOUNDATIONS if card and self.needs(name) == card.rank]

    @property
    def placed(self) -> int:
        """Cards played to the foundations, out of 48."""
        return sum(map(len, self.foundations)) - 4


def deal(number: int) -> State:
    pack = shuffled(number)
    bases = [next(card for card in pack if card.rank == rank) for rank in (1, 2, 3, 4)]
    return State(tuple((base,) for base in bases), ((),) * 4, without(pack, *bases))


def view(state: State, seat: int = 0) -> View:
    card = state.hand[0] if state.hand else None
    return View(state.foundations, state.wastepiles, card, len(state.hand[1:]), state.last_move)


def moves(view: View) -> list[str]:
    needs = [(foundation, view.needs(foundation)) for foundation in FOUNDATIONS]
    builds = [
        source + foundation
        for source in HAND + WASTEPILES
        if (card := view.top(source))
        for foundation, rank in needs
        if card.rank == rank
    ]
    return builds + [HAND + pile for pile in WASTEPILES if view.card]


def only_build(view: View, pile: str) -> str:
    """The move that sends a pile's card to the one foundation that takes it."""
    takers = view.takers(pile)
    if len(takers) > 1:
        raise IllegalMove(f"it fits {', '.join(takers[:-1])} and {takers[-1]}: you choose")
    if not takers:
        raise IllegalMove("no foundation takes that card")
    return pile + takers[0]


def turn(state: State) -> int | None:
    return 0 if state.hand or moves(view(state)) else None


def _card_moved(view: View, move: str) -> Card:
    if len(move) != 2 or move[0] not in HAND + "12345678" or move[1] not in "12345678":
        raise IllegalMove("a move goes from H or 5-8 to 1-8, like H5 or 52")
    source, target = move[0], move[1]
    if source in FOUNDATIONS:
        raise IllegalMove("foundation cards never move")
    card = view.top(source)
    if card is None:
        raise IllegalMove("the hand is empty" if source == HAND else f"pile {source} is empty")
    if target in WASTEPILES:
        if source != HAND:
            raise IllegalMove("a waste card may go only to a foundation")
    elif (needed := view.needs(target)) is None:
        raise IllegalMove(f"foundation {target} is complete")
    elif needed != card.rank:
        raise IllegalMove(f"foundation {target} needs {a_rank(needed)}")
    return card


def play(state: State, move: str) -> State:
    card = _card_moved(view(state), move)
    piles, hand = state.foundations + state.wastepiles, state.hand
    if move[0] == HAND:
        hand = hand[1:]
    else:
        source = int(move[0]) - 1
        piles = replaced(piles, source, piles[source][:-1])
    target = int(move[1]) - 1
    piles = replaced(piles, target, (*piles[target], card))
    return State(piles[:4], piles[4:], hand, move)


def scores(state: State) -> tuple[int]:
    complete = sum(len(foundation) == 13 for foundation in state.foundations)
    return (CARD_POINTS * view(state).placed + FOUNDATION_BONUS * complete,)


def winner(state: State) -> int | None:
    return 0 if scores(state) == (WINNING_SCORE,) else None


RULES = Rules(
    1, deal, turn, view, moves, play, scores,
    winner=winner,
    scale=Scale("cards", 48),
    solved_days=7305,
    cards_placed=lambda state: view(state).placed,
)  # fmt: skip
