"""Figures that are slow to work out from finished records, kept by each record's name."""

from retro.store import fields
from retro.store.safe_storage import SafeStorage


class Analyses:
    """Whatever is lost here can be worked out again."""

    def __init__(self, storage: SafeStorage, key: str) -> None:
        self._storage, self._key = storage, key

    def load(self) -> dict[str, str]:
        return self._storage.load(self._key, fields.read) or {}

    def add(self, lines: dict[str, str]) -> None:
        if lines:
            with self._storage.locked():
                self._storage.write(self._key, fields.write(self.load() | lines))
