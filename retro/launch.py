"""Runs a program on a host: a window, a terminal or a script."""

import os
import sys
from collections.abc import Callable
from typing import TYPE_CHECKING

from retro import streams, textfile
from retro.textfile import BadFile

if TYPE_CHECKING:
    from retro.calc.program import Calc
    from retro.machines.program import Program

# Imports a program and opens the store, and returns what makes the program.
Loader = Callable[[], Callable[[], "Program"]]


def run(
    load: Loader,
    script_name: str | None,
    without_display: Callable[[], int] | None = None,
) -> int:
    if script_name is None:
        return run_in_window(load, without_display)
    from retro.hosts.script import BadScript, Driver

    streams.end_on_signals()
    lines, program = textfile.lines(script_name), load()()
    try:
        Driver(program).run(lines)
    except BadScript as fault:
        raise BadFile(textfile.display_name(script_name), fault) from None
    finally:
        program.close()
    return 0


def run_in_window(load: Loader, without_display: Callable[[], int] | None = None) -> int:
    from retro.hosts.desktop import DesktopWindow, connect
    from retro.hosts.system import NoDisplay, NoWindow

    try:
        DesktopWindow(connect(meanwhile=load)()).run()
    except NoDisplay as fault:
        if without_display:
            return without_display()
        return streams.fail(f"{fault}, or use --script to run without a window")
    except NoWindow as fault:
        return streams.fail(fault)
    return 0


def has_terminal() -> bool:
    both = all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))
    return both and os.environ.get("TERM") != "dumb"


def run_in_terminal(load: Callable[[bool], Callable[[], "Calc"]], notice: str = "") -> int:
    """`load` is told whether to start in mono."""
    if not has_terminal():
        return streams.fail("--terminal needs a terminal with a cursor, for both input and output")
    from retro.hosts.terminal import TerminalHost
    from retro.hosts.terminal_screen import colours_of

    program = load(bool(os.environ.get("NO_COLOR")) or not colours_of(os.environ, False))()
    if notice:
        streams.report(f"retro: {notice}")
        program.notify(notice)
    return TerminalHost(program, program.machine).run()
