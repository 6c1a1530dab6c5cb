"""Named values that last from one run to the next."""

import json
from collections.abc import Callable
from typing import TypeVar

from retro.store import fields
from retro.store.safe_storage import SafeStorage

KEY = "settings.txt"
Checked = TypeVar("Checked")
_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
Value = TypeVar("Value", bool, int, str)


class Settings:
    def __init__(self, storage: SafeStorage) -> None:
        self._storage = storage
        stored = storage.load(KEY, _read) or {}
        self._values = {name: _value(text) for name, text in stored.items()}
        self._unwritten: dict[str, str] = {}
        self._overrides: dict[str, object] = {}

    def get(self, name: str, default: Value) -> Value:
        value = self._overrides.get(name, self._values.get(name))
        if isinstance(default, bool) and not isinstance(value, bool | None):
            self._storage.notices.add(f"Ignored in {KEY}: {name} must be true or false.")
        same_type = isinstance(value, bool) == isinstance(default, bool)
        return value if same_type and isinstance(value, type(default)) else default

    def checked(self, name: str, check: Callable[[object], Checked]) -> Checked | None:
        """None if it is not set, or if `check` raises ValueError, which the player is told."""
        value = self._overrides.get(name, self._values.get(name))
        try:
            return None if value is None else check(value)
        except ValueError as fault:
            self._storage.notices.add(f"Ignored in {KEY}: {fault}")
            return None

    def override(self, values: dict[str, object]) -> None:
        """For this run, until the player changes them. Nothing is stored."""
        self._overrides |= values

    def in_force(self) -> dict[str, object]:
        return self._values | self._overrides

    def set(self, name: str, value: bool | int | str) -> None:
        self._overrides.pop(name, None)
        self._unwritten[name] = json.dumps(value)
        self._values[name] = _value(self._unwritten[name])
        self._write()

    def _write(self) -> None:
        with self._storage.locked():
            stored = self._storage.load(KEY, _read)
            known = stored or {name: json.dumps(value) for name, value in self._values.items()}
            merged = known | self._unwritten
            if merged == stored or self._storage.write(KEY, fields.write(merged)):
                self._unwritten.clear()
            else:
                self._storage.postpone(KEY, self._write)


def _read(text: str) -> dict[str, str]:
    """People edit this file, so it may lack its format line and its final line break."""
    if ":" in text and "format" not in text.lower():
        text = f"format: 1\n{text}"
    return {name.lower(): value for name, value in fields.read(text + "\n").items()}


def _value(text: str) -> object:
    """A value is JSON, but a word that someone typed without quotes is understood too."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return _WORDS.get(text.lower(), text)
