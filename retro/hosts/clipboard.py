"""The desktop's clipboard."""

import gc
import shutil
import sys
import threading
import time

from retro.machines.program import Sent

# With none of these the library would turn to Qt, which must not be started in a thread.
_LINUX_TOOLS = ("wl-copy", "xclip", "xsel", "klipper", "clip.exe")
_CHECKS, _PAUSE = 5, 0.05  # A tool may take some hundredths of a second to own the clipboard.


class Clipboard:
    """Copying may start another program, so it is done beside the frames."""

    def __init__(self) -> None:
        self.outcome: Sent = "waiting"
        self._latest = ""
        self._turn = threading.Lock()

    def send(self, text: str) -> None:
        self._latest, self.outcome = text, "waiting"
        gc.collect()  # Pyxel raises an error if another thread collects one of its images.
        threading.Thread(target=self._copy, args=(text,), daemon=True).start()

    def _copy(self, text: str) -> None:
        with self._turn:
            is_copied = text == self._latest and _is_copied(text)
            if text == self._latest:
                self.outcome = "copied" if is_copied else "failed"


def _is_copied(text: str) -> bool:
    """The library does not notice a tool that fails, so the text is read back."""
    if sys.platform == "linux" and not any(map(shutil.which, _LINUX_TOOLS)):
        return False
    try:
        import pyperclip

        pyperclip.copy(text)
        for _ in range(_CHECKS):
            if pyperclip.paste().split() == text.split():
                return True
            time.sleep(_PAUSE)
    except Exception:  # Each system has its own ways to fail, and an archive has no library.
        pass
    return False
