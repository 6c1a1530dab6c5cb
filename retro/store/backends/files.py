"""The store's texts as files in a folder."""

import json
import os
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

from retro.support import textfile

# A copy holds the lock for a millisecond or so, unless it was suspended just then.
LOCK_TIMEOUT = 2.0
_PAUSE = 0.001
SIZE_LIMIT = 250_000_000  # The log of a million games is smaller.
HELD_TIMEOUT = 0.5  # for a file that another program has open, on Windows


def home() -> Path:
    """The folder for user data. It is absolute, because Pyxel changes the working folder."""
    if named := os.environ.get("RETRO_HOME"):
        return Path(os.path.expanduser(named)).absolute()  # noqa: PTH111 (Path's may raise)
    import platformdirs

    return platformdirs.user_data_path("retro-cards", appauthor=False).absolute()


if sys.platform == "win32":

    def _set_lock(descriptor: int, held: bool) -> None:
        import msvcrt

        msvcrt.locking(descriptor, msvcrt.LK_NBLCK if held else msvcrt.LK_UNLCK, 1)

    def _sync(descriptor: int) -> None:
        os.fsync(descriptor)

    def _sync_folder(folder: Path) -> None:
        """Windows has no such call."""

else:

    def _set_lock(descriptor: int, held: bool) -> None:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN)

    def _sync(descriptor: int) -> None:
        import fcntl

        os.fsync(descriptor)
        if flush := getattr(fcntl, "F_FULLFSYNC", None):  # macOS stops at the drive's cache
            with suppress(OSError):  # not every file system can
                fcntl.fcntl(descriptor, flush)

    def _sync_folder(folder: Path) -> None:
        """Or a power cut may lose the new name."""
        with suppress(OSError):
            descriptor = os.open(folder, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


class Files:
    has_lock = True

    def __init__(self, root: Path) -> None:
        self.root = root
        self._lock_file = -1
        self._exclusive = False
        self._timeout = LOCK_TIMEOUT
        self._patience = HELD_TIMEOUT

    def read(self, key: str) -> str | None:
        try:
            with (self.root / key).open("rb") as file:
                if os.fstat(file.fileno()).st_size > SIZE_LIMIT:
                    raise OSError("a file is too large")
                data = file.read()
        except (FileNotFoundError, NotADirectoryError):
            return None
        return textfile.normalise(data.decode(json.detect_encoding(data), errors="replace"))

    read_log = read

    def stamp(self, key: str) -> object:
        try:
            status = (self.root / key).stat()
        except (FileNotFoundError, NotADirectoryError):
            return ()
        return status.st_size, status.st_mtime_ns

    def append(self, key: str, lines: str) -> None:
        path = self.root / key
        path.parent.mkdir(parents=True, exist_ok=True)
        with path.open("a+b") as file:
            size = file.tell()
            file.seek(0)
            encoding = json.detect_encoding(file.read(4))  # An editor may have changed it.
            file.seek(max(0, size - 1))
            start = "" if file.read(1) in (b"", b"\n") else "\n"  # The last line was cut short.
        with path.open("a", encoding=encoding, newline="") as text:
            text.write(start + lines)

    def write(self, key: str, text: str, *, durable: bool) -> None:
        path = self.root / key
        # Under the lock one name serves, so what a killed copy left behind is used up.
        draft = path.with_name(".writing" if self._exclusive else f".writing-{os.getpid()}")
        if not path.parent.is_dir():
            path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with draft.open("wb") as file:
                file.write(text.encode("utf-8", errors="replace"))
                if durable:
                    file.flush()
                    _sync(file.fileno())
            self._patiently(partial(draft.replace, path))
        except OSError:
            with suppress(OSError):
                draft.unlink(missing_ok=True)
            raise
        if durable:
            _sync_folder(path.parent)

    def remove(self, key: str) -> None:
        self._patiently(partial((self.root / key).unlink, missing_ok=True))

    def rename(self, key: str, new_key: str) -> None:
        self._patiently(partial((self.root / key).replace, self.root / new_key))

    def names(self, folder: str) -> list[str]:
        try:
            return os.listdir(self.root / folder)  # noqa: PTH208 (only the names are wanted)
        except (FileNotFoundError, NotADirectoryError):
            return []

    def lock(self) -> None:
        """The system frees this lock when its holder dies, so it is never stale."""
        if not self.root.is_dir():
            self.root.mkdir(parents=True, exist_ok=True)
        self._lock_file = os.open(self.root / ".lock", os.O_RDWR | os.O_CREAT, 0o666)
        give_up = time.monotonic() + self._timeout
        while True:
            try:
                _set_lock(self._lock_file, True)
                self._exclusive = True
                break
            except (BlockingIOError, PermissionError):
                if time.monotonic() >= give_up:
                    os.close(self._lock_file)
                    self._timeout = 0  # do not stall every later move as well
                    raise OSError("another running copy is in the way") from None
                time.sleep(_PAUSE)
            except OSError:
                break  # some network drives have no locks; saving matters more
        self._timeout = LOCK_TIMEOUT

    def unlock(self) -> None:
        try:
            if self._exclusive:
                _set_lock(self._lock_file, False)
        finally:
            self._exclusive = False
            os.close(self._lock_file)

    def place(self, folder: str) -> str:
        return str(self.root / folder)

    def _patiently(self, change: Callable[[], object]) -> None:
        """Windows refuses to change a file while a virus scanner or a sync client reads it."""
        give_up = time.monotonic() + self._patience
        while True:
            try:
                change()
                self._patience = HELD_TIMEOUT
                return
            except PermissionError:
                if sys.platform != "win32":
                    raise
                if time.monotonic() >= give_up:
                    self._patience = 0  # do not stall every later move as well
                    raise OSError("a file is read-only, or open in another program") from None
                time.sleep(_PAUSE)
