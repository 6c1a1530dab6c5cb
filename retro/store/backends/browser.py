"""The store's texts in a browser's localStorage."""

import json
from collections.abc import Callable
from contextlib import suppress
from typing import Protocol

from retro.store import fields
from retro.store.backends.base import StorageRefused, names_in

PREFIX = "retro/"
_NEARLY_FULL = "This browser's storage is nearly full. When it is, no more can be saved."


class PageStorage(Protocol):
    """A change returns 'full' or 'refused', or nothing if it was made."""

    hasStorage: bool

    def read(self, key: str) -> object: ...
    def write(self, key: str, text: str) -> str: ...
    def remove(self, key: str) -> str: ...
    def keys(self) -> str: ...
    def isNearlyFull(self) -> bool: ...


class Browser:
    """Nothing is ever deleted to make room."""

    def __init__(self, page: PageStorage, notify: Callable[[str], None]) -> None:
        self._page, self._notify = page, notify

    def read(self, key: str) -> str | None:
        _check("" if self._page.hasStorage else "refused")
        text = self._page.read(PREFIX + key)
        return text if isinstance(text, str) else None  # a missing key gives jsnull

    def write(self, key: str, text: str, *, durable: bool) -> None:
        self._set_listed(key, True)
        self._set(key, text)
        if durable and self._page.isNearlyFull():  # a finished game or a picture, which add up
            self._notify(_NEARLY_FULL)

    def remove(self, key: str) -> None:
        _check(self._page.remove(PREFIX + key))
        self._set_listed(key, False)

    def rename(self, key: str, new_key: str) -> None:
        self._set(new_key, self.read(key) or "")
        self.remove(key)

    def names(self, folder: str) -> list[str]:
        if _has_list(folder):
            with suppress(ValueError):
                return self._listed(folder)
        return names_in(folder, self._keys())

    def lock(self) -> None:
        """Browsers have no lock that a frame can wait for, but one player uses one tab at once."""

    def unlock(self) -> None:
        pass

    def place(self, folder: str) -> str:
        return "this browser's storage"

    def _keys(self) -> list[str]:
        _check("" if self._page.hasStorage else "refused")
        keys = json.loads(self._page.keys())
        return [key.removeprefix(PREFIX) for key in keys if key.startswith(PREFIX)]

    def _listed(self, folder: str) -> list[str]:
        text = self.read(folder + "/")
        return [] if text is None else list(fields.read(text))

    def _set_listed(self, key: str, listed: bool) -> None:
        folder, _, name = key.rpartition("/")
        if not _has_list(folder):
            return
        try:
            names = set(self._listed(folder))
            if (name in names) == listed:
                return
        except fields.NewerFormat:
            return
        except ValueError:
            names = set(self.names(folder))
        names = names | {name} if listed else names - {name}
        self._set(folder + "/", fields.write(dict.fromkeys(sorted(names), "")))

    def _set(self, key: str, text: str) -> None:
        _check(self._page.write(PREFIX + key, text))


def _has_list(folder: str) -> bool:
    """Saved games are listed at every start, which must not mean a walk over every key."""
    return folder.endswith("/saved")


def _check(failure: str) -> None:
    if failure == "full":
        raise OSError("the browser's storage is full")
    if failure:
        raise StorageRefused("the browser refuses storage")
