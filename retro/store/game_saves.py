"""One game's saves and results."""

import os
from collections.abc import Iterator
from functools import partial

from retro import record
from retro.match import Match
from retro.record import Record
from retro.store import fields
from retro.store.result_log import ResultLog
from retro.store.safe_storage import SafeStorage

_GAMES = {"calc": "calculation"}  # any other category bears its game's name


def new_id() -> str:
    return os.urandom(6).hex()


class GameSaves:
    def __init__(self, storage: SafeStorage, name: str) -> None:
        self.storage = storage
        self.name = name
        self.results = ResultLog(storage, f"games/{name}")
        self._folder = f"games/{name}/saved"
        self._unwritten: dict[str, Record | None] = {}  # saves that wait; None is a removal
        self._seen: dict[str, str] = {}  # each save's text, as this copy last read or wrote it
        self._moved: dict[str, str] = {}  # new names for saves that another copy took over

    def saves(self) -> Iterator[tuple[str, Record]]:
        """The unfinished games by name, read but not replayed."""
        yield from [(name, game) for name, game in self._unwritten.items() if game]
        hidden = {self._moved.get(name, name) for name in self._unwritten}
        for name in self.storage.names(self._folder):
            if name not in hidden and (game := self.storage.load(self._key(name), self._read)):
                yield name, game

    def resume(self, name: str) -> tuple[Match, dict[str, str]] | None:
        """A saved match and its notes, or None if it proves damaged."""
        if game := self._unwritten.get(name):
            return _replayed(game)

        def replay(text: str) -> tuple[Match, dict[str, str]]:
            resumed = _replayed(self._read(text))
            self._seen[name] = text
            self._moved.pop(name, None)
            return resumed

        return self.storage.load(self._key(name), replay)

    def save(self, name: str, game: Record | None) -> bool:
        """Write a save, or with None remove it. False if that has to wait."""
        with self.storage.locked():
            done = self._write(name, game) if game else self._remove(name)
        if done:
            self._unwritten.pop(name, None)
        else:
            self._unwritten[name] = game
            self.storage.postpone(self._key(name), partial(self._retry, name))
        return done

    def remove_later(self, name: str) -> None:
        """Hide the save of a game whose result is not stored yet. A later run will offer it."""
        self._unwritten[name] = None
        self.storage.postpone(self._key(name), partial(self._retry, name))

    def _read(self, text: str) -> Record:
        game = fields.read_record(text)
        if game.game != _GAMES.get(self.name, self.name):
            raise ValueError("this game belongs in another category")
        return game

    def _retry(self, name: str) -> None:
        if name not in self._unwritten:
            return
        if self._unwritten[name] is None and not self.results.write_waiting():
            self.remove_later(name)
        else:
            self.save(name, self._unwritten[name])

    def _write(self, name: str, game: Record) -> bool:
        if self._changed_by_another(name):  # keep both lines of play
            self._moved[name] = new_id()
        text = record.write(game)
        if not self.storage.write(self._key(self._moved.get(name, name)), text):
            return False
        self._seen[name] = text
        return True

    def _remove(self, name: str) -> bool:
        if name not in self._seen or self._changed_by_another(name):
            return True
        return self.storage.remove(self._key(self._moved.get(name, name)))

    def _changed_by_another(self, name: str) -> bool:
        text = self.storage.read(self._key(self._moved.get(name, name)))
        return text is not None and text != self._seen.get(name)

    def _key(self, name: str) -> str:
        return f"{self._folder}/{name}.txt"


def _replayed(game: Record) -> tuple[Match, dict[str, str]]:
    match = Match.replayed(game)
    for move in game.notes.get("redo", "").split():  # keep as much as the rules accept
        try:
            match.play(move)
        except ValueError:
            break
    match.rewind(len(game.moves))
    return match, game.notes
