"""Everything that the programs keep, behind one object."""

from retro.store.backends.base import Backend, Memory, Nowhere
from retro.store.backends.files import Files, home
from retro.store.game_files import GameFiles
from retro.store.pictures import Pictures
from retro.store.safe_storage import Notices, SafeStorage
from retro.store.settings import Settings


class Store:
    """No fault of the disk raises: the player gets a notice, and play goes on in memory."""

    def __init__(self, backend: Backend, notices: Notices | None = None) -> None:
        self.backend, self.notices = backend, notices or Notices()
        self._storage = SafeStorage(backend, self.notices)
        self.settings = Settings(self._storage)
        self.pictures = Pictures(self._storage)
        self._categories: dict[str, GameFiles] = {}

    @classmethod
    def in_memory(cls) -> "Store":
        return cls(Memory())

    def files_of(self, category: str) -> GameFiles:
        if category not in self._categories:
            self._categories[category] = GameFiles(self._storage, f"games/{category}")
        return self._categories[category]

    def profiles(self) -> dict[str, str]:
        """The text of each of the player's speed profiles, by its file's name."""
        names = [
            name for name in self._storage.files_in("profiles") if name.lower().endswith(".toml")
        ]
        texts = {name: self._storage.read(f"profiles/{name}") for name in sorted(names)}
        return {name: text for name, text in texts.items() if text and len(text) < 100_000}

    def put_profile(self, name: str, text: str) -> None:
        self._storage.put(f"profiles/{name}", text, durable=True)

    def keep_shared(self, text: str) -> str:
        """For a text that could not be copied. Returns where it is, or nothing if that failed."""
        is_written = self._storage.write("shared.txt", f"{text}\n")
        return self.backend.place("shared.txt") if is_written else ""

    @property
    def faults(self) -> dict[str, str]:
        """The files that could not be used, each with the reason."""
        return self._storage.faults

    def take_notices(self) -> list[str]:
        return self.notices.take()

    @property
    def last_failure(self) -> str:
        """Why the latest write failed, such as 'the disk is full'."""
        return self._storage.last_failure

    @property
    def unsaved(self) -> str:
        """Why something is only in memory, as of the last attempt; empty if all is saved."""
        return self.last_failure if self._storage.has_unsaved else ""

    def flush(self) -> None:
        """Try again to write whatever is only in memory. Call it at exit."""
        self._storage.retry()


def open_store() -> Store:
    """On the desktop's files. A browser's store is opened on its page's storage."""
    try:
        return Store(Files(home()))
    except (OSError, RuntimeError, KeyError):  # There is no working folder, or no home.
        return Store(Nowhere("there is no folder for it; set RETRO_HOME"))
