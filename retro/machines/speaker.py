"""The PC speaker: one square wave, timed by the 54.9 ms tick."""

from collections.abc import Iterable
from functools import cache
from itertools import pairwise

from retro.machines.sound import LOUDEST, Note, Sample, Voice

TICK = 65536 / 1193182  # seconds
BELL_HERTZ = 896.5
_RATE = 22_050
_LEVEL = 0.225  # A square wave sounds far louder than a card of the same height.
_RAMP = 40  # samples at each end of a note, against clicks


def tune(notes: Iterable[tuple[float, int]], volume: int) -> Voice:
    """As QuickBASIC's SOUND, a note at a time: its hertz, and its length in ticks."""
    played = tuple(Note(hertz, ticks * TICK, volume) for hertz, ticks in notes)
    data = b"".join(map(_square_wave, played))
    return Voice(0, played, Sample(_RATE, data, _LEVEL * volume / LOUDEST))


@cache
def _square_wave(note: Note) -> bytes:
    """Each sample is the wave's average over its time, which keeps false tones out."""
    length, step = round(note.seconds * _RATE), note.hertz / _RATE
    if not step:
        return b"\x80" * length
    # A stretch that holds very nearly a whole number of cycles is made once, and repeated.
    period = min(range(200, 600), key=lambda n: abs(n * step - round(n * step)))
    step = round(period * step) / period
    areas = [abs(n * step % 1 - 0.5) for n in range(period + 1)]
    stretch = bytes(128 + round((a - b) * 127 / step) for a, b in pairwise(areas))
    wave = bytearray(stretch * (length // period + 1))[:length]
    for n in range(_RAMP):
        for at in (n, -1 - n):
            wave[at] = 128 + (wave[at] - 128) * n // _RAMP
    return bytes(wave)
