"""Wraps a backend, so that no storage fault stops play or destroys a file."""

import errno
import os
from collections.abc import Callable, Collection, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from itertools import count
from typing import NamedTuple, TypeVar

from retro.record import NewerRecord
from retro.store import fields
from retro.store.backends.base import Backend, StorageRefused
from retro.support.words import printable

Parsed = TypeVar("Parsed")
NOTICE_WIDTH = 76
DAMAGED, NEWER, UNREADABLE = "damaged", "from a newer version", "unreadable"
THIS_GAME, _SAVING = "this game", "saving"  # A notice may be about one of these.

_CAUSES = {
    errno.ENOSPC: "the disk is full",
    errno.EROFS: "the disk is read-only",
    errno.EACCES: "the data folder is write-protected",
    errno.EEXIST: "a file is where the data folder should be",
    errno.ENOTDIR: "a file is where the data folder should be",
}


class Notices:
    """What the player must be told. A thing is told once, unless it has happened again."""

    def __init__(self) -> None:
        self._told: set[str] = set()
        self._waiting: list[str] = []
        self._subjects: dict[str, str] = {}  # A notice is true until its subject changes.
        self._outdated: set[str] = set()
        self._game_id = ""

    def add(self, notice: str, again: bool = False, about: str = "") -> None:
        notice = printable(notice).encode("ascii", errors="replace").decode()[:NOTICE_WIDTH]
        if notice and notice not in (self._waiting if again else self._told):
            self._told.add(notice)
            self._waiting.append(notice)
        if about:
            self._subjects[notice] = about
            self._outdated.discard(notice)

    def add_for_file(self, sentence: str, key: str) -> None:
        room = NOTICE_WIDTH - len(sentence.format(""))
        self.add(sentence.format(key if len(key) <= room else "..." + key[3 - room :]))

    def withdraw(self, about: str) -> None:
        """What was said about this is no longer true."""
        self._outdated |= {notice for notice, it in self._subjects.items() if it == about}

    def follow(self, game_id: str) -> None:
        """Given the game on the table. A notice that is still waiting is about that game."""
        if game_id != self._game_id:
            self._game_id = game_id
            self.withdraw(THIS_GAME)
            self._outdated -= {n for n in self._waiting if self._subjects.get(n) == THIS_GAME}

    def is_outdated(self, notice: str) -> bool:
        return notice in self._outdated

    def take(self) -> list[str]:
        taken, self._waiting = self._waiting, []
        return taken


class _Unwritten(NamedTuple):
    text: str | None
    replaces: str | None  # This was on the disk when the write first failed.
    durable: bool


