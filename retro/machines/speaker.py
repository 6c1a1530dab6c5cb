"""The PC speaker: one square wave, timed by the 54.9 ms tick."""

from collections.abc import Iterable

from retro.machines.sound import Note, Voice

TICK = 65536 / 1193182  # seconds
BELL_HERTZ = 896.5


def tune(notes: Iterable[tuple[float, int]], volume: int) -> Voice:
    """As QuickBASIC's SOUND, a note at a time: its hertz, and its length in ticks."""
    return Voice(0, tuple(Note(hertz, ticks * TICK, volume) for hertz, ticks in notes))
