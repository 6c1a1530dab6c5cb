"""Runs a program on a host: a window, a terminal or a script.

Whatever is imported at the top delays the window, so each host and the store are imported late.
"""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from retro.machines.program import Program
from retro.support import streams, textfile
from retro.support.textfile import BadFile

if TYPE_CHECKING:
    from retro.calc.program import Calc
    from retro.store import Store

# Imports a program and opens the store, and returns what makes the program.
Loader = Callable[[], Callable[[], Program]]


def run(
    load: Loader,
    script_name: str | None,
    force: bool = False,
    without_window: Callable[[str], int] | None = None,
) -> int:
    """With `force`, a script's pictures replace any file."""
    if script_name is None:
        return run_in_window(load, without_window)
    from retro.hosts.script import BadScript, Driver

    streams.end_on_signals()
    lines, program = textfile.lines(script_name), load()()
    try:
        Driver(program, force=force).run(lines)
    except BadScript as fault:
        raise BadFile(textfile.display_name(script_name), fault) from None
    finally:
        program.close()
        streams.report_unsaved(program.unsaved)
    return 0


def store_for(monitor: str | None) -> "Store":
    """The player's data, with the monitor that was asked for this run."""
    from retro.play.settings import MONITOR
    from retro.store import open_store

    store = open_store()
    store.settings.override({MONITOR: monitor} if monitor else {})
    return store


def checked_challenge(words: list[str] | None, game: str | None) -> str:
    """The code in `--challenge`, which must be of `game` if one is given. Raises BadFile."""
    if words is None:
        return ""
    from retro.play import answering, challenges

    try:
        challenge = challenges.read(" ".join(words))
        if game:
            answering.check_belongs(challenge, game, "use retro cardpro --challenge CODE")
    except challenges.BadChallenge as fault:
        raise BadFile("--challenge", fault) from None
    return challenge.code


def load_engine() -> None:
    """Raises BadFile if Pyxel cannot be imported, as with a C library that is too old for it."""
    try:
        import retro.hosts.images  # noqa: F401
    except (ImportError, OSError) as error:
        raise BadFile("Pyxel cannot be loaded", " ".join(str(error).split())) from None


def run_in_window(load: Loader, without_window: Callable[[str], int] | None = None) -> int:
    """`without_window` is told why there can be none."""
    try:
        load_engine()
    except BadFile as fault:
        return without_window(str(fault)) if without_window else streams.fail(fault)
    from retro.hosts.desktop import DesktopWindow, connect
    from retro.hosts.system import NoDisplay, NoWindow

    try:
        DesktopWindow(connect(meanwhile=load)()).run()
    except NoDisplay as fault:
        if without_window:
            return without_window("There is no display")
        return streams.fail(f"{fault}, or use --script to run without a window")
    except NoWindow as fault:
        return streams.fail(fault)
    return 0


def has_terminal() -> bool:
    both = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return both and os.environ.get("TERM") != "dumb"


def run_in_terminal(load: Callable[[bool], Callable[[], "Calc"]], why: str = "") -> int:
    """`load` is told whether to start in mono. `why` says why there is no window."""
    if not has_terminal():
        return streams.fail("--terminal needs a terminal with a cursor, for both input and output")
    from retro.hosts.terminal import TerminalHost
    from retro.hosts.terminal_abilities import colours_of

    program = load(bool(os.environ.get("NO_COLOR")) or not colours_of(os.environ, False))()
    if why:
        streams.report(f"retro: {why}, so CALC is running in this terminal.")
        program.notify(f"{why}, so CALC is running in this terminal.")
    status = TerminalHost(program, program.machine).run()
    streams.report_unsaved(program.unsaved)
    return status
