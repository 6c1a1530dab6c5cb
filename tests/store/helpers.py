"""Games with known endings, and a disk that can be made to fail."""

import errno
import os
from collections import Counter
from pathlib import Path

from retro import record
from retro.match import Match
from retro.store import Store
from retro.store.backends.files import Files

DATA = Path(__file__).parent.parent / "data"
WIN = record.read((DATA / "calculation-win.txt").read_text()).moves  # of deal 1992
STRIPES = bytes(1 + index % 30 for index in range(32 * 44))


def plain(register):
    return bytes([register]) * (32 * 44)


def reopen(home):
    return Store(Files(home))


def play(store, moves, deal=1992, category="calc"):
    """Calculation, where only Card Pro's category takes a repeated deal for an assisted one."""
    session = store.start(
        category, Match("calculation", deal), replay_is_assisted=category != "calc"
    )
    for move in moves:
        session.play(move)
    return session


def win(store):
    return play(store, WIN)


def lose(store, deal=1992):
    return play(store, ["H5", "resign"], deal)


def played(store, category="calc"):
    return sum(tally.played for tally in store.statistics(category))


def contents(home):
    files = (path for path in home.rglob("*") if path.is_file() and path.name != ".lock")
    return {path.relative_to(home).as_posix(): path.read_bytes() for path in files}


class Killed(BaseException):
    pass


class Disk(Files):
    """Counts what is asked of it. After `changes_left` changes, each raises `fault`."""

    def __init__(self, root, changes_left=None, fault=errno.ENOSPC):
        super().__init__(root)
        self.changes_left, self.fault = changes_left, fault
        self.work = Counter()

    def _changing(self):
        if self.changes_left == 0:
            raise Killed if self.fault is Killed else OSError(self.fault, os.strerror(self.fault))
        if self.changes_left:
            self.changes_left -= 1
        self.work["changes"] += 1

    def read(self, key):
        text = super().read(key)
        self.work.update(reads=1, characters=len(text or ""))
        return text

    def names(self, folder):
        names = super().names(folder)
        self.work.update(listings=1, names=len(names))
        return names

    def write(self, key, text, *, durable):
        self._changing()
        self.work["characters"] += len(text)
        super().write(key, text, durable=durable)

    def remove(self, key):
        self._changing()
        super().remove(key)

    def rename(self, key, new_key):
        self._changing()
        super().rename(key, new_key)
