"""Plays a tracker's module as Paula would: on each channel one sample at a time, at any pitch.

A module is sections of text. `song` has `speed` (frames a row), `order` (the patterns to play),
and `instrument NUMBER NAME PITCH` lines. In a pattern, each line is a row of four cells between
bars: `C#5 2 40` is a note, its instrument and its volume up to 64; `...` lets the last note ring
on, and `===` ends it.
"""

from collections.abc import Callable, Iterator, Mapping
from functools import cache
from typing import NamedTuple

from retro.machines.amiga import FPS
from retro.machines.sound import CHANNELS, Sample, pitch
from retro.support.assets import content

RATE = 16_726  # what Paula plays at ProTracker's C-3
FULL_VOLUME = 64
_RELEASE = 60  # samples over which a note that is cut short fades, against clicks
_HOLD, _STOP = "...", "==="
_SILENCE = Sample(RATE, b"")


class Stroke(NamedTuple):
    """A note, for as long as its channel is left alone."""

    instrument: str  # "" is silence
    speed: float  # 1 is the sample's own pitch
    volume: int
    rows: int


class Module(NamedTuple):
    row_length: int  # in samples
    channels: list[list[Stroke]]


def parse(sections: Mapping[str, str]) -> Module:
    song = [line.split() for line in content(sections["song"])]
    settings = {name: values for name, *values in song}
    instruments = {line[1]: (line[2], pitch(line[3])) for line in song if line[0] == "instrument"}
    channels: list[list[Stroke]] = [[Stroke("", 1, 0, 0)] for _ in range(CHANNELS)]
    for row in (row for pattern in settings["order"] for row in content(sections[pattern])):
        for strokes, cell in zip(channels, map(str.split, row.split("|")), strict=True):
            if cell[0] == _HOLD:
                strokes[-1] = strokes[-1]._replace(rows=strokes[-1].rows + 1)
            elif cell[0] == _STOP:
                strokes.append(Stroke("", 1, 0, 1))
            else:
                name, own_pitch = instruments[cell[1]]
                strokes.append(Stroke(name, pitch(cell[0]) / own_pitch, int(cell[2]), 1))
    return Module(round(int(settings["speed"][0]) * RATE / FPS), channels)


def render(module: Module, channel: int, load: Callable[[str], Sample]) -> Iterator[bytes]:
    """One channel, a note at a time."""
    played = cache(_played)
    for name, speed, volume, rows in module.channels[channel]:
        yield played(load(name) if name else _SILENCE, speed, volume, rows * module.row_length)


def _played(sample: Sample, speed: float, volume: int, length: int) -> bytes:
    step, data = speed * sample.rate / RATE, sample.data
    count = min(length, int(len(data) / step))
    levels = bytes(128 + round((level - 128) * volume / FULL_VOLUME) for level in range(256))
    sound = bytearray([data[int(n * step)] for n in range(count)]).translate(levels)
    for left in range(min(count, _RELEASE)):
        sound[-1 - left] = 128 + round((sound[-1 - left] - 128) * left / _RELEASE)
    return bytes(sound).ljust(length, b"\x80")
