"""A game that saves itself, and is counted once its result is certain."""

from binascii import crc32
from collections.abc import Callable
from enum import Enum, auto
from typing import Any

from retro.match import TICKS_A_SECOND, Match
from retro.play import series
from retro.play.categories import CALC
from retro.play.history import first_endings
from retro.play.notes import Notes, variant_in, variant_of
from retro.play.results import Results
from retro.play.series import Series
from retro.record import Record
from retro.store import dates
from retro.store.log import BEGUN, EARLIER, HELPED, Event
from retro.store.save import Save


class State(Enum):
    """A session only ever moves down this list."""

    NEW = auto()  # The cards are dealt, and nothing is stored.
    KEPT = auto()  # The game is saved, though the player has made no move.
    PLAYING = auto()
    COUNTED = auto()  # This line of play gave the result. Other seats may still be playing.
    FOLLOWED = auto()  # It was counted, and the next game of its series has been dealt.
    TAKEN_BACK = auto()  # It was counted, and the player went back to end it another way.
    ENDED_ELSEWHERE = auto()  # Another copy ended the game first, in its own way.


_WHY_UNCOUNTED = {
    State.NEW: "you made no move",
    State.KEPT: "you made no move",
    State.TAKEN_BACK: "only a game's first ending counts",
    State.ENDED_ELSEWHERE: "this game ended in another window",
}
_UNTOUCHED = (State.NEW, State.KEPT)
_UNDECIDED = (*_UNTOUCHED, State.PLAYING)


