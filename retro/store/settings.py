"""Named values that last from one run to the next, in a file that people also edit."""

import json
import re
from collections.abc import Callable
from typing import NamedTuple, TypeVar

from retro.store import fields
from retro.store.safe_storage import SafeStorage

KEY = "settings.txt"
FORMAT = 1
Checked = TypeVar("Checked")
Value = TypeVar("Value", bool, int, str)
_WORDS = {"true": True, "yes": True, "on": True, "false": False, "no": False, "off": False}
_KINDS = {bool: "true or false", int: "a whole number", str: "a name"}
_SETTING = re.compile(r'\s*([\w.-]+)\s*:\s*("(?:[^"\\]|\\.)*"|.*?)(\s+#.*)?\s*')
_LONGEST_LINE = 1000
_MOST_NAMED = 3  # bad lines that the player is told of at one start


class _Line(NamedTuple):
    text: str
    name: str = ""  # empty in a comment, a blank line or a bad line
    value: str = ""
    comment: str = ""

    @property
    def is_bad(self) -> bool:
        return not self.name and self.text.strip()[:1] not in ("", "#")


class Settings:
    def __init__(self, storage: SafeStorage) -> None:
        self._storage = storage
        lines = storage.load(KEY, _read) or []
        self._values = {line.name: _value(line.value) for line in lines if line.name}
        self._values.pop("format", None)
        self._unwritten: dict[str, str] = {}
        self._overrides: dict[str, object] = {}
        bad = [(number, line) for number, line in enumerate(lines, 1) if line.is_bad]
        for number, line in bad[:_MOST_NAMED]:
            self._ignored(f"line {number} is not 'name: value': {line.text.strip()}")

    def get(self, name: str, default: Value) -> Value:
        value = self._overrides.get(name, self._values.get(name))
        if isinstance(value, type(default)) and type(value) is type(default):
            return value
        if value is not None:
            self._ignored(f"{name} must be {_KINDS[type(default)]}.", name)
        return default

    def checked(self, name: str, check: Callable[[object], Checked]) -> Checked | None:
        """None if it is not set, or if `check` raises ValueError, which the player is told."""
        value = self._overrides.get(name, self._values.get(name))
        try:
            return None if value is None else check(value)
        except ValueError as fault:
            self._ignored(str(fault), name)
            return None

    def override(self, values: dict[str, object]) -> None:
        """For this run, until the player changes them. Nothing is stored."""
        self._overrides |= values

    @property
    def overrides(self) -> dict[str, object]:
        return dict(self._overrides)

    def stored(self) -> dict[str, bool | int | str]:
        return {name: v for name, v in self._values.items() if isinstance(v, bool | int | str)}

    def texts(self) -> dict[str, str]:
        """For a backup."""
        lines = {name: json.dumps(value) for name, value in self.stored().items()}
        return {KEY: fields.write(lines, FORMAT)} if lines else {}

    def set(self, name: str, value: bool | int | str) -> None:
        self._overrides.pop(name, None)
        self.update({name: value})

    def update(self, values: dict[str, bool | int | str]) -> None:
        self._unwritten |= {name: json.dumps(value) for name, value in values.items()}
        self._values |= {name: _value(self._unwritten[name]) for name in values}
        for name in values:
            self._storage.notices.withdraw(name)
        self._write()

    def _ignored(self, cause: str, name: str = "") -> None:
        self._storage.notices.add(f"Ignored in {KEY}: {cause}", about=name)

    def _write(self) -> None:
        with self._storage.locked():
            lines = self._storage.load(KEY, _read)
            known = {} if lines else {name: json.dumps(v) for name, v in self._values.items()}
            changed = _changed(lines or [], known | self._unwritten)
            unchanged = changed == [line.text for line in lines or []]
            if unchanged or self._storage.write(KEY, "\n".join(changed) + "\n"):
                self._unwritten.clear()
            for name in self._unwritten:
                self._storage.postpone(f"{KEY}/{name}", self._write)


def _read(text: str) -> list[_Line]:
    """A line that cannot be read costs that line alone."""
    lines = [_line(line) for line in text.removesuffix("\n").split("\n")] if text else []
    is_text = any(line.name for line in lines) or "".join(text.split()).isprintable()
    if "\0" in text or not is_text:
        raise ValueError("this is not text")
    versions = [_value(line.value) for line in lines if line.name == "format"]
    if any(isinstance(version, int) and version > FORMAT for version in versions):
        raise fields.NewerFormat
    return lines


def _line(text: str) -> _Line:
    found = _SETTING.fullmatch(text) if len(text) <= _LONGEST_LINE else None
    return _Line(text, found[1].lower(), found[2], found[3] or "") if found else _Line(text)


def _changed(lines: list[_Line], values: dict[str, str]) -> list[str]:
    """Every other line stays as it was typed, and so does a comment after a value."""
    names = {line.name for line in lines}
    kept = [
        f"{line.name}: {values[line.name]}{line.comment}" if line.name in values else line.text
        for line in lines
    ]
    first = [] if "format" in names else [f"format: {FORMAT}"]
    return [*first, *kept, *(f"{n}: {value}" for n, value in values.items() if n not in names)]


def _value(text: str) -> object:
    """A value is JSON, but a word that someone typed without quotes is understood too."""
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        word = text.strip("'\u2018\u2019\u201c\u201d").lower()
        return _WORDS.get(word, word)
