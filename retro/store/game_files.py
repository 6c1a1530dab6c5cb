"""One category's files: its saved games, its finished records and its log."""

import os
import re
from collections.abc import Callable
from typing import TypeVar

from retro import record
from retro.record import Record
from retro.store import fields
from retro.store.log import Log, number_of
from retro.store.safe_storage import SafeStorage

Parsed = TypeVar("Parsed")
_RECORD_NAME = re.compile(r"\d{6,9}(-\w{1,32})?", re.ASCII)
_FILE_NAME = re.compile(r"[\w-]{1,100}", re.ASCII)


def new_id() -> str:
    return os.urandom(6).hex()


class GameFiles:
    """A loader's `parse` raises ValueError if the text is damaged, and the file is set aside."""

    def __init__(self, storage: SafeStorage, folder: str) -> None:
        self.storage, self.folder = storage, folder
        self.log = Log(storage, f"{folder}/results.txt")

    def save_names(self) -> list[str]:
        return self.storage.names(f"{self.folder}/saved")

    def load_save(self, name: str, parse: Callable[[str], Parsed]) -> Parsed | None:
        return self.storage.load(f"{self.folder}/saved/{name}.txt", parse)

    def put_save(self, name: str, text: str | None) -> None:
        """None removes it."""
        self.storage.put(f"{self.folder}/saved/{name}.txt", text)

    def record_names(self) -> list[str]:
        return self.storage.names(f"{self.folder}/finished")

    def load_record(self, name: str, parse: Callable[[str], Parsed]) -> Parsed | None:
        return (
            self.storage.load(self._record_key(name), parse) if _FILE_NAME.fullmatch(name) else None
        )

    def add_record(self, game: Record, after: int) -> str:
        """Returns its name, which is the next free number."""
        name = f"{after + 1:06}"
        while self.storage.read(self._record_key(name)) is not None:
            name = f"{number_of(name) + 1:06}"
        key, text = self._record_key(name), record.write(game)
        if not (self.storage.backend.has_lock and self.storage.write(key, text, durable=True)):
            name += f"-{game.notes['id']}"  # Another copy may take the same number meanwhile.
            self.put_record(name, game)
        return name

    def record_name(self, number: int, game_id: str) -> str:
        return f"{number:06}" if self.storage.backend.has_lock else f"{number:06}-{game_id[:32]}"

    def write_record(self, name: str, text: str) -> bool:
        """For a record that a backup still holds, so it is neither synced nor tried again."""
        return self.storage.write(self._record_key(name), text)

    def put_record(self, name: str, game: Record) -> None:
        self.storage.put(self._record_key(name), record.write(game), durable=True)

    def analyses(self) -> dict[str, str]:
        """Figures that are slow to work out, by each record's name. They may be deleted."""
        return self.storage.load(f"{self.folder}/analyses.txt", fields.read) or {}

    def add_analyses(self, lines: dict[str, str]) -> None:
        with self.storage.locked():
            self.storage.write(f"{self.folder}/analyses.txt", fields.write(self.analyses() | lines))

    @property
    def place(self) -> str:
        """Where the finished records are, in words for the player."""
        return self.storage.backend.place(f"{self.folder}/finished")

    def _record_key(self, name: str) -> str:
        return f"{self.folder}/finished/{name}.txt"


def is_numbered(name: str) -> bool:
    """Whether a record is a game's first ending, which counts."""
    return bool(_RECORD_NAME.fullmatch(name))
