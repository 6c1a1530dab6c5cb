"""A category's results: it adds to the log, and reads a long one a little at a time."""

from collections.abc import Iterator
from datetime import date
from functools import partial
from itertools import islice

from retro.match import Match
from retro.play import recovery
from retro.play.categories import game_of, read_record
from retro.play.history import Day, History, days_in
from retro.play.margins import with_their_score
from retro.play.notes import Notes, finished_record, result_of
from retro.record import Record
from retro.store import dates
from retro.store.game_files import GameFiles
from retro.store.log import BEGUN, CLEARED, FINISHED, NO_RECORD, Details, Event, Log, number_of

_CHARACTERS_A_SLICE = 50_000  # A slice of work takes about a millisecond.
_CHARACTERS_A_GAME = 180
SLICES_WHILE_WAITING = 8  # A screen that shows the progress does so many in a frame.
SLICES_AT_ONCE = 60  # This is all of the work for about 15,000 games.
SLICES_OF_A_MIGRATION = 300  # So much is done at once, which is all for a few hundred games.


class Results:
    def __init__(self, category: str, files: GameFiles, twin: Log | None = None) -> None:
        """`twin` is the other program's log, if both play this game."""
        self.category, self.files, self._twin = category, files, twin
        self.behind = 0  # About so many games are still to be read.
        self._log = files.log
        self._work: Iterator[int] | None = self._read()
        self._history = -1, History(game_of(category), [])
        self._is_checked = False

    def _read(self) -> Iterator[int]:
        self._log.refresh()
        while self._log.unparsed:
            self._log.parse_more(_CHARACTERS_A_SLICE)
            yield self._log.unparsed // _CHARACTERS_A_GAME
        yield from recovery.recover(self.category, self.files)

    def work(self, slices: int = SLICES_AT_ONCE) -> bool:
        """Go on reading, and say whether there is more to read."""
        if self._work:
            left = list(islice(self._work, slices))
            self._work = self._work if len(left) == slices else None
            self.behind = max(1, left[-1]) if self._work else 0
        return bool(self._work)

    def finish_reading(self) -> None:
        while self.work():
            pass

    def _events(self) -> list[Event]:
        self.finish_reading()
        self._log.refresh()
        self._log.parse_more(self._log.unparsed)
        return self._log.events

    @property
    def history(self) -> History:
        """This waits for all of the reading, so a screen asks only once `work` has finished."""
        if self._history[0] != len(events := self._events()):
            self._history = len(events), History(game_of(self.category), events[:])
        return self._history[1]

    def last_number(self) -> int:
        return number_of(max([NO_RECORD, *(event.record for event in self._events())]))

    def about(self, deal: int) -> list[Event]:
        if not self._is_checked and recovery.is_migration_due(self.files):
            self.work(SLICES_OF_A_MIGRATION)
        self._is_checked = True
        return self._log.containing(deal)

    def in_twin(self, deal: int) -> list[Event]:
        """What the other program has logged about a deal."""
        return self._twin.containing(deal) if self._twin else []

    def day(self, day: date) -> Day | None:
        self.work()  # Its line may have to be restored.
        return days_in(self._log.containing(f"daily={day}")).get(day)

    def note(self, kind: str, notes: Notes, deal: int, variant: str = "") -> None:
        """That a game was begun, or had help."""
        details = Details(daily=notes.daily, zone=notes.zone) if kind == BEGUN else Details()
        self._log.add(
            [_now(kind, notes.id, deal)._replace(details=details._replace(level=variant))]
        )

    def count(self, match: Match, notes: Notes) -> Event:
        """A clock that was put back must not put a result before the last one."""
        events = self._events()
        latest = max([dates.EARLIEST, *(event.time for event in events if event.kind == FINISHED)])
        game = finished_record(self.category, match, notes, dates.after(latest, dates.now()))
        result = result_of(self.files.add_record(game, after=self.last_number()), game)
        result = result._replace(details=with_their_score(result.details, match))
        self._log.add([result])
        return result

    def clear(self) -> None:
        """The records, the calendar and the deals that have been played all stay."""
        with self.files.storage.locked():
            self._log.add([_now(CLEARED, "all", 0)._replace(record=f"{self.last_number():06}")])

    def record(self, result: Event) -> Record | None:
        """None if it is missing or damaged."""
        game = self.files.load_record(result.record, partial(_replayable, self.category))
        return game if game and game.deal == result.deal else None

    def played(self, result: Event) -> Match | None:
        game = self.record(result)
        return Match.replayed(game) if game else None


def _now(kind: str, game_id: str, deal: int) -> Event:
    return Event(dates.now(), str(dates.today()), kind, game_id, deal)


def _replayable(category: str, text: str) -> Record:
    game = read_record(category, text)
    Match.replayed(game)
    return game
