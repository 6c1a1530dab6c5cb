"""Asks the desktop what Pyxel does not tell: whether there is a display, and how large."""

import atexit
import ctypes
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

import pyxel
from pyxel import pyxel_binding  # type: ignore[attr-defined]

_SDL_VIDEO = 0x20
_KEY_DOWN, _KEY_UP, _AUDIO_DEVICE_EVENTS = 0x300, 0x301, (0x1100, 0x1101)
_SCANCODE_A, _ALT = 4, 0x300
_WINDOWS_WORK_AREA = 0x30
_TITLE_BAR = 40


class NoWindow(Exception):
    """A window cannot be opened. The message says why."""


class NoDisplay(NoWindow):
    def __init__(self) -> None:
        super().__init__(
            "there is no display to open a window on; start it from a desktop (check DISPLAY)"
        )


@cache
def _sdl() -> ctypes.CDLL | None:
    """The SDL that Pyxel uses. Only its Linux build lets us reach it."""
    try:
        sdl = ctypes.CDLL(pyxel_binding.__file__)
    except OSError:
        return None
    return sdl if hasattr(sdl, "SDL_GetDisplayUsableBounds") else None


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
    if not (sdl := _sdl()):
        return None
    sdl.SDL_GetCurrentVideoDriver.restype = ctypes.c_char_p
    failed = sdl.SDL_InitSubSystem(_SDL_VIDEO)
    driver = sdl.SDL_GetCurrentVideoDriver()
    # With no display SDL falls back on a window that nobody can see or close.
    if failed or driver in (b"offscreen", b"dummy", b"evdev"):
        raise NoDisplay
    known = sdl.SDL_GetDisplayUsableBounds(0, box) == 0
    # Pyxel should choose its own driver. But a bare X server restarts when its last client
    # leaves, and would refuse Pyxel meanwhile, so there the connection stays open.
    if driver != b"x11" or "WAYLAND_DISPLAY" in os.environ:
        sdl.SDL_QuitSubSystem(_SDL_VIDEO)
    else:
        sdl.SDL_GL_LoadLibrary(None)  # most of a start, and here other threads may run meanwhile
    return (box[2], box[3]) if known else None


class _KeyEvent(ctypes.Structure):
    _fields_ = (
        ("type", ctypes.c_uint32),
        ("_unused", ctypes.c_uint32 * 3),
        ("scancode", ctypes.c_int32),
        ("key", ctypes.c_int32),
        ("modifiers", ctypes.c_uint16),
    )


def _passes(_data: object, pointer: "ctypes._Pointer[_KeyEvent]") -> bool:
    event, sdl = pointer[0], _sdl()
    if event.type not in (_KEY_DOWN, _KEY_UP) or not sdl:
        return True
    is_letter = _SCANCODE_A <= event.scancode < _SCANCODE_A + 26
    if is_letter and 0x250 <= sdl.SDL_GetKeyFromScancode(_SCANCODE_A) < 0x10000:  # not Latin
        event.key = ord("a") + event.scancode - _SCANCODE_A
    if event.type == _KEY_UP or not event.modifiers & _ALT:
        return True
    if event.key == pyxel.KEY_RETURN:
        event.key = pyxel.KEY_F11
    return bool(event.key == pyxel.KEY_F11)


_key_filter = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.POINTER(_KeyEvent))(_passes)


def filter_keys() -> None:
    """Keep Alt's shortcuts from Pyxel, and give any alphabet's keys their Latin letters."""
    if sdl := _sdl():
        for kind in _AUDIO_DEVICE_EVENTS:  # another thread sends these, and must not run Python
            sdl.SDL_EventState(kind, 0)
        sdl.SDL_SetEventFilter(_key_filter, None)
        atexit.register(sdl.SDL_SetEventFilter, None, None)


def is_fullscreen() -> bool | None:
    sdl = _sdl()
    if not sdl:
        return None
    sdl.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p
    return bool(sdl.SDL_GetWindowFlags(ctypes.c_void_p(sdl.SDL_GL_GetCurrentWindow())) & 1)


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
