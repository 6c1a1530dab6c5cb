"""The store's texts in a browser's localStorage."""

import json
import os
import time
from collections.abc import Callable
from typing import Protocol

from retro.store.backends.base import StorageRefused

PREFIX = "retro/"
# A part of a log is closed past this size or these seconds, and the page may then archive it.
_PART_SIZE, _PART_AGE = 20_000, 3600
_NEARLY_FULL = "This browser's storage is nearly full. When it is, no more can be saved."


class PageStorage(Protocol):
    """A change returns 'full' or 'refused', or nothing if it was made."""

    hasStorage: bool

    def read(self, key: str) -> object: ...
    def write(self, key: str, text: str) -> str: ...
    def remove(self, key: str) -> str: ...
    def keys(self, prefix: str) -> str: ...
    def logChanges(self) -> int: ...
    def lacksArchive(self) -> bool: ...
    def isNearlyFull(self) -> bool: ...


class Browser:
    """Nothing is ever deleted to make room."""

    has_lock = False

    def __init__(self, page: PageStorage, notify: Callable[[str], None]) -> None:
        self._page, self._notify = page, notify
        self._parts: dict[str, tuple[str, float]] = {}  # Each log's open part was begun then.

    def read(self, key: str) -> str | None:
        _check("" if self._page.hasStorage else "refused")
        text = self._page.read(PREFIX + key)
        return text if isinstance(text, str) else None  # a missing key gives jsnull

    def write(self, key: str, text: str, *, durable: bool) -> None:
        _check(self._page.write(PREFIX + key, text))
        if durable and self._page.isNearlyFull():  # Finished games and pictures add up.
            self._notify(_NEARLY_FULL)

    def append(self, key: str, lines: str) -> None:
        """Each tab adds to a part of its own, so tabs need no lock."""
        name, born = self._parts.get(key, ("", 0.0))
        text = self.read(f"{key}/{name}") or ""
        if not text.endswith("\n") or len(text) > _PART_SIZE or abs(time.time() - born) > _PART_AGE:
            born, text = time.time(), ""
            name = f"{int(born):x}-{os.urandom(4).hex()}"
            self._parts[key] = name, born
        self.write(f"{key}/{name}", text + lines, durable=False)

    def read_log(self, key: str) -> str | None:
        parts = [self.read(f"{key}/{name}") or "" for name in sorted(self.names(key))]
        parts.sort(key=lambda part: not part.startswith("format:"))
        return "".join(part if part.endswith("\n") else f"{part}\n" for part in parts)

    def stamp(self, key: str) -> object:
        return self._page.logChanges()

    def remove(self, key: str) -> None:
        _check(self._page.remove(PREFIX + key))

    def rename(self, key: str, new_key: str) -> None:
        self.write(new_key, self.read(key) or "", durable=False)
        self.remove(key)

    def names(self, folder: str) -> list[str]:
        _check("" if self._page.hasStorage else "refused")
        if folder.endswith(("/finished", "/results.txt")) and self._page.lacksArchive():
            raise OSError("the browser's database cannot be opened")
        prefix = f"{PREFIX}{folder}/"
        return [key.removeprefix(prefix) for key in json.loads(self._page.keys(prefix))]

    def lock(self) -> None:
        """Browsers have no lock that a frame can wait for."""

    def unlock(self) -> None:
        pass

    def place(self, folder: str) -> str:
        return "this browser's storage"


def _check(failure: str) -> None:
    if failure == "full":
        raise OSError("the browser's storage is full")
    if failure:
        raise StorageRefused("the browser refuses storage")
