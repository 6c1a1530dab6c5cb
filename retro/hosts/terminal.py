"""Runs a text-mode program in a real terminal."""

import codecs
import os
import select
import signal
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from typing import TYPE_CHECKING

from retro.hosts import terminal_abilities as abilities
from retro.hosts.terminal_screen import TerminalScreen
from retro.machines.cga import FPS, Cga
from retro.machines.program import Program, Sent
from retro.support import streams

if TYPE_CHECKING:
    from prompt_toolkit.key_binding import KeyPress

# Another program may have left any mode on: inserting, a scrolling region, or line-drawing letters.
_OWN_SCREEN = "\x1b[?1049h\x1b[4l\x1b[?6l\x1b[r\x1b(B\x0f\x1b[?7l"
_SHELLS_SCREEN = "\x1b[0m\x1b[?7h\x1b[?25h\x1b[?1049l"
_INPUT_MODES = (2004, 1003, 1006, 1000)  # marked pastes, and the mouse with its moves
_KEYPAD_DIGITS, _KEYPAD_CODES = "\x1b>", "\x1b="
_KEYPAD_QUESTION, _KEYPAD_SENT_CODES = "\x1b[?66$p", "\x1b[?66;1$y"
WINDOWS = sys.platform == "win32"
_NAP = 3 / FPS  # seconds between looks at the clock, which a key cuts short
_ANSWER_WAIT = 0.3  # seconds; a later answer is still heeded
_MOST_FRAMES = 12  # After a stall, no more frames than this are made up for.
_GO_BACK = "Select the lines above and copy them. Then press Enter to go back to the game."


class _Printer:
    """Holds what is shared until the shell's screen is back, where it can be selected and stays."""

    outcome: Sent = "printed"

    def __init__(self) -> None:
        self.waiting: list[str] = []

    def send(self, text: str) -> None:
        self.waiting += ["", *text.split("\n"), ""]


