"""Hi-Lo: six rows of eight cards, each guessed higher or lower than the one before."""

from typing import NamedTuple

from retro.cards import Card, Cards, ace_high, shuffled
from retro.games.rules import IllegalMove, Rules, Scale

ROW, CARDS = 8, 48
RIGHT, WRONG, EQUAL, FREE = "right", "wrong", "equal", "free"


class State(NamedTuple):
    pack: Cards
    outcomes: tuple[str, ...] = (FREE,)  # one for each card turned


class View(NamedTuple):
    turned: Cards
    outcomes: tuple[str, ...]

    @property
    def percentage(self) -> int:
        """Right guesses, rounded half up. Equal ranks are left out."""
        right = self.outcomes.count(RIGHT)
        counted = right + self.outcomes.count(WRONG)
        return (200 * right + counted) // (2 * counted) if counted else 0


def deal(number: int) -> State:
    return State(shuffled(number)[:CARDS])


def view(state: State, seat: int = 0) -> View:
    return View(state.pack[: len(state.outcomes)], state.outcomes)


def moves(view: View) -> list[str]:
    return ["higher", "lower"]


def turn(state: State) -> int | None:
    return 0 if len(state.outcomes) < CARDS else None


def outcome(last: Card, card: Card, guess: str) -> str:
    if card.rank == last.rank:
        return EQUAL
    return RIGHT if (ace_high(card) > ace_high(last)) == (guess == "higher") else WRONG


def play(state: State, move: str) -> State:
    if move not in ("higher", "lower"):
        raise IllegalMove("a guess is higher or lower")
    turned = len(state.outcomes)
    outcomes = (*state.outcomes, outcome(state.pack[turned - 1], state.pack[turned], move))
    if len(outcomes) % ROW == 0 and len(outcomes) < CARDS:
        outcomes += (FREE,)
    return State(state.pack, outcomes)


RULES = Rules(
    1, deal, turn, view, moves, play,
    scores=lambda state: (state.outcomes.count(RIGHT),),
    scale=Scale("right guesses", 42),
    contest=False,
)  # fmt: skip
