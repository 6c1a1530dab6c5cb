"""Starts the program again in a new window, at the place where the player was."""

import atexit
import os
import sys
from typing import NoReturn

_BOOKMARK = "RETRO_BOOKMARK"
_PYXELS_PLACE, _PYXELS_REPORT = "PYXEL_WINDOW_STATE", "PYXEL_WATCH_STATE_FILE"


def take_bookmark() -> str | None:
    """What the window before this one left, if there was one."""
    return os.environ.pop(_BOOKMARK, None)


def reopen(bookmark: str, place: str | None) -> NoReturn:
    """`place` is the window's x, y, width and height, as Pyxel reads them."""
    atexit._run_exitfuncs()
    environment = os.environ | {_BOOKMARK: bookmark, _PYXELS_PLACE: place or ""}
    environment.pop(_PYXELS_REPORT, None)
    arguments = sys.argv if getattr(sys, "frozen", False) else sys.orig_argv
    command = [sys.executable, *arguments[1:]]
    if sys.platform == "win32":  # Windows cannot replace a process.
        import subprocess

        # An executable's unpacked files go when it ends, so the new one must unpack its own.
        subprocess.Popen(command, env=environment | {"PYINSTALLER_RESET_ENVIRONMENT": "1"})
        os._exit(0)
    os.execve(sys.executable, command, environment)
