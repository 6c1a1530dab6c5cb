"""Named values that last from one run to the next."""

import json
from typing import TypeVar

from retro.store import fields
from retro.store.safe_storage import SafeStorage

KEY = "settings.txt"
Value = TypeVar("Value", bool, int, str)


class Settings:
    def __init__(self, storage: SafeStorage) -> None:
        self._storage = storage
        stored = storage.load(KEY, fields.read) or {}
        self._values = {name: _value(text) for name, text in stored.items()}
        self._unwritten: dict[str, str] = {}

    def get(self, name: str, default: Value) -> Value:
        value = self._values.get(name)
        same_type = isinstance(value, bool) == isinstance(default, bool)
        return value if same_type and isinstance(value, type(default)) else default

    def set(self, name: str, value: bool | int | str) -> None:
        self._unwritten[name] = json.dumps(value)
        self._values[name] = _value(self._unwritten[name])
        self._write()

    def _write(self) -> None:
        with self._storage.locked():
            stored = self._storage.load(KEY, fields.read)
            known = stored or {name: json.dumps(value) for name, value in self._values.items()}
            merged = known | self._unwritten
            if merged == stored or self._storage.write(KEY, fields.write(merged)):
                self._unwritten.clear()
            else:
                self._storage.postpone(KEY, self._write)


def _value(text: str) -> object:
    """A value is JSON, but a word that someone typed without quotes is understood too."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return text
