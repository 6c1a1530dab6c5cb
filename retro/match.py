"""One game being played: its history, undo and clock."""

from collections.abc import Mapping
from typing import Generic, TypeVar, cast

from retro import record
from retro.cards import LAST_DEAL, random_deal
from retro.games import game_named, rules_of
from retro.games.rules import IllegalMove, Options, Rules, State, View
from retro.record import BadRecord, Record

__all__ = ["BadRecord", "IllegalMove", "Match"]

PLAYER = 0
TICKS_A_SECOND = 50
FORFEITS = ("resign", "timeout")

_State = TypeVar("_State")
_View = TypeVar("_View")


def checked_options(game: str, given: Mapping[str, object]) -> Options:
    """Every option of the game, with its default unless it is given. Raises ValueError."""
    known = {option.name: option for option in rules_of(game).options}
    for name in given:
        if name not in known:
            choices = f"its options are {', '.join(known)}" if known else "it has none"
            raise ValueError(f"{game} has no option {name!r}; {choices}")
    return {name: o.checked(given.get(name, o.default)) for name, o in known.items()}


class Match(Generic[State, View]):
    """A deal number and the moves made so far. The player is seat 0.

    This is one game. What players call a match, of several games, is a `Series`.
    """

    def __init__(self, /, game: str, deal: int | None = None, **options: int | str) -> None:
        self.game = game_named(game)
        self.rules: Rules[State, View] = rules_of(game)
        self.deal = random_deal() if deal is None else deal
        if type(self.deal) is not int or not 1 <= self.deal <= LAST_DEAL:
            raise ValueError(f"a deal is a number from 1 to {LAST_DEAL:,}, not {deal!r}")
        self.options = checked_options(self.game, options)
        self.history: list[str] = []
        self.states: list[State] = [self.rules.deal(self.deal, **self.options)]
        self.undone: list[str] = []  # These are the moves that redo() would play, in order.
        self.ticks = 0

    def of(self, rules: Rules[_State, _View]) -> "Match[_State, _View]":
        """This same match, typed by its game: `match.of(whist.RULES).view()` is a `whist.View`."""
        if rules.play is not self.rules.play:
            raise TypeError(f"those are not the rules of {self.game}")
        return cast("Match[_State, _View]", self)

    @property
    def state(self) -> State:
        return self.states[-1]

    @property
    def forfeit(self) -> str | None:
        """'resign' or 'timeout', if that is how the game ended."""
        return self.history[-1] if self.history and self.history[-1] in FORFEITS else None

    @property
    def turn(self) -> int | None:
        """The seat to move, or None when the game is over."""
        return None if self.forfeit else self.rules.turn(self.state)

    @property
    def settled(self) -> bool:
        """Whether the player's result is certain, though others may still be playing."""
        return self.turn is None or self.rules.settled(self.state)

    @property
    def scores(self) -> tuple[int, ...]:
        return self.rules.scores(self.state)

    @property
    def winner(self) -> int | None:
        if self.turn is not None:
            return None
        if not self.forfeit or self.rules.settled(self.state):
            return self.rules.winner(self.state)
        # The player loses: to a computer that has already won, or else to the next seat.
        return None if self.rules.seats == 1 else self.rules.winner(self.state) or 1

    def view(self, seat: int = PLAYER) -> View:
        """All that a seat has seen, and nothing more."""
        if seat not in range(self.rules.seats):
            raise ValueError(f"{self.game} has no seat {seat!r}")
        return self.rules.view(self.state, seat)

    def moves(self) -> list[str]:
        seat = self.turn
        return [] if seat is None else self.rules.moves(self.view(seat))

    def play(self, move: str) -> None:
        """Make a move for the seat whose turn it is, or raise IllegalMove and change nothing."""
        if self.turn is None:
            raise IllegalMove("the game is over")
        move = record.normalise_move(str(move))
        self.states.append(self.state if move in FORFEITS else self.rules.play(self.state, move))
        self.history.append(move)
        self.undone = self.undone[1:] if self.undone[:1] == [move] else []

    def _previous_turn(self) -> int | None:
        for index in reversed(range(len(self.history))):
            if self.history[index] in FORFEITS or self.rules.turn(self.states[index]) == PLAYER:
                return index
        return None

    @property
    def can_undo(self) -> bool:
        """Whether the player has moved or forfeited."""
        return self._previous_turn() is not None

    @property
    def player_moves(self) -> int:
        """How many moves the player has made. Merely ending the game is not one."""
        no_moves = (*FORFEITS, self.rules.closing_move)
        made = zip(self.states, self.history, strict=False)
        return sum(move not in no_moves and self.rules.turn(s) == PLAYER for s, move in made)

    def undo(self) -> None:
        """Go back to the player's previous turn, or to the deal if there was none."""
        self.rewind(self._previous_turn() or 0)

    def rewind(self, moves_kept: int) -> None:
        taken_back = [move for move in self.history[moves_kept:] if move not in FORFEITS]
        self.undone = taken_back + self.undone
        del self.history[moves_kept:], self.states[moves_kept + 1 :]

    def redo(self) -> None:
        """Play again what the last undo took back."""
        while self.undone and self.turn is not None:
            self.play(self.undone[0])
            if self.turn == PLAYER:
                break

    @property
    def ticks_left(self) -> int | None:
        """The time left in frames, or None in a game without a clock."""
        seconds = self.rules.time_limit(self.options)
        return None if seconds is None else max(0, seconds * TICKS_A_SECOND - self.ticks)

    def tick(self) -> None:
        """Run the clock for one frame. It plays 'timeout' when it reaches zero."""
        waiting = self.rules.clock_waits and not self.history
        if self.ticks_left is None or waiting or self.turn is None:
            return
        self.ticks += 1
        if not self.ticks_left:
            self.play("timeout")

    def record(self) -> str:
        return record.write(self.as_record())

    def as_record(self) -> Record:
        clock = self.ticks / TICKS_A_SECOND
        return Record(self.game, self.deal, dict(self.options), clock, tuple(self.history), {})

    @classmethod
    def from_record(cls, text: str) -> "Match":
        """The match that a record describes. Raises BadRecord, a ValueError, with the cause."""
        return cls.replayed(record.read(text))

    @classmethod
    def replayed(cls, written: Record) -> "Match":
        try:
            match = cls(written.game, written.deal, **written.options)
        except ValueError as error:
            raise BadRecord(str(error)) from None
        match.ticks = round(written.clock * TICKS_A_SECOND)
        for number, move in enumerate(written.moves, 1):
            try:
                match.play(move)
            except IllegalMove as error:
                raise IllegalRecordedMove(f"move {number} ({move[:30]!r}): {error}") from None
        return match


class IllegalRecordedMove(BadRecord, IllegalMove):
    """A record holds a move that the rules refuse."""
