"""A category's log of what happened, a line for each event. Lines are only ever added.

Each line stands alone and has a check sum. So damage costs only the lines that it touches, and two
logs merge by putting their lines together.
"""

import re
from binascii import crc_hqx
from collections.abc import Callable, Iterable
from datetime import date
from functools import lru_cache
from typing import Any, NamedTuple

from retro.store import tally
from retro.store.safe_storage import DAMAGED, SafeStorage
from retro.store.tally import Tally

FORMAT = 1
BEGUN, HELPED, FINISHED, CLEARED = "begun", "helped", "finished", "cleared"
# These come from the files of earlier releases. The last says that they have all been read.
CALENDAR, BALANCE, CHECKED = "calendar", "balance", "checked"
EARLIER = "earlier"  # This is the id of a game of which only the deal or the day is known.
WON, LOST, SCORED = "won", "lost", "scored"
NO_RECORD = "-"

_HEADER = re.compile(r"format: (\d{1,9})\b")
_LINE = re.compile(
    r"(([\d-]{10}T[\d:.]{15}Z) (\d[\d-]{9}|\?) (\w+) (\w+) (\d{1,9}) (-|\d{1,9}(?:-\w+)?)( .*|))"
    r" ([\da-f]{4})",
    re.ASCII,
)
_WORD = re.compile(r"\*|\w[\w=,-]{0,60}", re.ASCII)


class Details(NamedTuple):
    outcome: str = ""
    score: int | None = None
    ended: str = ""  # It is 'resign' or 'timeout' if the game was not played out.
    level: str = ""
    assisted: bool = False
    daily: date | None = None  # The game is this day's first attempt.
    zone: int | None = None  # A daily that was begun on its day has the hours ahead of UTC.
    standing: str = ""  # This is how the match stood after the game.
    tally: Tally | None = None
    damaged: int = 0  # So many lines were damaged when the log was checked.
    theirs: int | None = None  # This is the opponent's score, where the size of a win matters.


class Event(NamedTuple):
    time: str
    day: str  # This is the day on the player's own calendar.
    kind: str
    id: str
    deal: int
    record: str = NO_RECORD  # Its name begins with a number, which rises with each game.
    details: Details = Details()

    @property
    def number(self) -> int:
        return number_of(self.record)


def number_of(record: str) -> int:
    return int(record.partition("-")[0] or 0)


def line_of(event: Event) -> str:
    words = [str(field) for field in event[:-1]]
    for name, value in event.details._asdict().items():
        if isinstance(value, Tally):
            words.append(f"{name}={tally.write(value)}")
        elif value != Details._field_defaults[name]:
            words.append(f"{name}={'yes' if value is True else value}")
    text = " ".join(words)
    return f"{text} {crc_hqx(text.encode(), 0):04x}"


def parse(line: str) -> Event | None:
    """None if the line is damaged."""
    if not (found := _LINE.fullmatch(line)):
        return None
    text, time, day, kind, game, deal, record, details, check = found.groups()
    if crc_hqx(text.encode(), 0) != int(check, 16):
        return None
    try:
        return Event._make((time, day, kind, game, int(deal), record, _details(details)))
    except (ValueError, TypeError):
        return None


def _word(text: str) -> str:
    if not _WORD.fullmatch(text):
        raise ValueError("this is none of our words")
    return text


_READERS: dict[str, Callable[[str], Any]] = {
    **dict.fromkeys(("outcome", "ended", "level", "standing"), _word),
    **dict.fromkeys(("score", "zone", "damaged", "theirs"), int),
    "assisted": "yes".__eq__,
    "daily": date.fromisoformat,
    "tally": tally.read,
}


@lru_cache(4096)  # Most lines have the same details as many others.
def _details(text: str) -> Details:
    pairs = (word.split("=", 1) for word in text.split())
    return Details(**{name: _READERS[name](value) for name, value in pairs if name in _READERS})


class Log:
    """Holds the text, and parses only what is asked for, so that its length delays no game."""

    def __init__(self, storage: SafeStorage, key: str) -> None:
        self.key, self._storage = key, storage
        self.events: list[Event] = []  # These are the lines that `parse_more` has reached.
        self.damaged = 0
        self._passed_over: list[str] = []
        self._text, self._parsed = "", 0
        self._stamp: object = None
        self._found: tuple[str, int, list[Event]] = "", 0, []

    def refresh(self) -> None:
        """Take in what other copies have added."""
        if (stamp := self._storage.stamp(self.key)) is not None and stamp == self._stamp:
            return
        text = self._storage.read_log(self.key)
        self._stamp = stamp if self._storage.may_change(self.key) else None
        if (header := _HEADER.match(text)) and int(header[1]) > FORMAT:
            self._storage.leave_newer(self.key)
            return
        if not text.endswith("\n"):  # The last line was cut short, or is still being written.
            whole, _, last = text.rpartition("\n")
            text = f"{text}\n" if parse(last) else whole and f"{whole}\n"
        if not text.startswith(self._text):
            known = set(self._text.split("\n"))
            text = self._text + "".join(f"{n}\n" for n in text.split("\n") if n not in known)
        self._text = text

    def add(self, events: Iterable[Event]) -> None:
        """If they cannot be written yet, they count all the same."""
        if not (lines := "".join(f"{line_of(event)}\n" for event in events)):
            return
        with self._storage.locked():
            self.refresh()
            lines = lines if self._text else f"format: {FORMAT}\n{lines}"
            self._text += lines
            if self._storage.append(self.key, lines) and self._storage.backend.has_lock:
                self._stamp = self._storage.stamp(self.key)

    def containing(self, word: object) -> list[Event]:
        """The events whose lines have this word, found without parsing the others."""
        self.refresh()
        text, wanted = self._text, f" {word} "
        last_wanted, start, found = self._found
        start, found = (start, list(found)) if last_wanted == wanted else (0, [])
        while (start := text.find(wanted, start)) >= 0:
            first, start = text.rfind("\n", 0, start) + 1, text.index("\n", start)
            found += filter(None, [parse(text[first:start])])
        self._found = wanted, len(text), found
        return found

    def all_events(self) -> list[Event]:
        """Including those that `parse_more` passes over."""
        self.refresh()
        self.parse_more(self.unparsed)
        return self.events + [event for event in map(parse, self._passed_over) if event]

    def check(self) -> None:
        """Note it as a fault of the file if any line is damaged, and stop there."""
        self.refresh()
        while self.unparsed and not self.damaged:
            self.parse_more(100_000)
        if self.damaged or not all(map(parse, self._passed_over)):
            self._storage.faults[self.key] = DAMAGED

    @property
    def unparsed(self) -> int:
        """In characters."""
        return len(self._text) - self._parsed

    def parse_more(self, characters: int) -> None:
        """Half of the lines say only that an ordinary deal was begun, and no figure needs those."""
        end = self._text.find("\n", self._parsed + characters) + 1 or len(self._text)
        lines, self._parsed = self._text[self._parsed : end].split("\n"), end
        for line in lines:
            if line[-7:-4] == " - " and " begun " in line:
                self._passed_over.append(line)
            elif event := parse(line):
                self.events.append(event)
            elif line.strip() and not _HEADER.match(line):
                self.damaged += 1
