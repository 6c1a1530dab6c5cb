"""Runs a command so that no stream or signal ends it with a traceback."""

import errno
import io
import os
import signal
import sys
import time
from collections.abc import Callable
from contextlib import suppress
from typing import TextIO

from retro.support.steps import News
from retro.support.textfile import BadFile
from retro.support.words import printable


class _Closed(io.TextIOBase):
    """Stands in for a stream that was closed before the start."""

    def write(self, text: str) -> int:
        raise OSError(0, "it is closed")


def say(*lines: object) -> None:
    """Lines on standard output, which may hold names and other text of the user's."""
    for line in lines:
        print(printable(str(line)))


def report(message: object) -> None:
    """One line on standard error, if that can be written."""
    try:
        print(printable(str(message)), file=sys.stderr, flush=True)
    except OSError:
        _discard(sys.stderr)


def progress(words: Callable[[News], str], seconds: float = 1) -> Callable[[News], None]:
    """A function to call during long work. It reports the news every so many seconds."""
    due = time.monotonic() + seconds

    def report_if_due(news: News) -> None:
        nonlocal due
        if time.monotonic() >= due:
            due = time.monotonic() + seconds
            report(words(news))

    return report_if_due


def report_unsaved(cause: str) -> None:
    """The last word of a program that ends with something unsaved."""
    if cause:
        report(f"retro: the latest play was not saved: {cause}")


def fail(fault: object) -> int:
    report(f"retro: {fault}")
    return 1


def end_on_signals() -> None:
    """Ctrl-C and SIGTERM unwind the command, so that it saves, with the status that shells give."""
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: sys.exit(128 + number))


def guarded(command: Callable[[], int]) -> int:
    sys.stdout, sys.stderr = sys.stdout or _Closed(), sys.stderr or _Closed()
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="backslashreplace")
    try:
        try:
            return command()
        finally:
            sys.stdout.flush()
    except BadFile as fault:
        return fail(fault)
    except KeyboardInterrupt:
        return 128 + signal.SIGINT
    except OSError as error:  # files have their own messages, so this is mostly the output
        _discard(sys.stdout)
        on_windows = sys.platform == "win32" and error.errno == errno.EINVAL and not error.filename
        if isinstance(error, BrokenPipeError) or on_windows:  # the reader has gone, as `head` does
            return 1
        return fail(f"{error.filename or 'standard output'}: {error.strerror or error}")


def _discard(stream: TextIO | io.TextIOBase) -> None:
    """Drop what is unwritten, or Python would try again on the way out, and complain."""
    with suppress(OSError):
        os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
