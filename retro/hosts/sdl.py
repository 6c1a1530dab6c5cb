"""Reaches the SDL that Pyxel uses, for what Pyxel does not offer. Only Linux allows that."""

import atexit
import ctypes
import os
import threading
from collections.abc import Callable
from functools import cache

import pyxel
from pyxel import pyxel_binding  # type: ignore[attr-defined]

from retro.machines.geometry import Size

_VIDEO, _FULLSCREEN = 0x20, 1
_KEY_DOWN, _KEY_UP, _AUDIO_DEVICE_EVENTS = 0x300, 0x301, (0x1100, 0x1101)
_QUIT, _WINDOW_EVENT, _CLOSE = 0x100, 0x200, 14
_SCANCODE_A, _ALT = 4, 0x300


@cache
def library() -> ctypes.CDLL | None:
    try:
        sdl = ctypes.CDLL(pyxel_binding.__file__)
    except OSError:
        return None
    return sdl if hasattr(sdl, "SDL_GetDisplayUsableBounds") else None


def is_reachable() -> bool:
    return library() is not None


def connect() -> bool:
    """False if there is no display."""
    if not (sdl := library()):
        return True
    sdl.SDL_GetCurrentVideoDriver.restype = ctypes.c_char_p
    failed = sdl.SDL_InitSubSystem(_VIDEO)
    # With no display SDL falls back on a window that nobody can see or close.
    return not failed and sdl.SDL_GetCurrentVideoDriver() not in (b"offscreen", b"dummy", b"evdev")


def work_area() -> Size | None:
    """Call once, after connect()."""
    if not (sdl := library()):
        return None
    box = (ctypes.c_int * 4)()
    known = sdl.SDL_GetDisplayUsableBounds(0, box) == 0
    # Pyxel should choose its own driver. But a bare X server restarts when its last client
    # leaves, and would refuse Pyxel meanwhile, so there the connection stays open.
    if sdl.SDL_GetCurrentVideoDriver() != b"x11" or "WAYLAND_DISPLAY" in os.environ:
        sdl.SDL_QuitSubSystem(_VIDEO)
    else:
        sdl.SDL_GL_LoadLibrary(None)  # most of a start, and here other threads may run meanwhile
    return (box[2], box[3]) if known else None


def _window(sdl: ctypes.CDLL) -> ctypes.c_void_p:
    sdl.SDL_GL_GetCurrentWindow.restype = ctypes.c_void_p
    return ctypes.c_void_p(sdl.SDL_GL_GetCurrentWindow())


def window_size() -> Size | None:
    if not (sdl := library()):
        return None
    width, height = ctypes.c_int(), ctypes.c_int()
    sdl.SDL_GetWindowSize(_window(sdl), ctypes.byref(width), ctypes.byref(height))
    return (width.value, height.value) if width.value else None


def window_place() -> str | None:
    """The window's x, y, width and height, as Pyxel reads them."""
    if not (sdl := library()) or not (size := window_size()):
        return None
    x, y = ctypes.c_int(), ctypes.c_int()
    sdl.SDL_GetWindowPosition(_window(sdl), ctypes.byref(x), ctypes.byref(y))
    return f"{x.value} {y.value} {size[0]} {size[1]}"


def is_fullscreen() -> bool | None:
    sdl = library()
    return bool(sdl.SDL_GetWindowFlags(_window(sdl)) & _FULLSCREEN) if sdl else None


class _Event(ctypes.Structure):
    _fields_ = (
        ("type", ctypes.c_uint32),
        ("_unused", ctypes.c_uint32 * 2),
        ("change", ctypes.c_uint8),  # of a window; the rest are a key's
        ("scancode", ctypes.c_int32),
        ("key", ctypes.c_int32),
        ("modifiers", ctypes.c_uint16),
    )


def _key_passes(event: _Event, sdl: ctypes.CDLL) -> bool:
    """Keep Alt's shortcuts from Pyxel, and give any alphabet's keys their Latin letters."""
    is_letter = _SCANCODE_A <= event.scancode < _SCANCODE_A + 26
    if is_letter and 0x250 <= sdl.SDL_GetKeyFromScancode(_SCANCODE_A) < 0x10000:  # not Latin
        event.key = ord("a") + event.scancode - _SCANCODE_A
    if event.type == _KEY_UP or not event.modifiers & _ALT:
        return True
    if event.key == pyxel.KEY_RETURN:
        event.key = pyxel.KEY_F11
    return bool(event.key == pyxel.KEY_F11)


def filter_events(holds_closing: Callable[[], bool]) -> threading.Event:
    """The flag that is returned is set when the window's close button has been held back."""
    closing, sdl = threading.Event(), library()
    if not sdl:
        return closing

    def passes(_data: object, pointer: "ctypes._Pointer[_Event]") -> bool:
        event = pointer[0]
        if event.type in (_KEY_DOWN, _KEY_UP):
            return _key_passes(event, sdl)
        if event.type == _WINDOW_EVENT and event.change == _CLOSE and holds_closing():
            closing.set()
        return not (event.type == _QUIT and closing.is_set())

    def remove(_kept_alive: object) -> None:
        sdl.SDL_SetEventFilter(None, None)

    for kind in _AUDIO_DEVICE_EVENTS:  # another thread sends these, and must not run Python
        sdl.SDL_EventState(kind, 0)
    callback = ctypes.CFUNCTYPE(ctypes.c_int, ctypes.c_void_p, ctypes.POINTER(_Event))(passes)
    sdl.SDL_SetEventFilter(callback, None)
    atexit.register(remove, callback)
    return closing
