"""The store's texts in a browser's localStorage."""

from collections.abc import Callable
from contextlib import suppress
from typing import Any

from retro.store import fields
from retro.store.backend import StorageRefused, names_in

PREFIX = "retro/"
RECORDS_KEPT = 20  # in each category, when room is made
_RECORDS_DROPPED = 50  # at a time


class _Full(OSError):
    pass


class Browser:
    def __init__(self, notify: Callable[[str], None]) -> None:
        self._notify = notify

    def read(self, key: str) -> str | None:
        text = _ask(lambda storage: storage.getItem(PREFIX + key))
        return text if isinstance(text, str) else None  # a missing key gives jsnull

    def write(self, key: str, text: str, *, durable: bool) -> None:
        self._set_listed(key, True)
        self._set(key, text)

    def remove(self, key: str) -> None:
        _ask(lambda storage: storage.removeItem(PREFIX + key))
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
        keys = _ask(lambda storage: [storage.key(index) for index in range(storage.length)])
        return [key.removeprefix(PREFIX) for key in map(str, keys) if key.startswith(PREFIX)]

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
        while True:
            try:
                _ask(lambda storage: storage.setItem(PREFIX + key, text))
                return
            except _Full:
                if not self._make_room():
                    raise

    def _make_room(self) -> bool:
        """Drop the oldest records of the fullest category. The statistics keep their totals."""
        categories: dict[str, list[str]] = {}
        for key in self._keys():
            folder, _, name = key.rpartition("/")
            if folder.endswith("/finished") and name.endswith(".txt"):
                categories.setdefault(folder, []).append(key)
        fullest = max(categories.values(), key=len, default=[])
        uncounted_then_oldest = sorted(fullest, key=lambda key: ("/again-" not in key, key))
        dropped = uncounted_then_oldest[:-RECORDS_KEPT][:_RECORDS_DROPPED]
        for key in dropped:
            self.remove(key)
        if dropped:
            self._notify("Browser storage was full: the oldest records made room. Statistics stay.")
        return bool(dropped)


def _has_list(folder: str) -> bool:
    """Saved games are listed at every start, which must not mean a walk over every key."""
    return folder.endswith("/saved")


def _ask(question: Callable[[Any], Any]) -> Any:
    try:
        import js

        return question(js.localStorage)
    except Exception as error:  # JavaScript's errors have no finer class in Python
        if "quota" in f"{getattr(error, 'name', '')} {error}".lower():
            raise _Full("the browser's storage is full") from None
        raise StorageRefused("the browser refuses storage") from None
