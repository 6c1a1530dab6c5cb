"""Where the one-file executable starts."""

import os
import subprocess
import sys

from retro.commands import launch
from retro.commands.main import main as run_command

_MODULE = "retro.commands.executable"
_CHOOSING = "RETRO_CHOOSING"  # set for the process that shows the menu


def in_terminal() -> bool:
    if sys.platform == "win32":  # a double click makes a console, for our two processes alone
        import ctypes

        sharing: int = ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_uint * 3)(), 3)
        return sharing > 2
    if sys.platform == "darwin":  # a double click opens Terminal, which cannot be told from typing
        return False
    return any(stream and stream.isatty() for stream in (sys.stdin, sys.stdout, sys.stderr))


def main() -> int:
    if sys.argv[1:] or (in_terminal() and _CHOOSING not in os.environ):
        return run_command()
    if _CHOOSING in os.environ:
        from retro.commands.chooser import Chooser

        return launch.run_in_window(lambda: Chooser)
    # A process can open only one window, so the menu has one of its own.
    itself = [sys.executable] if getattr(sys, "frozen", False) else [sys.executable, "-m", _MODULE]
    menu = subprocess.run(itself, env=os.environ | {_CHOOSING: "1"}, stdout=subprocess.PIPE)
    chosen = menu.stdout.decode(errors="replace").split()[-1:]
    if chosen not in (["calc"], ["cardpro"]):
        return menu.returncode
    sys.argv[1:] = chosen  # for a window that is opened afresh
    return run_command()


if __name__ == "__main__":
    sys.exit(main())
