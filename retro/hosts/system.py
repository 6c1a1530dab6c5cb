"""Asks the desktop what Pyxel does not tell: whether there is a display, and its sizes."""

import atexit
import ctypes
import os
import sys
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import cache
from pathlib import Path

import pyxel

from retro.hosts import sdl
from retro.hosts.controls import screen_in_window
from retro.machines.geometry import Size

_WINDOWS_WORK_AREA = 0x30
_TITLE_BAR = 40
_MAC_MENU_BAR, _MAC_DOCK = 38, 70  # the menu bar is as high as the camera's notch
_CORE_GRAPHICS = "/System/Library/Frameworks/CoreGraphics.framework/CoreGraphics"
_SDL_HINTS = {  # SDL's defaults are those of a game that fills the screen
    "SDL_VIDEO_ALLOW_SCREENSAVER": "1",
    "SDL_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR": "0",
    **dict.fromkeys(("SDL_VIDEO_X11_WMCLASS", "SDL_VIDEO_WAYLAND_WMCLASS"), "retro"),
    "SDL_APP_NAME": "retro",
}


class NoWindow(Exception):
    """A window cannot be opened. The message says why."""


class NoDisplay(NoWindow):
    def __init__(self) -> None:
        advice = "start it from a desktop (check DISPLAY)"
        super().__init__(f"there is no display to open a window on; {advice}")


@cache
def room() -> Size | None:
    """The largest window that fits the desktop. Connects to the display, or raises NoDisplay."""
    for name, value in _SDL_HINTS.items():
        os.environ.setdefault(name, value)
    if not sdl.connect():
        raise NoDisplay
    area = sdl.work_area()
    if sys.platform == "win32":
        user32, box = ctypes.windll.user32, (ctypes.c_int * 4)()
        user32.SetProcessDPIAware()  # or Windows enlarges the window, and blurs it
        if user32.SystemParametersInfoW(_WINDOWS_WORK_AREA, 0, box, 0):
            area = box[2] - box[0], box[3] - box[1]
    elif not area and (display := _mac_display()):
        area = display[0], display[1] - _MAC_DOCK
    return area and (area[0], area[1] - _TITLE_BAR)


def working_folder() -> Path:
    """Pyxel cannot start in a folder that has been deleted, so such a one is left."""
    try:
        return Path.cwd()
    except FileNotFoundError:
        os.chdir(root := Path(sys.executable).anchor)
        return Path(root)


def _mac_display() -> Size | None:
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

    def __init__(self, opened_at: Size | None) -> None:
        self._path: Path | None = None
        self._size = opened_at  # Pyxel writes the file only after a change
        with suppress(OSError):
            descriptor, name = tempfile.mkstemp(prefix="retro-window-")
            os.write(descriptor, os.environ.get(pyxel.WINDOW_STATE_ENV, "").encode())
            os.close(descriptor)
            atexit.register(Path(name).unlink, missing_ok=True)
            self._path = Path(os.environ.setdefault(pyxel.WATCH_STATE_FILE_ENV, name))

    def place(self) -> str | None:
        """The window's x, y, width and height."""
        try:
            return self._path.read_text() if self._path else None
        except OSError:
            return None

    def size(self, fullscreen: bool) -> Size | None:
        if fullscreen:  # Pyxel does not report a full screen's size.
            return _extent(pyxel.MOUSE_POS_X, pyxel.width), _extent(pyxel.MOUSE_POS_Y, pyxel.height)
        with suppress(ValueError):
            _, _, width, height = map(int, (self.place() or "").split())
            self._size = width, height
        return self._size


def _extent(axis: int, length: int) -> int:
    """The window's length along an axis, in which Pyxel's screen of this length is centred."""
    origin, scale = screen_in_window(axis)
    return round((length - 2 * origin) * scale)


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
