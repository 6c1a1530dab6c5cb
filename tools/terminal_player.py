"""Someone at CALC in a pseudo-terminal, whose screen pyte keeps. For the tests and benchmarks."""

import fcntl
import os
import select
import struct
import subprocess
import sys
import termios
import time
from pathlib import Path

import pyte

ROOT = Path(__file__).resolve().parent.parent
KEYS = {"DOWN": "\x1b[B", "RETURN": "\r", "ESCAPE": "\x1b", "F2": "\x1bOQ", "F10": "\x1b[21~"}
RETRO = (sys.executable, "-m", "retro")
_INHERITED = ("DISPLAY", "WAYLAND_DISPLAY", "NO_COLOR", "COLORTERM", "LC_ALL", "LC_CTYPE", "STY")
_USUAL = {"TERM": "xterm-256color", "COLORTERM": "truecolor", "LANG": "C.UTF-8"}

_MODES = [b"%d%s" % (mode, state) for mode in (1000, 1003, 1006, 2004) for state in (b"l", b"h")]


class TerminalPlayer:
    def __init__(self, *arguments, size=(80, 25), start=RETRO, wide=False, **env):
        """A `wide` terminal gives two cells to what East Asian fonts draw wide."""
        self._wide = wide
        self.master, self.slave = os.openpty()
        self._is_shell = "PS1" in env
        self.modes = termios.tcgetattr(self.slave)
        self.screen = pyte.Screen(*size)
        self.stream, self.sent = pyte.ByteStream(self.screen), b""
        self.resize(*size)
        kept = {name: value for name, value in os.environ.items() if name not in _INHERITED}
        self.process = subprocess.Popen(
            [*start, *map(str, arguments)],
            cwd=ROOT,
            env=kept | _USUAL | env,
            **dict.fromkeys(("stdin", "stdout", "stderr"), self.slave),
            start_new_session=True,
            preexec_fn=lambda: fcntl.ioctl(0, termios.TIOCSCTTY, 0),
        )

    def __enter__(self):
        return self

    def __exit__(self, *_):
        self.process.kill()
        self.process.wait()
        for end in filter(None, (self.master, self.slave)):
            os.close(end)

    def resize(self, columns, rows):
        self.screen.resize(rows, columns)
        fcntl.ioctl(self.master, termios.TIOCSWINSZ, struct.pack("4H", rows, columns, 0, 0))

    def read(self, seconds=0.05):
        """Whatever comes, until nothing has for so long."""
        while select.select([self.master], [], [], seconds)[0]:
            data = os.read(self.master, 2**16)
            self.sent += data
            self.stream.feed(data)
            if b"\x1b[6n" in data:  # the program asks where its first character has left the cursor
                os.write(self.master, b"\x1b[2;%dR" % (2 + self._wide))

    def until(self, condition):
        give_up = time.monotonic() + 60
        while not condition():
            assert time.monotonic() < give_up, "\n".join(self.screen.display)
            self.read(0.003)
        return self

    def shows(self, words):
        return self.until(lambda: words in "\n".join(self.screen.display))

    def type(self, *keys):
        self.until(lambda: self._is_shell or b"?1000h" in self.sent)  # it is listening
        os.write(self.master, "".join(KEYS.get(key, key) for key in keys).encode())
        return self

    def hang_up(self):
        os.close(self.master)
        self.master = None

    @property
    def is_restored(self):
        self.read()
        last = {
            code: self.sent.rfind(b"\x1b[?" + code)
            for code in (b"1049l", b"1049h", b"25h", b"25l", *_MODES)
        }
        undone = all(last[a] > last[b] for a, b in zip(*[iter(last)] * 2, strict=True))
        return undone and termios.tcgetattr(self.slave) == self.modes
