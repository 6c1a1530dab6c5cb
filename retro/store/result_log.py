"""A category's finished games, each counted exactly once.

Writing record n + 1 is what counts a game. The statistics file only adds up records 1 to n, and
every reader first looks for records beyond n. So a copy that dies between the two writes has
lost nothing, and damaged statistics can be made again. A long recount is done a few records at
a time, and meanwhile games are counted as usual.
"""

from binascii import crc32
from collections import deque
from functools import partial

from retro import record
from retro.match import Match
from retro.record import Record
from retro.store import fields, statistics
from retro.store.calendar import Calendar
from retro.store.deals import Deals
from retro.store.safe_storage import SafeStorage
from retro.store.statistics import Result, Summary, name_of

_AT_ONCE = 25  # records that any reader may stop to add up


class _Recount:
    def __init__(self, start: Summary, numbers: list[int], old: Summary | None) -> None:
        self.so_far = start
        self.todo = deque(numbers)
        self.old = old  # in an earlier format: its totals stand in for the records that it covers

    @property
    def last(self) -> int:
        return max(self.todo[-1] if self.todo else self.so_far.last, (self.old or self.so_far).last)


class ResultLog:
    def __init__(self, storage: SafeStorage, folder: str) -> None:
        self._storage = storage
        self._statistics_key = f"{folder}/statistics.txt"
        self._cleared_key = f"{folder}/cleared.txt"
        self.folder = f"{folder}/finished"
        self.deals = Deals(storage, f"{folder}/deals")
        self.calendar = Calendar(storage, f"{folder}/daily.txt")
        self._recount: _Recount | None = None
        self._to_enter: list[int] = []  # records that a new calendar has yet to see
        self._unwritten: list[Record] = []  # counted, but so far only in memory
        self._unwritten_summary: Summary | None = None

    def summary(self) -> Summary:
        """During a long recount, as far as that has got."""
        summary = self._stored_summary()
        for game in () if self._recount else self._unwritten:
            summary = summary.after(summary.last + 1, game)
        return summary

    @property
    def behind(self) -> int:
        """How many records a recount has still to read."""
        return len(self._recount.todo) if self._recount else 0

    def repair_calendar(self, records: int) -> None:
        """Put a few more of the records' days back into a calendar that was damaged."""
        if self.calendar.was_damaged:
            self.calendar.was_damaged, self._to_enter = False, self._numbers()
        for _ in range(min(records, len(self._to_enter))):
            if game := self._stored_game(self._to_enter.pop()):
                self.calendar.add(game)

    def catch_up(self, records: int) -> None:
        if not (recount := self._recount):
            return
        with self._storage.locked():
            for _ in range(min(records, len(recount.todo))):
                self._add_next(recount)
            if not recount.todo:
                self._finish(recount)

    def numbers(self) -> range:
        """Of the games in the statistics, oldest first."""
        return range(self._cleared() + 1, self._last_stored() + len(self._unwritten) + 1)

    def game(self, number: int) -> Record | None:
        """Read, but not replayed."""
        game = self._stored_game(number)
        if game is None and self._unwritten:
            game = dict(enumerate(self._unwritten, self._last_stored() + 1)).get(number)
        return game

    def result(self, number: int) -> Result | None:
        game = self.game(number)
        return game and statistics.result_of(number, game)

    def clear(self) -> bool:
        """One write does it, and the records stay. False if it could not be written."""
        with self._storage.locked():
            if not self.write_waiting():
                return False
            mark = fields.write({"last": self.numbers().stop - 1})
            if cleared := self._storage.write(self._cleared_key, mark, durable=True):
                self._recount = None
        return cleared

    def record(self, name: str) -> str | None:
        if not (name.isascii() and name.isdecimal()):
            return None
        game = self._storage.load(self._key(name), _read_replayable)
        if game is None and self._unwritten:
            game = self.game(int(name))
        return record.write(game) if game else None

    def add(self, game: Record) -> bool:
        """Count a game, unless it has been counted. False if it could not be stored yet."""
        if all(game.notes["id"] != waiting.notes["id"] for waiting in self._unwritten):
            self._unwritten.append(game)
        return self.write_waiting()

    def number_of(self, game: Record) -> int | None:
        """The recent record that counted this line of play, perhaps before its last moves."""
        last = self.numbers().stop - 1
        for number in range(last, max(0, last - statistics.RECENT), -1):
            text = self.record(name_of(number)) or ""
            kept = record.read(text) if game.notes["id"] in text else None
            if kept and kept.moves == game.moves[: len(kept.moves)]:
                return number
        return None

    def complete(self, game: Record) -> bool:
        """Add its last moves to the record of a game that was counted before they were made."""
        if self.write_waiting() and (number := self.number_of(game)):
            self._storage.write(self._key(name_of(number)), record.write(game), durable=True)
        return not self._unwritten

    def keep_uncounted(self, game: Record) -> bool:
        """Keep a further ending of a game that has been counted. The same ending is kept once."""
        key = self._key(f"again-{game.notes['id']}-{crc32(' '.join(game.moves).encode()):08x}")
        with self._storage.locked():
            if self._storage.read(key) is not None or self._storage.write(key, record.write(game)):
                return True
        self._storage.postpone(key, partial(self.keep_uncounted, game))
        return False

    def write_waiting(self) -> bool:
        if not self._unwritten:
            return True
        with self._storage.locked():
            while self._unwritten and self._write(self._unwritten[0]):
                del self._unwritten[0]
        if self._unwritten:
            newest = self._unwritten[-1].notes["id"]
            self._storage.postpone(f"{self.folder}/{newest}", self.write_waiting)
        return not self._unwritten

    def _write(self, game: Record) -> bool:
        summary = self._stored_summary()
        if self.deals.was_counted(game.deal, game.notes["id"]):
            return self.keep_uncounted(game)
        number = (self._last_stored() if self._recount else summary.last) + 1
        key = self._key(name_of(number))
        if self._exists(number) or not self._storage.write(key, record.write(game), durable=True):
            return False
        self._mark(game)
        if self._recount:
            self._recount.todo.append(number)
        else:
            self._write_summary(summary.after(number, game))
        return True

    def _last_stored(self) -> int:
        last = self._stored_summary().last
        while self._recount and self._exists(self._recount.last + 1):  # another copy's
            self._recount.todo.append(self._recount.last + 1)
        return self._recount.last if self._recount else last

    def _stored_summary(self) -> Summary:
        if not self._recount:
            summary = self._load_summary()
            if summary and summary.version == statistics.FORMAT:
                if not self._exists(summary.last + 1):
                    return summary
            elif not (summary or self._exists(1) or self._numbers()):
                return Summary(cleared := self._cleared(), cleared=cleared)
            self._recount = recount = self._begin_recount(summary)
            if len(recount.todo) <= _AT_ONCE:
                self.catch_up(_AT_ONCE)
                return recount.so_far
        return self._recount.old or self._recount.so_far

    def _begin_recount(self, stored: Summary | None) -> _Recount:
        old = stored if stored and stored.version < statistics.FORMAT else None
        cleared = self._cleared()
        start = stored if stored and not old else Summary(cleared, cleared=cleared)
        numbers = [number for number in self._numbers() if number > start.last]
        # If a copy died while counting this one, its save must not be counted again.
        if numbers and (game := self._stored_game(numbers[-1])):
            self._mark(game)
        return _Recount(start, numbers, old)

    def _add_next(self, recount: _Recount) -> None:
        number = recount.todo.popleft()
        if recount.old and number > recount.old.last:
            recount.so_far, recount.old = statistics.upgraded(recount.old, recount.so_far), None
        if not (game := self._stored_game(number)):
            recount.so_far = recount.so_far._replace(last=number)
            return
        recount.so_far = recount.so_far.after(number, game)
        if not recount.old:
            self._mark(game)

    def _finish(self, recount: _Recount) -> None:
        """Another copy may have counted more meanwhile, or cleared it all: the next reader sees."""
        self._recount = None
        stored = self._load_summary()
        if recount.old:
            recount.so_far = statistics.upgraded(recount.old, recount.so_far)
            if stored and stored.version < statistics.FORMAT and stored.last <= _AT_ONCE:
                self._unwritten_summary = recount.so_far  # looking alone changes no file
                return
        if not stored or stored.version < statistics.FORMAT or stored.last < recount.so_far.last:
            self._write_summary(recount.so_far)

    def _mark(self, game: Record) -> None:
        self.deals.add(game.deal, *game.notes.get("id", "").split())
        self.calendar.add(game)

    def _cleared(self) -> int:
        return self._storage.load(self._cleared_key, _read_cleared) or 0

    def _load_summary(self) -> Summary | None:
        stored = self._storage.load(self._statistics_key, statistics.read)
        known = [summary for summary in (self._unwritten_summary, stored) if summary]
        latest = max(known, key=lambda summary: summary.last, default=None)
        if latest and latest.cleared < (cleared := self._cleared()):
            return Summary(cleared, cleared=cleared)
        return latest

    def _stored_game(self, number: int) -> Record | None:
        return self._storage.load(self._key(name_of(number)), _read_finished)

    def _write_summary(self, summary: Summary) -> None:
        written = self._storage.write(self._statistics_key, statistics.write(summary))
        self._unwritten_summary = None if written else summary

    def _numbers(self) -> list[int]:
        names = self._storage.names(self.folder)
        return sorted(
            int(name) for name in names if name.isdecimal() and name == name_of(int(name))
        )

    def _exists(self, number: int) -> bool:
        return self._storage.read(self._key(name_of(number))) is not None

    def _key(self, name: str) -> str:
        return f"{self.folder}/{name}.txt"


def _read_cleared(text: str) -> int:
    last = fields.read(text).get("last", "")
    if not last.isdecimal() or len(last) > 9:
        raise ValueError("no record has this number")
    return int(last)


def _read_finished(text: str) -> Record:
    game = fields.read_record(text)
    statistics.read_result(game)
    return game


def _read_replayable(text: str) -> Record:
    game = _read_finished(text)
    Match.replayed(game)
    return game
