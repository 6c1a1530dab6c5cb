"""Find the Lady: follow the queen of hearts through twenty swaps."""

from typing import NamedTuple

from retro.cards import ACE, QUEEN, Card, Cards, Suit, random_below, rng_for, shuffled
from retro.games.rules import Rules, Scale, all_in_sight, number_in, swapped, variant_option

LADY = Card(QUEEN, Suit.HEARTS)
PLACES, SWAPS = 5, 20
NORMAL, SLOW = "normal", "slow"


class State(NamedTuple):
    """The cards are shown and then moved in plain sight, so the state is also the view."""

    shown: Cards
    swaps: tuple[tuple[int, int], ...]  # the lady's place, and where she goes
    guess: int | None = None

    def row_after(self, swaps: int = SWAPS) -> Cards:
        row = self.shown
        for places in self.swaps[:swaps]:
            row = swapped(row, *places)
        return row


View = State


def deal(number: int, pace: str = NORMAL) -> State:
    shuffle = 0 if pace == NORMAL else 2
    shown = tuple(card for card in shuffled(number, shuffle) if card == LADY or card.rank == ACE)
    rng, place, swaps = rng_for(number, shuffle + 1), shown.index(LADY), []
    for _ in range(SWAPS):
        other = (place + 1 + random_below(rng, PLACES - 1)) % PLACES
        swaps.append((place, other))
        place = other
    return State(shown, tuple(swaps))


def moves(view: View) -> list[str]:
    return [str(place + 1) for place in range(PLACES)]


def turn(state: State) -> int | None:
    return 0 if state.guess is None else None


def play(state: State, move: str) -> State:
    return state._replace(guess=number_in(move, PLACES, "position"))


def _found(state: State) -> bool:
    return state.guess == state.row_after().index(LADY)


RULES = Rules(
    1, deal, turn, all_in_sight, moves, play,
    scores=lambda state: (int(_found(state)),),
    winner=lambda state: 0 if _found(state) else None,
    scale=Scale("found", 1, measures_skill=False),
    options=(variant_option("pace", NORMAL, (NORMAL, SLOW)),),
)  # fmt: skip
