"""The PC speaker: one square wave, timed by the 54.9 ms tick."""

import math

from retro.hardware.sound import Voice

TICK = 65536 / 1193182  # seconds
BELL_HERTZ = 896.5

_STEPS_A_SECOND = 120  # Pyxel's shortest note
_NAMES = ("c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b")
_CONCERT_A = 33  # Pyxel's a2, 440 Hz


def tone(hertz: float, ticks: int, volume: int) -> Voice:
    """As QuickBASIC's SOUND: the nearest note, detuned to the frequency."""
    semitones = _CONCERT_A + 12 * math.log2(hertz / 440)
    note = round(semitones)
    name, cents = f"{_NAMES[note % 12]}{note // 12}", round(100 * (semitones - note))
    return Voice(0, name, "s", str(volume), "n", _steps(ticks), cents)


def tune(notes: list[tuple[str, int]], volume: int) -> Voice:
    """As QuickBASIC's PLAY: notes by Pyxel's names, each with its length in ticks."""
    steps = "".join(name * _steps(ticks) for name, ticks in notes)
    return Voice(0, steps, "s", str(volume), "n", 1)


def _steps(ticks: int) -> int:
    return round(ticks * TICK * _STEPS_A_SECOND)