class Session:
    """Made by `Games`. Change the match only through these methods."""

    def __init__(
        self,
        results: Results,
        match: Match,
        notes: Notes,
        state: State,
        file: Save | None = None,
        *,
        is_fresh: bool = False,
    ) -> None:
        """The log has nothing to say of a fresh deal, which was just drawn at random."""
        self.category, self.match, self.notes, self.state = results.category, match, notes, state
        self.file = file or Save(notes.id)
        self.result: Event | None = None  # This is the ending that counted, whoever reached it.
        # A screen says which positions the player must see. They are kept until mark_shown().
        self.must_show: Callable[[Match], bool] = lambda match: False
        self.results = results
        if not is_fresh:
            self.read_log()
        if state not in _UNDECIDED and self.result is None:  # Its line has to be restored.
            results.finish_reading()
            self.read_log()
        self._saved = self.as_record()

    # What a screen shows

    @property
    def begun(self) -> bool:
        """A challenge is saved as soon as it is taken up, but that does not begin it."""
        return self.state not in (_UNTOUCHED if self.notes.challenge else (State.NEW,))

    @property
    def assisted(self) -> bool:
        return self.notes.assisted

    @property
    def asks_before_help(self) -> bool:
        """A day or a challenge has one first attempt, which a slip must not make assisted."""
        is_only_attempt = bool(self.notes.daily or self.notes.challenge)
        return is_only_attempt and not self.assisted and self.state in _UNDECIDED

    @property
    def uncounted(self) -> str:
        """Why an ending is not in the statistics, in words for the player."""
        why = _WHY_UNCOUNTED.get(self.state) if self.match.settled else None
        return f"Not in the statistics: {why}." if why else ""

    @property
    def standing(self) -> Series | None:
        """Of its series, with the result that the log has for this game."""
        return (self.result and series.read(self.result.details.standing)) or self.notes.series

    @property
    def awaits_next_game(self) -> bool:
        standing = self.standing if self.state is State.COUNTED else None
        return self.match.turn is None and standing is not None and standing.winner is None

    @property
    def is_unfinished(self) -> bool:
        """Whether the player has anything to come back to."""
        has_unseen_ending = self.notes.unseen and self.state not in _UNTOUCHED
        return self.match.turn is not None or has_unseen_ending or self.awaits_next_game

    # What a screen does

    def play(self, move: str) -> None:
        self.match.play(move)
        self._note(layout="", unseen=self.must_show(self.match))
        self.save()

    def undo(self) -> None:
        if self.match.can_undo:
            self.match.undo()
            self.assist()

    def redo(self) -> None:
        if self.match.undone and self.match.turn is not None:
            self.match.redo()
            self._note(unseen=self.must_show(self.match))
            self.assist()

    def rewind(self, moves_kept: int) -> None:
        self.match.rewind(moves_kept)
        self.assist()

    def assist(self) -> None:
        self._log_once(HELPED)
        self._note(assisted=True)
        if self.state is State.COUNTED and not self.match.settled:
            self.state = State.TAKEN_BACK
        self.save()

    def keep(self, layout: str = "") -> None:
        """Save the game from now on, although the player may have made no move yet."""
        self._note(layout=layout)
        if self.state is State.NEW:
            self.state = State.KEPT
        self.save()

    def pencil(self, marks: str) -> None:
        if marks != self.notes.marks:
            self._note(marks=marks)
            self.keep(self.notes.layout)

    def begin(self) -> None:
        """From now on the game counts. A first move does this, and so does a look at a secret."""
        if self.state in _UNTOUCHED:
            self.read_log()  # Another copy may have begun it or ended it.
        if self.state not in _UNTOUCHED:
            return
        is_old_move = self.file.moves and self.file.moves == tuple(self.match.history)
        if not is_old_move:
            self._note(zone=dates.zone_now() if self.notes.daily == dates.today() else None)
        self.state = State.PLAYING
        if self.as_record() != self._saved or not self.file.text:
            self._write()
        self._log_once(BEGUN)

    def mark_shown(self) -> None:
        if self.notes.unseen:
            self._note(unseen=False)
            self.save()

    def mark_followed(self) -> None:
        self.state = State.FOLLOWED
        self._note(unseen=False)
        self.save()

    def tick(self) -> None:
        if self.notes.daily and not self.match.history:
            return  # A day's only attempt must not run out before it has begun.
        before = self.match.ticks
        self.match.tick()
        ticks = self.match.ticks
        if ticks != before and (ticks % TICKS_A_SECOND == 0 or self.match.turn is None):
            self._note(unseen=self.must_show(self.match))
            self.save()

    # Saving and counting

    def save(self) -> None:
        """Writes nothing if nothing has changed."""
        match, storage = self.match, self.results.files.storage
        # Such a game cannot be thrown back. But giving up an untouched daily is only leaving it.
        is_left = self.state is State.NEW and match.forfeit
        must_stand = self.notes.series or self.notes.challenge or (self.notes.daily and not is_left)
        if match.player_moves or match.undone:
            self.begin()
        elif must_stand and match.turn is None and self.state in _UNTOUCHED:
            self.state = State.PLAYING
        if self.state is State.NEW:
            return
        must_count = self.state is State.PLAYING and match.settled
        has_changed = self.as_record() != self._saved or self.is_unfinished != bool(self.file.text)
        if must_count or has_changed:
            with storage.locked():
                if must_count:
                    self._count()
                elif match.turn is None and self._saved.moves != tuple(match.history):
                    self._keep_later_ending()
                self._write() if self.is_unfinished else self.discard()
        storage.retry()  # The disk may have room again.

    def _count(self) -> None:
        """The save is written first, so that a later run can finish this if it is cut short."""
        self._write()
        self.results.finish_reading()
        self.read_log()
        if self.state is State.PLAYING:
            self.result, self.state = self.results.count(self.match, self.notes), State.COUNTED
        elif self.state is State.ENDED_ELSEWHERE:
            self._keep_later_ending()

    def _keep_later_ending(self) -> None:
        """The other seats' last moves join the record. Any other ending gets a record apart."""
        if self.state is State.COUNTED:
            if self.result and (counted := self.results.record(self.result)):
                whole = counted._replace(moves=tuple(self.match.history))
                self.results.files.put_record(self.result.record, whole)
        elif self.state not in _UNTOUCHED:
            self.keep_record()

    def keep_record(self) -> None:
        """Keep this line of play among the records, though it does not count."""
        game = self.match.as_record()._replace(notes=self.notes._replace(unseen=False).as_lines())
        name = f"again-{self.notes.id}-{crc32(' '.join(game.moves).encode()):08x}"
        self.results.files.put_record(name, game)

    def set_aside(self) -> None:
        """The game has ended on another device, so it is no longer offered."""
        self.keep_record()
        self.discard()

    def read_log(self) -> None:
        """Learn what other games of this deal, and other copies of this game, mean for it."""
        game, variant = self.match.game, variant_of(self.match)
        events = self.results.about(self.match.deal)
        events = [event for event in events if variant_in(game, event.details.level) == variant]
        own = [event for event in events if event.id == self.notes.id]
        if self.result is None and (endings := first_endings(own)):
            self.result = endings[0]
            self.state = self._state_after(self.result)
        elif self.state is State.KEPT and any(event.kind == BEGUN for event in own):
            self.state = State.PLAYING
        if self.state in _UNDECIDED:
            seen_in_twin = self.notes.daily and self.results.in_twin(self.match.deal)
            if seen_in_twin or any(map(self._helps, events)):
                self._note(assisted=True)

    def _state_after(self, result: Event) -> State:
        history = tuple(self.match.history)
        if self.match.settled:
            counted = self.results.record(result)
            if not counted or counted.moves[: len(history)] == history[: len(counted.moves)]:
                return State.COUNTED
        return State.ENDED_ELSEWHERE if self.state in _UNDECIDED else State.TAKEN_BACK

    def _helps(self, event: Event) -> bool:
        """Knowing the deal from another game is help, but CALC's manual offers plain replays."""
        if event.kind == HELPED:
            return True
        if event.id == self.notes.id or (event.id == EARLIER and self.begun):
            return False  # An earlier release did not say which game had begun a deal.
        return self.category != CALC or bool(self.notes.daily or event.details.daily)

    def _log_once(self, kind: str) -> None:
        events = self.results.about(self.match.deal)
        if not any(event.kind == kind and event.id == self.notes.id for event in events):
            self.results.note(kind, self.notes, self.match.deal, variant_of(self.match))

    def _write(self) -> None:
        self._saved = self.as_record()
        self.file = self.file.written(self.results.files, self._saved)

    def discard(self) -> None:
        self._saved = self.as_record()
        self.file = self.file.removed(self.results.files, self._saved)

    def absorb(self, other: "Session") -> None:
        """Take in another copy's save of the same position, which may have more on its clock."""
        self.match.ticks = max(self.match.ticks, other.match.ticks)
        self._note(assisted=self.assisted or other.assisted, marks=other.notes.marks)
        self.file = other.file

    def as_record(self) -> Record:
        lines = self.notes.as_lines()
        if self.state in (State.COUNTED, State.FOLLOWED, State.TAKEN_BACK):
            lines["counted"] = "yes"
        if self.match.undone and self.match.turn is not None:
            lines["redo"] = " ".join(self.match.undone)
        return self.match.as_record()._replace(notes=lines)

    def _note(self, **changes: Any) -> None:
        self.notes = self.notes._replace(**changes)


def restored(results: Results, game: Record, file: Save) -> Session:
    """The session that a save, a finished record or a bookmark describes. Raises ValueError."""
    match = Match.replayed(game)
    for move in game.notes.get("redo", "").split():  # As much is kept as the rules accept.
        try:
            match.play(move)
        except ValueError:
            break
    match.rewind(len(game.moves))
    state = State.NEW if file.text is None else State.KEPT
    if game.notes.get("counted") == "yes":
        state = State.COUNTED if match.settled else State.TAKEN_BACK
    return Session(results, match, Notes.of(game), state, file)
