"""Asks the desktop what Pyxel does not tell: whether there is a display, and how large."""

import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from pyxel import pyxel_binding  # type: ignore[attr-defined]

_SDL_VIDEO = 0x20
_WINDOWS_WORK_AREA = 0x30
_TITLE_BAR = 40


class NoWindow(Exception):
    """A window cannot be opened. The message says why."""


class NoDisplay(NoWindow):
    def __init__(self) -> None:
        super().__init__(
            "there is no display to open a window on; start it from a desktop (check DISPLAY)"
        )


def largest_scale(width: int, height: int) -> int | None:
    """The largest whole scale at which a window fits, or None if the desktop will not say."""
    area = work_area()
    if area is None:
        return None
    return max(1, min(area[0] // width, (area[1] - _TITLE_BAR) // height))


@cache
def work_area() -> tuple[int, int] | None:
    """Connects to the display, or raises NoDisplay."""
    box = (ctypes.c_int * 4)()
    if sys.platform == "win32":
        known = ctypes.windll.user32.SystemParametersInfoW(_WINDOWS_WORK_AREA, 0, box, 0)
        return (box[2] - box[0], box[3] - box[1]) if known else None
    try:
        sdl = ctypes.CDLL(pyxel_binding.__file__)
        sdl.SDL_GetCurrentVideoDriver.restype = ctypes.c_char_p
        usable_bounds = sdl.SDL_GetDisplayUsableBounds
    except (OSError, AttributeError):
        return None
    failed = sdl.SDL_InitSubSystem(_SDL_VIDEO)
    driver = sdl.SDL_GetCurrentVideoDriver()
    # With no display SDL falls back on a window that nobody can see or close.
    if failed or driver in (b"offscreen", b"dummy", b"evdev"):
        raise NoDisplay
    known = usable_bounds(0, box) == 0
    # Pyxel should choose its own driver. But a bare X server restarts when its last client
    # leaves, and would refuse Pyxel meanwhile, so there the connection stays open.
    if driver != b"x11" or "WAYLAND_DISPLAY" in os.environ:
        sdl.SDL_QuitSubSystem(_SDL_VIDEO)
    else:
        sdl.SDL_GL_LoadLibrary(None)  # most of a start, and here other threads may run meanwhile
    return (box[2], box[3]) if known else None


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
