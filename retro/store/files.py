"""The store's texts as files in a folder."""

import json
import os
import sys
import time
from pathlib import Path

from retro import textfile

# A copy holds the lock for a millisecond or so, unless it was suspended just then.
LOCK_TIMEOUT = 2.0
_PAUSE = 0.001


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

else:

    def _set_lock(descriptor: int, held: bool) -> None:
        import fcntl

        fcntl.flock(descriptor, fcntl.LOCK_EX | fcntl.LOCK_NB if held else fcntl.LOCK_UN)


class Files:
    def __init__(self, root: Path) -> None:
        self.root = root
        self._lock_file = -1
        self._exclusive = False
        self._timeout = LOCK_TIMEOUT

    def read(self, key: str) -> str | None:
        try:
            with (self.root / key).open("rb") as file:
                data = file.read(textfile.SIZE_LIMIT + 1)
        except (FileNotFoundError, NotADirectoryError):
            return None
        # The standard library's call, as this runs at every start and in packed programs too.
        return textfile.normalise(data.decode(json.detect_encoding(data), errors="replace"))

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
                    os.fsync(file.fileno())
            _replace(draft, path)
        except OSError:
            draft.unlink(missing_ok=True)
            raise

    def remove(self, key: str) -> None:
        (self.root / key).unlink(missing_ok=True)

    def rename(self, key: str, new_key: str) -> None:
        _replace(self.root / key, self.root / new_key)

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


def _replace(source: Path, target: Path) -> None:
    # Windows refuses while another copy or a virus scanner is reading either file.
    for _ in range(20 if sys.platform == "win32" else 0):
        try:
            source.replace(target)
            return
        except PermissionError:
            time.sleep(_PAUSE)
    source.replace(target)
