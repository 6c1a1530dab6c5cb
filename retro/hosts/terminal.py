"""Runs a text-mode program in a real terminal."""

import os
import select
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from retro.hosts.terminal_screen import TerminalScreen, colours_of
from retro.machines.cga import FPS, Cga
from retro.machines.program import Program

if TYPE_CHECKING:
    from prompt_toolkit.key_binding import KeyPress

_OWN_SCREEN, _SHELLS_SCREEN = "\x1b[?1049h", "\x1b[0m\x1b[?25h\x1b[?1049l"
_WINDOWS = sys.platform == "win32"
_NAP = 3 / FPS  # seconds between looks at the clock, which a key cuts short
_MOST_FRAMES = 12  # that are made up for after a stall


class TerminalHost:
    def __init__(self, program: Program, machine: Cga) -> None:
        self._program, self._machine = program, machine
        colours = colours_of(os.environ, _WINDOWS)
        self._screen = TerminalScreen(machine, colours, not os.environ.get("NO_COLOR"))
        self._shown_early = False
        self._ended_by = 0  # a signal's number
        self._suspending = False

    def run(self) -> int:
        """Until the player leaves. Returns the exit status."""
        handlers = {"SIGINT": self._end, "SIGTERM": self._end, "SIGHUP": self._end}
        for name, handler in (handlers | {"SIGTSTP": self._suspend}).items():
            if hasattr(signal, name):
                signal.signal(getattr(signal, name), handler)
        try:
            self._connect()
            while self._shown_early or not (self._program.finished or self._ended_by):
                with self._taken_over():
                    self._play()
                if self._suspending and sys.platform != "win32":
                    self._program.close()
                    signal.signal(signal.SIGTSTP, signal.SIG_DFL)
                    os.kill(0, signal.SIGTSTP)  # the whole job, as the terminal itself would
                    signal.signal(signal.SIGTSTP, self._suspend)
                self._suspending = False
        finally:
            self._program.close()
            if self._shown_early:
                print(_SHELLS_SCREEN, end="", flush=True)
        return self._ended_by and 128 + self._ended_by

    def _connect(self) -> None:
        """The library takes longer to load than all the rest, so the picture goes first."""
        if not _WINDOWS:  # whose console the library must prepare
            self._program.draw()
            self._shown_early = True
            print(_OWN_SCREEN + self._screen.update(*os.get_terminal_size()), end="", flush=True)
        from prompt_toolkit.input import create_input
        from prompt_toolkit.output import create_output

        from retro.hosts.terminal_keys import TerminalKeys

        self._input, self._output = create_input(), create_output()
        self._keys = TerminalKeys(self._screen.cell_at)

    def _end(self, number: int, _frame: object = None) -> None:
        self._ended_by = self._ended_by or number

    def _suspend(self, *_: object) -> None:
        self._suspending = True

    @contextmanager
    def _taken_over(self) -> Iterator[None]:
        output = self._output
        with self._input.raw_mode():
            try:
                output.write_raw("" if self._shown_early else _OWN_SCREEN)
                self._shown_early = False
                output.disable_autowrap()
                output.enable_mouse_support()
                self._screen.forget()
                yield
            finally:
                with suppress(OSError):  # after a hang-up there is nothing to restore
                    output.disable_mouse_support()
                    output.enable_autowrap()
                    output.write_raw(_SHELLS_SCREEN)
                    output.flush()

    def _play(self) -> None:
        program, clock = self._program, time.monotonic()
        while not (program.finished or self._ended_by or self._suspending):
            try:
                self._show()
                presses = self._presses()
            except OSError:
                presses = None
            if presses is None:
                self._end(getattr(signal, "SIGHUP", signal.SIGTERM))
                return
            now = time.monotonic()
            due = int((now - clock) * FPS)
            clock += due / FPS
            for _ in range(min(due, _MOST_FRAMES) * self._screen.fits):
                program.step([])
            for press in presses:
                self._press(press, now)
            if overdue := self._keys.overdue(now):
                program.step(overdue)

    def _presses(self) -> "list[KeyPress] | None":
        """None once the terminal has gone."""
        if _WINDOWS:
            time.sleep(1 / FPS)
        elif not select.select([self._input.fileno()], [], [], _NAP)[0]:
            return self._input.flush_keys()  # an Esc that nothing has followed
        presses = self._input.read_keys()
        if self._input.closed:
            return None
        # Esc just before a letter is Alt, whose keys belong to the desktop.
        is_alt = len(presses) == 2 and presses[0].key == "escape" and len(presses[1].key) == 1
        return [] if is_alt else presses

    def _press(self, press: "KeyPress", now: float) -> None:
        if press.key == "c-c":
            self._end(signal.SIGINT)
        elif press.key == "c-z" and not _WINDOWS:
            self._suspend()
        elif press.key == "c-l":
            self._screen.forget()
        elif self._screen.fits and not (self._program.finished or self._ended_by):
            self._program.step(self._keys.events(press, now))

    def _show(self) -> None:
        self._program.draw()
        rows, columns = self._output.get_size()
        text = self._screen.update(columns, rows, self._keys.dragging)
        text += "\a" * bool(self._machine.voices)
        self._machine.voices.clear()
        if text:
            self._output.write_raw(text)
            self._output.flush()
