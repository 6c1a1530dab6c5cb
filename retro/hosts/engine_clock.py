"""Keeps a desktop window at its true speed, however long it has been open.

Pyxel's loop counts milliseconds in a 32-bit float, whose steps grow coarser as the hours pass.
Its frames drift after some hours. After six days a frame's length rounds to nothing, and the loop
that looks for the next frame's time never ends. So frames are counted here by a true clock, the
engine's sums are made to round upwards, and an old window is opened afresh.
"""

import ctypes
import math
import os
import sys
import time
from collections.abc import Callable
from functools import cache, wraps

_DAY = 86_400
_COARSE_AFTER = 2**28 / 1000  # seconds, or three days: from then the engine draws 31 times a second
_WRAPS_AFTER = 2**32 / 1000  # fifty days: then the engine's count of milliseconds begins again
_AWAY = 60  # seconds without input
_STALL = 0.1  # seconds; a longer gap, as in a hidden window, is not made up for
_FLOAT_STEP = 2**-23  # of a 32-bit float's value, at most


def engine_time() -> float:
    """Seconds by the clock that SDL reads, which on macOS and Windows runs on during sleep."""
    if sys.platform == "win32":
        return time.perf_counter()
    return time.clock_gettime(time.CLOCK_MONOTONIC_RAW)


class EngineClock:
    def __init__(self, fps: int, now: Callable[[], float] = engine_time) -> None:
        self._fps, self._now = fps, now
        self._began = self._last_update = self._last_input = now()
        self._owed = 0.5  # frames
        self._has_returned = False

    def frames_due(self) -> int:
        """Call at each of the engine's updates. It is 1 while the engine is nearly on time."""
        now = self._now()
        gap, self._last_update = now - self._last_update, now
        longest = _STALL + 2 * _FLOAT_STEP * (now - self._began)
        self._owed += gap * self._fps if gap < longest else 1
        due = 1 if 0 <= self._owed < 2 else max(0, math.floor(self._owed))
        self._owed -= due
        return due

    def note_input(self) -> None:
        now = self._now()
        self._has_returned |= now - self._last_input > _AWAY and self._age > _COARSE_AFTER
        self._last_input = now

    @property
    def wants_new_window(self) -> bool:
        """A new window takes the focus, so it waits until the player comes back to the old one."""
        return self._has_returned or self._age > _WRAPS_AFTER - 2 * _DAY

    @property
    def _age(self) -> float:
        return self._now() - self._began


def rounding_up_after(callback: Callable[[], None]) -> Callable[[], None]:
    """The callback rounds as usual. The engine then rounds upwards, so that its sums advance."""
    set_rounding, upwards = _rounding_control()

    @wraps(callback)
    def wrapped() -> None:
        set_rounding(0)
        callback()
        set_rounding(upwards)

    return wrapped


@cache
def _rounding_control() -> tuple[Callable[[int], object], int]:
    """C's fesetround, and its FE_UPWARD, which differs from one processor to another."""
    if sys.platform == "win32":
        return ctypes.CDLL("ucrtbase").fesetround, 0x200
    is_arm = os.uname().machine.startswith(("arm", "aarch"))
    library = ctypes.CDLL("libm.so.6" if sys.platform == "linux" else None)
    return library.fesetround, 0x400000 if is_arm else 0x800
