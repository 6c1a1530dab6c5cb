"""Asks the desktop what Pyxel does not tell: whether there is a display, and its sizes."""

import atexit
import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import pyxel

from retro.hosts import sdl
from retro.machines.geometry import Size

_WINDOWS_WORK_AREA = 0x30
_TITLE_BAR = 40
_MAC_MENU_BAR, _MAC_DOCK = 38, 70  # the menu bar is as high as the camera's notch
_CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"


class NoWindow(Exception):
    """A window cannot be opened. The message says why."""


class NoDisplay(NoWindow):
    def __init__(self) -> None:
        super().__init__(
            "there is no display to open a window on; start it from a desktop (check DISPLAY)"
        )


@cache
def room() -> Size | None:
    """The largest window that fits the desktop. Connects to the display, or raises NoDisplay."""
    if not sdl.connect():
        raise NoDisplay
    area = sdl.work_area()
    if sys.platform == "win32":
        user32, box = ctypes.windll.user32, (ctypes.c_int * 4)()
        user32.SetProcessDPIAware()  # or Windows enlarges the window, and blurs it
        if user32.SystemParametersInfoW(_WINDOWS_WORK_AREA, 0, box, 0):
            area = box[2] - box[0], box[3] - box[1]
    elif not area and (display := _main_display()):
        area = display[0], display[1] - _MAC_DOCK
    return area and (area[0], area[1] - _TITLE_BAR)


def _main_display() -> Size | None:
    """What a full screen has to draw on."""
    if sys.platform == "win32":
        metric = ctypes.windll.user32.GetSystemMetrics
        return metric(0), metric(1)
    try:
        graphics = ctypes.CDLL(_CORE_GRAPHICS)
    except OSError:
        return None
    main = graphics.CGMainDisplayID()
    return graphics.CGDisplayPixelsWide(main), graphics.CGDisplayPixelsHigh(main) - _MAC_MENU_BAR


class WindowReport:
    """Where SDL is out of reach, Pyxel is asked to keep its window's place and size in a file.

    Make this before the window opens.
    """

    def __init__(self) -> None:
        import tempfile

        self._path: Path | None = None
        with suppress(OSError):
            descriptor, name = tempfile.mkstemp(prefix="retro-window-")
            os.close(descriptor)
            atexit.register(Path(name).unlink, missing_ok=True)
            self._path = Path(os.environ.setdefault(pyxel.WATCH_STATE_FILE_ENV, name))

    def size(self, fullscreen: bool) -> Size | None:
        """A full screen is not reported, so its size is known only on the main display."""
        try:
            x, y, width, height = map(int, self._path.read_text().split() if self._path else ())
        except (OSError, ValueError):
            return None
        display = _main_display() if fullscreen else None
        if display and 0 <= x + width // 2 < display[0] and 0 <= y + height // 2 < display[1]:
            return display
        return width, height


@contextmanager
def engine_silenced() -> Iterator[None]:
    """Hide what native code prints, such as ALSA's complaints when there is no sound device."""
    try:
        kept = {stream: os.dup(stream) for stream in (1, 2)}
    except OSError:  # started without a console
        kept = {}
    nowhere = os.open(os.devnull, os.O_WRONLY)
    for stream in kept:
        os.dup2(nowhere, stream)
    try:
        yield
    finally:
        for stream, copy in kept.items():
            os.dup2(copy, stream)
            os.close(copy)
        os.close(nowhere)
