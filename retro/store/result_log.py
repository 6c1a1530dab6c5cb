"""A category's finished games, each counted exactly once.

Writing record n + 1 is what counts a game. The statistics file only adds up records 1 to n, and
every reader first looks for records beyond n. So a copy that dies between the two writes has
lost nothing, and damaged statistics can be made again.
"""

from binascii import crc32
from functools import partial

from retro import record
from retro.match import Match
from retro.record import Record
from retro.store import fields, statistics
from retro.store.deals import Deals
from retro.store.safe_storage import SafeStorage
from retro.store.statistics import Summary, name_of


class ResultLog:
    def __init__(self, storage: SafeStorage, folder: str) -> None:
        self._storage = storage
        self._statistics_key = f"{folder}/statistics.txt"
        self.folder = f"{folder}/finished"
        self.deals = Deals(storage, f"{folder}/deals")
        self._unwritten: list[Record] = []  # counted, but so far only in memory
        self._unwritten_summary: Summary | None = None

    def summary(self) -> Summary:
        summary = self._stored_summary()
        for game in self._unwritten:
            summary = summary.after(summary.last + 1, game)
        return summary

    def record(self, name: str) -> str | None:
        if not (name.isascii() and name.isdecimal()):
            return None
        game = self._storage.load(self._key(name), _read_replayable)
        if game is None and self._unwritten:
            first = self._stored_summary().last + 1
            game = dict(enumerate(self._unwritten, first)).get(int(name))
        return record.write(game) if game else None

    def add(self, game: Record) -> bool:
        """Count a game, unless it has been counted. False if it could not be stored yet."""
        if all(game.notes["id"] != waiting.notes["id"] for waiting in self._unwritten):
            self._unwritten.append(game)
        return self.write_waiting()

    def number_of(self, game: Record) -> int | None:
        """The recent record that counted this line of play, perhaps before its last moves."""
        last = self.summary().last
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
            self._storage.postpone(self.folder, self.write_waiting)
        return not self._unwritten

    def _write(self, game: Record) -> bool:
        summary = self._stored_summary()
        if self.deals.was_counted(game.deal, game.notes["id"]):
            return self.keep_uncounted(game)
        number = summary.last + 1
        if not self._storage.write(self._key(name_of(number)), record.write(game), durable=True):
            return False
        self._write_summary(self._including(summary, number, game))
        return True

    def _stored_summary(self) -> Summary:
        summary = self._load_summary()
        if summary and not self._exists(summary.last + 1):
            return summary
        if not (summary or self._exists(1) or self._numbers()):
            return Summary()
        with self._storage.locked():
            return self._caught_up()

    def _caught_up(self) -> Summary:
        summary = self._load_summary()
        if summary is None:
            summary = Summary()
            for number in self._numbers():
                summary = self._including_stored(summary, number)
        while self._exists(summary.last + 1):
            summary = self._including_stored(summary, summary.last + 1)
        self._write_summary(summary)
        return summary

    def _including_stored(self, summary: Summary, number: int) -> Summary:
        game = self._stored_game(number)
        return self._including(summary, number, game) if game else summary._replace(last=number)

    def _including(self, summary: Summary, number: int, game: Record) -> Summary:
        self.deals.add(game.deal, *game.notes.get("id", "").split())
        return summary.after(number, game)

    def _load_summary(self) -> Summary | None:
        stored = self._storage.load(self._statistics_key, statistics.read)
        known = [summary for summary in (self._unwritten_summary, stored) if summary]
        latest = max(known, key=lambda summary: summary.last, default=None)
        if latest and latest.from_version_1:
            latest = self._unwritten_summary = statistics.upgraded(latest, self._stored_game)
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


def _read_finished(text: str) -> Record:
    game = fields.read_record(text)
    statistics.read_result(game)
    return game


def _read_replayable(text: str) -> Record:
    game = _read_finished(text)
    Match.replayed(game)
    return game
