"""Games with known endings, ways to read the figures, and a disk that can be made to fail."""

import errno
import os
from collections import Counter
from pathlib import Path

from retro import record
from retro.match import Match
from retro.play.games import Games
from retro.play.notes import Notes
from retro.store import Store
from retro.store.backends.files import Files
from retro.store.game_files import new_id
from retro.store.tally import EVERY_LEVEL

DATA = Path(__file__).parent.parent / "data"
WIN = record.read((DATA / "calculation-win.txt").read_text()).moves  # of deal 1992
STRIPES = bytes(1 + index % 30 for index in range(32 * 44))


def plain(register):
    return bytes([register]) * (32 * 44)


def reopen(home):
    return Store(Files(home))


def begin(store, category, match, **notes):
    return Games(store).start(category, match, Notes(new_id(), **notes))


def play(store, moves, deal=1992, category="calc"):
    session = begin(store, category, Match("calculation", deal))
    for move in moves:
        session.play(move)
    return session


def win(store):
    return play(store, WIN)


def lose(store, deal=1992):
    return play(store, ["H5", "resign"], deal)


def waiting(store, *categories):
    return list(Games(store).unfinished(*categories))


def unfinished(store, *categories):
    return next(Games(store).unfinished(*categories), None)


def history_of(store, category="calc"):
    return Games(store).results(category).history


def tally(store, category="calc", assisted=False, group=EVERY_LEVEL):
    return history_of(store, category).tally(group, assisted)


def played(store, category="calc"):
    return history_of(store, category).played()


def recent(store, category="calc"):
    """The latest first."""
    return history_of(store, category).games[::-1]


def recorded(store, category="calc", index=-1):
    """A finished game, replayed from its record."""
    results = Games(store).results(category)
    return results.played(results.history.games[index])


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
        self.work["reads"] += 1
        return super().read(key)

    def names(self, folder):
        names = super().names(folder)
        self.work.update(listings=1, names=len(names))
        return names

    def write(self, key, text, *, durable):
        self._changing()
        super().write(key, text, durable=False)

    def append(self, key, lines):
        self._changing()
        super().append(key, lines)

    def remove(self, key):
        self._changing()
        super().remove(key)

    def rename(self, key, new_key):
        self._changing()
        super().rename(key, new_key)
