"""What every game provides, and the helpers that their modules share."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar

from retro.cards import BY_NAME, Card, Cards

# The defaults let a bare `Rules` or `Match` stand for any game. Python 3.11 has no such defaults,
# so only the type checker is told of them.
if TYPE_CHECKING:
    import typing_extensions

    State = typing_extensions.TypeVar("State", default=Any)
    View = typing_extensions.TypeVar("View", default=Any)
else:
    State, View = TypeVar("State"), TypeVar("View")
Item = TypeVar("Item")
Options = dict[str, int | str]


class IllegalMove(ValueError):
    """A move that the rules refuse. The message says why, in words for the player."""


class Option(NamedTuple):
    name: str
    default: int | str
    allowed: range | tuple[str, ...]
    is_addition: bool = False  # The manual lacks this option.
    changes_deal: bool = False  # It changes the cards or the task, so a daily deal has the default.
    # Any value but the default makes a variant, which shuffles apart from the manual's game. So
    # playing one tells nothing of the other, although they have the same deal number.
    makes_variant: bool = False

    def checked(self, value: object) -> int | str:
        text = str(value).strip().lower()
        if isinstance(self.allowed, range):
            if text.isdecimal() and len(text) < 10 and int(text) in self.allowed:
                return int(text)
            choices = f"a number from {self.allowed[0]} to {self.allowed[-1]}"
            if self.allowed.step > 1:
                choices = " or ".join(map(str, self.allowed))
        elif text in self.allowed:
            return text
        else:
            choices = " or ".join(self.allowed)
        raise ValueError(f"{self.name} must be {choices}, not {value!r:.40}")


def variant_option(name: str, default: int | str, allowed: range | tuple[str, ...]) -> Option:
    """An option that offers an easier game than the manual's."""
    return Option(name, default, allowed, is_addition=True, changes_deal=True, makes_variant=True)


# A game with a clock may be played without it. The cards are the same, even in a daily deal.
TIMED, UNTIMED = "timed", "untimed"
TIMING = Option("timing", TIMED, (TIMED, UNTIMED), is_addition=True)


def seconds_allowed(options: Options) -> int | None:
    return None if options[TIMING.name] == UNTIMED else int(options["seconds"])


class Scale(NamedTuple):
    """What a game's score counts, in the statistics."""

    unit: str
    most: int = 0  # A chart's axis ends here, or at the highest score if this is 0.
    measures_skill: bool = True  # Otherwise the score says little beyond who won.


class DoubleWin(NamedTuple):
    """A win so large that a match may count it as two games."""

    option: Option  # Its value is "double" when the player wants that.
    applies: Callable[[tuple[int, ...], int], int]  # It is given the scores and the loser.


class Rules(NamedTuple, Generic[State, View]):
    """A game, as functions over frozen states."""

    seats: int
    deal: Callable[..., State]  # It takes the deal number, and the options as keywords.
    turn: Callable[[State], int | None]  # This is the seat to move, or None at the end.
    view: Callable[[State, int], View]
    moves: Callable[[View], list[str]]  # They come from the view, so that they give nothing away.
    play: Callable[[State, str], State]  # It moves for the seat in turn, or raises IllegalMove.
    scores: Callable[[State], tuple[int, ...]]
    scale: Scale
    winner: Callable[[State], int | None] = lambda state: None
    options: tuple[Option, ...] = ()
    # The seconds that these options allow, or None if there is no clock.
    time_limit: Callable[[Options], int | None] = lambda options: None
    clock_waits: bool = False  # The clock starts on the first move, not at the deal.
    contest: bool = True  # Otherwise there is a score, but nobody wins or loses.
    low_score_is_best: bool = False
    scores_are_places: bool = False  # 1 means first, and 0 means not out yet.
    settled: Callable[[State], bool] = lambda state: False  # The player's result is already sure.
    held: Callable[[State], tuple[Cards, ...]] | None = None  # These are the round's dealt hands.
    cards_placed: Callable[[State], int] | None = None  # Card Pro scores these in place of points.
    double_win: DoubleWin | None = None
    # What changes for the next game of a match, given whether the player won this one.
    next_options: Callable[[bool], Options] = lambda won: {}
    closing_move: str = ""  # It only ends the game, so it is not counted as a move.
    # Where solving a deal is too slow, so many daily deals were solved once, and they repeat.
    solved_days: int = 0


def all_in_sight(state: Item, seat: int) -> Item:
    """The view in a game that hides nothing."""
    return state


def cards_in(move: str, count: int, example: str) -> Cards:
    """The different cards that a move names, joined by hyphens."""
    names = move.split("-")
    if len(names) != count or not all(name in BY_NAME for name in names):
        raise IllegalMove(f"a move here looks like {example}")
    if len(set(names)) != count:
        raise IllegalMove("the same card is named twice")
    return tuple(BY_NAME[name] for name in names)


def cards_from(hand: Cards, move: str, count: int, example: str) -> Cards:
    """The cards that a move names, which must all be in the hand."""
    cards = cards_in(move, count, example)
    if missing := without(cards, *hand):
        raise IllegalMove(f"{missing[0]} is not in your hand")
    return cards


def number_in(move: str, last: int, thing: str) -> int:
    """The index, from 0, of a place that a move numbers from 1."""
    names = [str(number) for number in range(1, last + 1)]
    if move not in names:
        raise IllegalMove(f"a {thing} is a number from 1 to {last}")
    return names.index(move)


def place_of(card: Card, table: Sequence[Card | None]) -> int:
    if card not in table:
        raise IllegalMove(f"{card} is not on the table")
    return table.index(card)


def replaced(items: tuple[Item, ...], index: int, item: Item) -> tuple[Item, ...]:
    return (*items[:index], item, *items[index + 1 :])


def swapped(items: tuple[Item, ...], first: int, second: int) -> tuple[Item, ...]:
    return replaced(replaced(items, first, items[second]), second, items[first])


def without(cards: Cards, *gone: Card) -> Cards:
    return tuple(card for card in cards if card not in gone)