class TerminalHost:
    def __init__(self, program: Program, machine: Cga) -> None:
        self._program, self._machine = program, machine
        self._printer = _Printer()
        program.host = program.host._replace(sharer=self._printer)
        colours = abilities.colours_of(os.environ, WINDOWS)
        self._screen = TerminalScreen(machine, colours, not os.environ.get("NO_COLOR"))
        self._screen.has_unicode = WINDOWS or abilities.expects_utf8(
            os.environ, sys.stdout.encoding, bool(sys.flags.utf8_mode)
        )
        self._decoder = codecs.getincrementaldecoder("utf-8")("surrogateescape")
        self._unread = ""  # what came while an answer was awaited
        self._keypad_was = ""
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
                if self._printer.waiting:
                    self._print_shared()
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
        return 128 + self._ended_by if self._ended_by else 0

    def _print_shared(self) -> None:
        """The terminal wraps a long line itself, so that a selection has no break in it."""
        lines, self._printer.waiting = self._printer.waiting, []
        with suppress(OSError):  # The next frame notices a terminal that has gone.
            streams.say(*lines, *([] if self._must_stop else [_GO_BACK]))
            sys.stdout.flush()
            with self._console.raw_mode():
                while not self._must_stop and (presses := self._presses()) is not None:
                    keys = [press.key for press in presses]
                    if "c-z" in keys and not WINDOWS:
                        self._suspend()
                    elif any(key in ("c-m", "c-j", "c-c", "escape") for key in keys):
                        return

    @property
    def _must_stop(self) -> bool:
        return bool(self._program.finished or self._ended_by or self._suspending)

    def _connect(self) -> None:
        """The library takes longer to load than all the rest, so the picture goes first."""
        if sys.platform != "win32":  # On Windows the library must prepare the console first.
            self._shown_early = True
            self._ask_early()
            self._program.draw()
            print(self._screen.update(*os.get_terminal_size()), end="", flush=True)
        from prompt_toolkit.input import create_input
        from prompt_toolkit.output import create_output

        from retro.hosts.terminal_input import TerminalInput
        from retro.hosts.terminal_keys import TerminalKeys

        self._console, self._output = create_input(), create_output()
        self._input, self._keys = TerminalInput(), TerminalKeys(self._screen.cell_at)

    def _ask_early(self) -> None:
        """Some bytes of the table are commands to a terminal that does not read UTF-8."""
        if sys.platform == "win32":
            return
        import termios
        import tty

        modes, give_up = termios.tcgetattr(sys.stdin), time.monotonic() + _ANSWER_WAIT
        tty.setcbreak(sys.stdin, termios.TCSANOW)
        try:
            question = abilities.WIDTH_QUESTION if self._screen.has_unicode else ""
            print(_OWN_SCREEN + question, end="", flush=True)
            while question and abilities.is_narrow(self._unread) is None:
                if not (text := self._read(max(0, give_up - time.monotonic()))):
                    break
                self._unread += text
        finally:
            termios.tcsetattr(sys.stdin, termios.TCSANOW, modes)
        self._heed(self._unread)

    def _heed(self, answers: str) -> None:
        if abilities.is_narrow(answers) is False and self._screen.has_unicode:
            self._screen.has_unicode = False
            self._screen.forget()
        if _KEYPAD_SENT_CODES in answers:
            self._keypad_was = _KEYPAD_CODES

    def _end(self, number: int, _frame: object = None) -> None:
        self._ended_by = self._ended_by or number

    def _suspend(self, *_: object) -> None:
        self._suspending = True

    @contextmanager
    def _taken_over(self) -> Iterator[None]:
        with self._console.raw_mode():
            try:
                asks_width = WINDOWS and self._screen.has_unicode
                self._send(
                    "" if self._shown_early else _OWN_SCREEN,
                    abilities.WIDTH_QUESTION if asks_width else "",
                    _KEYPAD_QUESTION + _KEYPAD_DIGITS,
                    *(f"\x1b[?{mode}h" for mode in sorted(_INPUT_MODES)),
                )
                self._shown_early, self._keypad_was = False, ""
                if WINDOWS:  # an old console has a call of its own for this
                    self._output.enable_mouse_support()
                self._screen.forget()
                yield
            finally:
                with suppress(OSError):  # after a hang-up there is nothing to restore
                    if WINDOWS:
                        self._output.disable_mouse_support()
                    undone = (f"\x1b[?{mode}l" for mode in _INPUT_MODES)
                    self._send(*undone, self._keypad_was, _SHELLS_SCREEN)

    def _send(self, *texts: str) -> None:
        self._output.write_raw("".join(texts))
        self._output.flush()

    def _play(self) -> None:
        program, clock = self._program, time.monotonic()
        while not (self._must_stop or self._printer.waiting):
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
            for _ in range(min(due, _MOST_FRAMES) if self._screen.fits else 0):
                program.step([])
            for press in presses:
                self._press(press, now)
            if overdue := self._keys.overdue(now):
                program.step(overdue)

    def _presses(self) -> "list[KeyPress] | None":
        """None once the terminal has gone."""
        named: list[KeyPress] = []
        text, self._unread = self._unread, ""
        if WINDOWS:
            time.sleep(1 / FPS)
            # The library holds an Esc until it is flushed. An old console names some keys itself.
            for press in (*self._console.read_keys(), *self._console.flush_keys()):
                if not press.data or press.key == "<windows-mouse-event>":
                    named.append(press)
                elif press.key != "<bracketed-paste>":
                    text += press.data
        elif not text:
            if (read := self._read(_NAP)) is None:
                return None
            text = read
        presses = self._input.feed(text, time.monotonic())
        self._heed("".join(self._input.replies))
        self._input.replies.clear()
        return named + presses

    def _read(self, seconds: float) -> str | None:
        """Whatever comes within this time, or None once the terminal has gone."""
        if not select.select([sys.stdin], [], [], seconds)[0]:
            return ""
        data = os.read(sys.stdin.fileno(), 2**16)
        return self._decoder.decode(data) if data else None

    def _press(self, press: "KeyPress", now: float) -> None:
        program = self._program
        if press.key == "c-c":
            program.ask_to_leave()
            if program.finished or not self._screen.fits:
                self._end(signal.SIGINT)
        elif press.key == "c-z" and not WINDOWS:
            self._suspend()
        elif press.key == "c-l":
            self._screen.forget()
        elif self._screen.fits and not (program.finished or self._ended_by):
            program.step(self._keys.events(press, now))

    def _show(self) -> None:
        self._program.draw()
        columns, rows = os.get_terminal_size()  # on Windows the library's is a column short
        text = self._screen.update(columns or 80, rows or 24, self._keys.dragging)
        if self._machine.voices:
            text += "\a"
        self._machine.voices.clear()
        if text:
            self._send(text)
