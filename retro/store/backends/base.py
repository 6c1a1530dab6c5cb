"""What the store needs of a place that keeps text."""

from typing import Protocol


class StorageRefused(OSError):
    """The whole place is closed to the program, not just one key."""


class Backend(Protocol):
    """Texts under keys such as 'games/calc/results.txt'. Every failure is an OSError."""

    has_lock: bool  # Where there is none, another copy may be writing at any moment.

    def read(self, key: str) -> str | None:
        """None if there is no such key."""

    def write(self, key: str, text: str, *, durable: bool) -> None:
        """All or nothing. A durable write also outlasts a power cut, and takes longer."""

    def append(self, key: str, lines: str) -> None:
        """Add to a log without replacing anything that another copy adds.

        A power cut may lose the last lines, which are then made again from the games' records.
        """

    def read_log(self, key: str) -> str | None: ...
    def stamp(self, key: str) -> object:
        """A value that is quick to get, and changes when another copy adds to a log."""

    def remove(self, key: str) -> None: ...
    def rename(self, key: str, new_key: str) -> None: ...
    def names(self, folder: str) -> list[str]: ...
    def lock(self) -> None:
        """Keep other running copies from writing until unlock()."""

    def unlock(self) -> None: ...
    def place(self, folder: str) -> str:
        """Where a folder is, in words for the player."""


class Memory:
    """Keeps nothing beyond this run."""

    has_lock = True

    def __init__(self) -> None:
        self.texts: dict[str, str] = {}

    def read(self, key: str) -> str | None:
        return self.texts.get(key)

    def write(self, key: str, text: str, *, durable: bool) -> None:
        self.texts[key] = text

    def append(self, key: str, lines: str) -> None:
        self.texts[key] = self.texts.get(key, "") + lines

    def read_log(self, key: str) -> str | None:
        return self.read(key)

    def stamp(self, key: str) -> object:
        return len(self.texts.get(key, ""))

    def remove(self, key: str) -> None:
        self.texts.pop(key, None)

    def rename(self, key: str, new_key: str) -> None:
        self.texts[new_key] = self.texts.pop(key)

    def names(self, folder: str) -> list[str]:
        parts = (key.rpartition("/") for key in self.texts)
        return [name for parent, _, name in parts if parent == folder]

    def lock(self) -> None:
        """No other copy can see this memory."""

    def unlock(self) -> None:
        pass

    def place(self, folder: str) -> str:
        return "memory, until the program ends"


class Nowhere(Memory):
    """Refuses everything, so that the player is told why nothing is saved."""

    def __init__(self, cause: str) -> None:
        super().__init__()
        self._cause = cause

    def read(self, key: str) -> str | None:
        raise StorageRefused(self._cause)

    def lock(self) -> None:
        raise StorageRefused(self._cause)
