"""Reads the files in which earlier releases kept results. They are never changed or moved."""

import re
from collections.abc import Iterator
from contextlib import suppress
from datetime import date
from typing import NamedTuple

from retro.store import fields
from retro.store.dates import EARLIEST
from retro.store.game_files import GameFiles
from retro.store.log import BEGUN, CALENDAR, EARLIER, HELPED, NO_RECORD, Details, Event
from retro.store.tally import EVERY_LEVEL, MATCHES, Mark, Tally

_KINDS = ("plain", "assisted")
_COUNTS = Tally._fields[:7]
_DAY = re.compile(
    r"^([\d-]{10}): ([+-]\d\d?|late) (begun|won|lost|scored) (\d{1,9})( assisted)?\n", re.M
)
_DEAL = re.compile(r"^([0-9]{1,9}):(.*)\n", re.M)


class Recent(NamedTuple):
    deal: int
    score: int
    won: bool
    assisted: bool
    day: str
    resigned: bool
    level: str


class Statistics(NamedTuple):
    """The totals of the records after `cleared`, up to `last`."""

    last: int = 0
    cleared: int = 0
    tallies: dict[tuple[str, bool], Tally] = {}  # noqa: RUF012 (by group, and whether assisted)
    recent: dict[str, Recent] = {}  # noqa: RUF012 (the last twenty games, by their records' names)
    version: int = 3  # Version 1 lacks the levels, and version 2 lacks the charts.

    @property
    def played(self) -> int:
        return sum(it.played for (group, _), it in self.tallies.items() if group == EVERY_LEVEL)


class OldFiles:
    def __init__(self, files: GameFiles) -> None:
        self._storage, self._folder = files.storage, files.folder

    def exist(self) -> bool:
        names = ("statistics", "cleared", "daily")
        return any(map(self._text, names)) or bool(self._storage.names(f"{self._folder}/deals"))

    def days(self) -> Iterator[Event]:
        for text, zone, outcome, score, helped in _DAY.findall(self._text("daily")):
            with suppress(ValueError):
                details = Details(daily=date.fromisoformat(text))
                if zone != "late":
                    details = details._replace(zone=int(zone))
                if outcome != BEGUN:
                    details = Details(outcome, int(score), "", "", bool(helped), *details[5:7])
                yield _event(CALENDAR, EARLIER, 0)._replace(details=details)

    def deals(self) -> Iterator[list[Event]]:
        """A file at a time: the deals that were begun, and the games that had help."""
        for name in sorted(self._storage.names(f"{self._folder}/deals")):
            events = []
            for deal, marks in _DEAL.findall(self._text(f"deals/{name}")):
                helped = re.findall(r"helped-(\w{1,32})", marks, re.ASCII)
                events.append(_event(BEGUN, EARLIER, int(deal)))
                events += [_event(HELPED, game, int(deal)) for game in helped]
            yield events

    def statistics(self) -> Statistics:
        """Each of two files says what was cleared, so one of them may be damaged."""
        totals = Statistics()
        mark = re.search(r"^last: ([0-9]{1,9})\n", self._text("cleared"), re.M)
        if text := self._text("statistics"):
            try:
                totals = _statistics(text)
            except (ValueError, KeyError):
                key = f"{self._folder}/statistics.txt"
                self._storage.notices.add_for_file("Damaged file ignored: {}", key)
        cleared = int(mark[1]) if mark else 0
        return Statistics(cleared, cleared) if cleared > totals.cleared else totals

    def _text(self, name: str) -> str:
        return self._storage.read(f"{self._folder}/{name}.txt") or ""


def _event(kind: str, game: str, deal: int) -> Event:
    return Event(EARLIEST, EARLIEST[:10], kind, game, deal, NO_RECORD)


def _statistics(text: str) -> Statistics:
    lines = fields.read(text, latest=3)
    tallies, recent = {}, {}
    for kind in _KINDS:
        counts = [lines[f"{kind}.{name}"] for name in _COUNTS]
        tallies[EVERY_LEVEL, kind == "assisted"] = _tally(counts)
    for name, value in lines.items():  # A group's chart comes after its counts.
        match name.split():
            case ["level", level, kind]:
                tallies[level, kind == "assisted"] = _tally(value.split())
            case ["matches", kind]:
                tallies[MATCHES, kind == "assisted"] = _tally(value.split())
            case ["chart", level, kind]:
                group = level, kind == "assisted"
                tallies[group] = _with_chart(tallies.get(group, Tally()), value)
            case [number] if number.isdecimal():
                recent[f"{int(number):06}"] = _recent(*value.split())
    last, cleared = int(lines["last"]), int(lines.get("cleared", 0))
    totals = Statistics(last, cleared, tallies, recent, fields.version(text))
    if int(lines["results"]) != len(recent) or not totals.played <= last < 10**9:
        raise ValueError("the totals disagree")
    return totals


def _tally(counts: list[str]) -> Tally:
    played, won, streak, best_streak, best, scored, total = counts
    tally = Tally(int(played), int(won), int(streak), int(best_streak))
    tally = tally._replace(best=None if best == "none" else int(best))
    tally = tally._replace(scored=int(scored), total=int(total))
    in_order = 0 <= tally.streak <= tally.best_streak <= tally.won <= tally.played
    if not (in_order and 0 <= tally.scored <= tally.played and abs(tally.total) < 10**15):
        raise ValueError("the counts are impossible")
    return tally


def _with_chart(tally: Tally, text: str) -> Tally:
    """From a line such as '98x1 121x2 | w121 l98 w121'."""
    scores, latest = text.split("|")
    pairs = (word.split("x") for word in scores.split())
    form = (Mark(word[0] == "w", int(word[1:]) if word[1:] else None) for word in latest.split())
    return tally._replace(spread={int(score): int(n) for score, n in pairs}, form=tuple(form))


def _recent(*words: str) -> Recent:
    deal, score, won, assisted, day, resigned, level, *_ = (*words, "", "")
    is_won, is_assisted, is_resigned = (word == "yes" for word in (won, assisted, resigned))
    return Recent(int(deal), int(score), is_won, is_assisted, day, is_resigned, level)
