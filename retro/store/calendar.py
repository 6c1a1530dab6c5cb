"""The days whose daily deal has been played, and how each first attempt went."""

import re
import time
from collections.abc import Mapping
from datetime import date, timedelta
from functools import partial
from typing import NamedTuple

from retro.record import Record
from retro.store import fields
from retro.store.safe_storage import SafeStorage

DAILY = "daily"  # a record's note: the day, then the time zone's hours, or `late`
BEGUN, WON, LOST, SCORED = "begun", "won", "lost", "scored"
_NOTE = re.compile(r"(\d{4}-\d\d-\d\d) ([+-]\d\d?|late)", re.ASCII)
_LINE = re.compile(r"([+-]\d\d?|late) (begun|won|lost|scored) (\d{1,9})( assisted)?", re.ASCII)
_ONE_DAY = timedelta(1)
_DATE_LINE = 12  # hours: whoever moves so far east may have had no such day


class Day(NamedTuple):
    zone: int | None  # hours ahead of UTC where it was begun on its day; None if it was not
    outcome: str = BEGUN
    score: int = 0
    assisted: bool = False


def zone_now() -> int:
    return time.localtime().tm_gmtoff // 3600


def note_for(day: date, today: date) -> str:
    return f"{day} {zone_now():+}" if day == today else f"{day} late"


def day_in(notes: Mapping[str, str]) -> date | None:
    """The day whose first attempt a game is."""
    found = _NOTE.fullmatch(notes.get(DAILY, ""))
    try:
        return date.fromisoformat(found[1]) if found else None
    except ValueError:
        return None


class Calendar:
    def __init__(self, storage: SafeStorage, key: str) -> None:
        self._storage, self._key = storage, key
        self._unwritten: dict[str, str] = {}
        self.was_damaged = False
        self._parsed: tuple[str, dict[date, Day]] = "", {}

    def days(self) -> dict[date, Day]:
        return self._stored() | _days(self._unwritten)

    def _stored(self) -> dict[date, Day]:
        return self._storage.load(self._key, self._read) or {}

    def add(self, game: Record) -> None:
        """Note that a daily game is under way, or its result. A result is never replaced."""
        if not (day := day_in(game.notes)):
            return
        outcome = game.notes.get("result", f"{BEGUN} 0")
        helped = " assisted" * ("result" in game.notes and game.notes.get("assisted") == "yes")
        line = f"{game.notes[DAILY].split()[1]} {outcome}{helped}"
        if _LINE.fullmatch(line):
            self._put(day, line)

    def _put(self, day: date, line: str) -> None:
        with self._storage.locked():
            stored = self._stored().get(day)
            waiting = _day(self._unwritten.pop(str(day), line))
            new = waiting if waiting.outcome != BEGUN else _day(line)
            if stored and (stored.outcome != BEGUN or new.outcome == BEGUN):
                return
            text = self._storage.read(self._key) if self._storage.may_change(self._key) else None
            lines = (fields.read(text) if text else {}) | {str(day): _line(new)}
            if not self._storage.write(self._key, fields.write(lines)):
                self._unwritten[str(day)] = _line(new)
                self._storage.postpone(f"{self._key}/{day}", partial(self._put, day, line))

    def _read(self, text: str) -> dict[date, Day]:
        if text != self._parsed[0] or not text:
            try:
                self._parsed = text, _days(fields.read(text))
            except ValueError as fault:
                self.was_damaged |= not isinstance(fault, fields.NewerFormat)
                raise
        return self._parsed[1]


def _days(lines: dict[str, str]) -> dict[date, Day]:
    return {date.fromisoformat(name): _day(line) for name, line in lines.items()}


def _day(line: str) -> Day:
    if not (found := _LINE.fullmatch(line)):
        raise ValueError("not a day's result")
    zone = None if found[1] == "late" else int(found[1])
    return Day(zone, found[2], int(found[3]), bool(found[4]))


def _line(day: Day) -> str:
    zone = "late" if day.zone is None else f"{day.zone:+}"
    return f"{zone} {day.outcome} {day.score}" + " assisted" * day.assisted


def streaks(days: Mapping[date, Day], today: date) -> tuple[int, int]:
    """The days in a row on which the deal was played on its day: now, and at best."""
    runs: list[list[tuple[date, int]]] = []
    for here in sorted((day, entry.zone) for day, entry in days.items() if entry.zone is not None):
        if runs and _follows(runs[-1][-1], here):
            runs[-1].append(here)
        else:
            runs.append([here])
    # A run may lie ahead of a clock that has been set back.
    alive = (run for run in runs if _follows(run[-1], (today, zone_now())))
    return len(next(alive, [])), max(map(len, runs), default=0)


def _follows(earlier: tuple[date, int], later: tuple[date, int]) -> bool:
    crossed = later[1] - earlier[1] >= _DATE_LINE
    return later[0] - earlier[0] <= _ONE_DAY * (1 + crossed)
