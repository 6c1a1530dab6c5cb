"""Twenty 1s: play the pack onto five columns, none of which may pass 21."""

from typing import NamedTuple

from retro.cards import ACE, Card, Cards, shuffled
from retro.games import rules
from retro.games.rules import IllegalMove, Option, Rules, Scale, number_in, replaced

COLUMNS, TARGET, FULL_COLUMN = 5, 21, 5
LEVELS = {"easy": (180, 7), "normal": (120, 5), "hard": (90, 3)}  # seconds, passes


class State(NamedTuple):
    pack: Cards  # the turned card is first
    columns: tuple[Cards, ...]
    passes: int
    gone: Cards = ()  # passed or cleared
    cleared: Cards = ()  # the column that the last move cleared
    last_move: str | None = None


class View(NamedTuple):
    card: Card | None
    unturned: int
    columns: tuple[Cards, ...]
    passes: int
    gone: Cards
    cleared: Cards
    last_move: str | None


def total(column: Cards) -> int:
    """Court cards count 10, and aces 1."""
    return sum(min(card.rank, 10) for card in column)


def totals(column: Cards) -> tuple[int, ...]:
    """The total, and also the total with an ace as 11 where that does not pass 21."""
    low = total(column)
    has_ace = any(card.rank == ACE for card in column)
    return (low, low + 10) if has_ace and low + 10 <= TARGET else (low,)


def clears(column: Cards) -> bool:
    return TARGET in totals(column) or len(column) == FULL_COLUMN


def deal(number: int, seconds: int, passes: int, timing: str = rules.TIMED) -> State:
    return State(shuffled(number), ((),) * COLUMNS, passes)


def view(state: State, seat: int = 0) -> View:
    return View(state.pack[0] if state.pack else None, len(state.pack[1:]), *state[1:])


def moves(view: View) -> list[str]:
    if view.card is None:
        return []
    fits = [
        str(number)
        for number, column in enumerate(view.columns, 1)
        if total((*column, view.card)) <= TARGET
    ]
    return [*fits, "pass"] if view.passes else fits


def turn(state: State) -> int | None:
    return 0 if moves(view(state)) else None


def play(state: State, move: str) -> State:
    card = state.pack[0]
    after = state._replace(pack=state.pack[1:], cleared=(), last_move=move)
    if move == "pass":
        if not state.passes:
            raise IllegalMove("you have no passes left")
        return after._replace(passes=state.passes - 1, gone=(*state.gone, card))
    index = number_in(move, COLUMNS, "column")
    column = (*state.columns[index], card)
    if total(column) > TARGET:
        raise IllegalMove(f"that would make {total(column)}, over 21")
    if clears(column):
        after, column = after._replace(gone=state.gone + column, cleared=column), ()
    return after._replace(columns=replaced(state.columns, index, column))


RULES = Rules(
    1, deal, turn, view, moves, play,
    scores=lambda state: (52 - len(state.pack),),
    winner=lambda state: None if state.pack else 0,
    scale=Scale("cards", 52),
    options=(
        Option("seconds", LEVELS["normal"][0], range(1, 3601), changes_deal=True),
        Option("passes", LEVELS["normal"][1], range(53), changes_deal=True),
        rules.TIMING,
    ),
    time_limit=rules.seconds_allowed,
)  # fmt: skip
