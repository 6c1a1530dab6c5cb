"""One game's saves and results."""

import os
from collections.abc import Iterator
from functools import partial
from typing import NamedTuple

from retro import record
from retro.match import Match
from retro.record import Record
from retro.store import fields
from retro.store.result_log import ResultLog
from retro.store.safe_storage import SafeStorage

_GAMES = {"calc": "calculation"}  # any other category bears its game's name


def new_id() -> str:
    return os.urandom(6).hex()


class SaveFile:
    """Where one line of play is saved. Each session has its own, so it knows if another wrote."""

    def __init__(self, name: str = "", text: str | None = None) -> None:
        self.name = name or new_id()
        self.text = text  # as the session last read or wrote it


class Resumed(NamedTuple):
    match: Match
    notes: dict[str, str]
    file: SaveFile


class GameSaves:
    def __init__(self, storage: SafeStorage, name: str) -> None:
        self.storage = storage
        self.name = name
        self.results = ResultLog(storage, f"games/{name}")
        self._folder = f"games/{name}/saved"
        self._unwritten: dict[SaveFile, Record | None] = {}  # saves that wait; None is a removal

    def saves(self) -> Iterator[tuple[str, Record]]:
        """The unfinished games by name, read but not replayed."""
        yield from [(file.name, game) for file, game in self._unwritten.items() if game]
        hidden = {file.name for file in self._unwritten}
        for name in self.storage.names(self._folder):
            if name not in hidden and (game := self.storage.load(self._key(name), self.read)):
                yield name, game

    def resume(self, name: str) -> Resumed | None:
        """None if the save proves damaged."""
        for file, game in self._unwritten.items():
            if game and file.name == name:
                return replayed(game, file)
        return self.storage.load(
            self._key(name), lambda text: replayed(self.read(text), SaveFile(name, text))
        )

    def save(self, file: SaveFile, game: Record | None) -> bool:
        """Write a save, or with None remove it. False if that has to wait."""
        with self.storage.locked():
            done = self._write(file, game) if game else self._remove(file)
        if done:
            self._unwritten.pop(file, None)
        else:
            self.save_later(file, game)
        return done

    def save_later(self, file: SaveFile, game: Record | None) -> None:
        """A removal waits for the game's result to be stored. Until then a later run offers it."""
        self._unwritten[file] = game
        self.storage.postpone(self._key(file.name), partial(self._retry, file))

    def read(self, text: str) -> Record:
        game = fields.read_record(text)
        if game.game != _GAMES.get(self.name, self.name):
            raise ValueError("this game belongs in another category")
        return game

    def _retry(self, file: SaveFile) -> None:
        if file in self._unwritten:
            save = self.save if self.results.write_waiting() else self.save_later
            save(file, self._unwritten[file])

    def _write(self, file: SaveFile, game: Record) -> bool:
        if self._changed_by_another(file):  # keep both lines of play
            file.name, file.text = new_id(), None
        text = record.write(game)
        if not self.storage.write(self._key(file.name), text):
            return False
        file.text = text
        return True

    def _remove(self, file: SaveFile) -> bool:
        if file.text is None or self._changed_by_another(file):
            return True
        return self.storage.remove(self._key(file.name))

    def _changed_by_another(self, file: SaveFile) -> bool:
        return self.storage.read(self._key(file.name)) not in (None, file.text)

    def _key(self, name: str) -> str:
        return f"{self._folder}/{name}.txt"


def replayed(game: Record, file: SaveFile) -> Resumed:
    match = Match.replayed(game)
    for move in game.notes.get("redo", "").split():  # keep as much as the rules accept
        try:
            match.play(move)
        except ValueError:
            break
    match.rewind(len(game.moves))
    return Resumed(match, game.notes, file)