class SafeStorage:
    """Load a key before writing it: loading is what finds the files that must be left alone."""

    def __init__(self, backend: Backend, notices: Notices) -> None:
        self.backend = backend
        self.notices = notices
        self.last_failure = ""
        self.faults: dict[str, str] = {}  # These files could not be used, each for its reason.
        self._protected: set[str] = set()
        self._unwritten: dict[str, _Unwritten] = {}
        self._unappended: dict[str, str] = {}
        self._postponed: dict[str, Callable[[], object]] = {}
        self._retried: Collection[str] = ()
        self._failing = False  # the player has been told, and nothing has been written since
        self._lock_depth = 0
        self._has_lock = False

    @contextmanager
    def locked(self) -> Iterator[None]:
        """If the lock cannot be had, reading goes on and every write fails."""
        if not self._lock_depth:
            try:
                self.backend.lock()
                self._has_lock = True
            except OSError as error:
                self._failed(error)
        self._lock_depth += 1
        try:
            yield
        finally:
            self._lock_depth -= 1
            if self._has_lock and not self._lock_depth:
                self._has_lock = False
                with suppress(OSError):
                    self.backend.unlock()

    def read(self, key: str) -> str | None:
        if key in self._unwritten:
            return self._unwritten[key].text
        return self._read(key, self.backend.read)

    def read_log(self, key: str) -> str:
        return self._read(key, self.backend.read_log) or ""

    def _read(self, key: str, read: Callable[[str], str | None]) -> str | None:
        self._protected.discard(key)
        self.faults.pop(key, None)
        try:
            return read(key)
        except OSError as error:
            self._protected.add(key)
            self._unreadable(key, error)
            return None

    def stamp(self, key: str) -> object:
        with suppress(OSError):
            return self.backend.stamp(key)
        return None

    def load(self, key: str, parse: Callable[[str], Parsed]) -> Parsed | None:
        """None if the file is missing, unreadable, newer, or damaged (parse raises ValueError)."""
        text = self.read(key)
        if text is None:
            return None
        try:
            return parse(text)
        except (fields.NewerFormat, NewerRecord):
            self.leave_newer(key)
        except ValueError:
            self._set_aside(key, text)
            self.faults[key] = DAMAGED
        return None

    def leave_newer(self, key: str) -> None:
        self._protected.add(key)
        self.faults[key] = NEWER
        self.last_failure = "a newer version's file is in the way"
        self.notices.add_for_file("{} is from a newer version; left untouched.", key)

    def names(self, folder: str) -> list[str]:
        """The text files in a folder, without their ending."""
        return [
            name[:-4] for name in self.files_in(folder) if name[-4:] == ".txt" and name[0] != "."
        ]

    def files_in(self, folder: str) -> list[str]:
        self.faults.pop(folder, None)
        try:
            names = self.backend.names(folder)
        except OSError as error:
            self._unreadable(folder, error)
            names = []
        for key in self._unwritten:
            parent, _, name = key.rpartition("/")
            if parent == folder and name not in names:
                names.append(name)
        return names

    def put(self, key: str, text: str | None, *, durable: bool = False) -> None:
        """Write a file, or with None remove it. Until that succeeds, `read` has it from memory."""
        with self.locked():
            self._postponed.pop(key, None)
            earlier = self._unwritten.pop(key, None)
            if earlier and self._on_disk(key) not in (None, earlier.replaces):
                # Another copy has written it meanwhile, so both versions are kept.
                key = f"{key.removesuffix('.txt')}-{os.urandom(2).hex()}.txt"
            if text is not None:
                done = self.write(key, text, durable=durable)
            else:  # A save stays on the disk until its game's record and result are there.
                waiting = self._unappended or any(it.durable for it in self._unwritten.values())
                done = not waiting and self.remove(key)
            if not done:
                self._unwritten[key] = _Unwritten(text, self._on_disk(key), durable)
                self.postpone(key, partial(self.put, key, text, durable=durable), bool(earlier))

    def append(self, key: str, lines: str) -> bool:
        """False if the lines have to wait in memory."""
        if not (lines := self._unappended.pop(key, "") + lines):
            return True
        if done := self._change(key, lambda: self.backend.append(key, lines)):
            self._postponed.pop(key, None)
        else:
            self._unappended[key] = lines
            self.postpone(key, partial(self.append, key, ""))
        return done

    def _on_disk(self, key: str) -> str | None:
        with suppress(OSError):
            return self.backend.read(key)
        return None

    def write(self, key: str, text: str, *, durable: bool = False) -> bool:
        return self._change(key, lambda: self.backend.write(key, text, durable=durable))

    def remove(self, key: str) -> bool:
        return self._change(key, lambda: self.backend.remove(key))

    def rename(self, key: str, new_key: str) -> bool:
        return self._change(new_key, lambda: self.backend.rename(key, new_key))

    def may_change(self, key: str) -> bool:
        return key not in self._protected

    def postpone(self, key: str, attempt: Callable[[], object], was_told: bool = False) -> None:
        """Remember a write that failed. If it fails again, it must postpone itself again."""
        if not (was_told or key in self._postponed or key in self._retried):
            self._tell_of_failure()
        self._postponed[key] = attempt

    def retry(self) -> None:
        attempts, self._postponed = self._postponed, {}
        outer, self._retried = self._retried, {*self._retried, *attempts}
        for attempt in attempts.values():
            attempt()
        self._retried = outer
        if attempts:
            self._note_success()

    @property
    def has_unsaved(self) -> bool:
        return bool(self._postponed)

    def _change(self, key: str, change: Callable[[], None]) -> bool:
        if not self.may_change(key):
            return False
        with self.locked():
            try:
                if self._has_lock:
                    change()
                    self._note_success()
                    return True
            except OSError as error:
                self._failed(error)
        return False

    def _set_aside(self, key: str, text: str) -> None:
        def rename() -> None:
            names = (f"{key}.damaged{number if number > 1 else ''}" for number in count(1))
            free = next(name for name in names if self.backend.read(name) is None)
            self.backend.rename(key, free)
            self.notices.add_for_file("Damaged file set aside: {}", free)

        with self.locked():
            # Another copy may have set it aside already, and written a sound one.
            if self.read(key) == text and not self._change(key, rename):
                self._protected.add(key)
                self.notices.add_for_file("Damaged file ignored: {}", key)

    def _failed(self, error: OSError) -> None:
        self.last_failure = _cause(error)
        if not self._failing:
            self._tell_of_failure()

    def _note_success(self) -> None:
        if self._failing and not (self._postponed or self._retried):
            self._failing = False
            self.notices.withdraw(_SAVING)

    def _tell_of_failure(self) -> None:
        self._failing = True
        notice = f"Cannot save: {self.last_failure}. Play goes on."
        self.notices.add(notice, again=True, about=_SAVING)

    def _unreadable(self, key: str, error: OSError) -> None:
        if isinstance(error, StorageRefused):
            self._failed(error)
        else:
            self.last_failure, self.faults[key] = "a file cannot be read", UNREADABLE
            self.notices.add_for_file("Cannot read {}; left untouched.", key)


def _cause(error: OSError) -> str:
    """A backend's own errors have no number, and say their cause themselves."""
    if error.errno is None:
        return str(error)
    return _CAUSES.get(error.errno, str(error.strerror).lower())
