"""Sounds as plain data. A machine queues them, and the host plays them."""

import io
import wave
from typing import Literal, NamedTuple, cast, get_args

Wave = Literal["square", "pulse", "triangle", "noise"]
Effect = Literal["none", "slide", "vibrato", "fade"]
CHANNELS, LOUDEST = 4, 7
REST = "-"
_SEMITONES = ("C", "C#", "D", "D#", "E", "F", "F#", "G", "G#", "A", "A#", "B")


class Note(NamedTuple):
    hertz: float  # 0 is a rest
    seconds: float
    volume: int = LOUDEST
    wave: Wave = "square"
    effect: Effect = "none"


class Sample(NamedTuple):
    rate: int  # samples a second
    data: bytes  # eight bits each, with 128 for silence
    level: float = 1  # The volume is kept apart, so that a quiet sound keeps all eight bits.


class Voice(NamedTuple):
    """What one channel plays, in place of what it was playing."""

    channel: int
    notes: tuple[Note, ...] = ()  # for a host that cannot play the sample
    sample: Sample | None = None
    volume: int = 100  # per cent
    loops: bool = False


SILENCE = tuple(Voice(channel) for channel in range(CHANNELS))


def pitch(name: str) -> float:
    """In hertz, of a note such as A4 (440) or C#5."""
    if name == REST:
        return 0
    return 440 * 2 ** (int(name[-1]) - 4 + (_SEMITONES.index(name[:-1]) - 9) / 12)


def parse_voice(line: str) -> Voice:
    """`CHANNEL MILLISECONDS`, then notes as `A4:VOLUME[:EFFECT]`, each after its wave's name."""
    channel, milliseconds, *words = line.split()
    shape: Wave = "square"
    notes = []
    for word in words:
        if word in get_args(Wave):
            shape = cast(Wave, word)
        else:
            name, volume, effect, *_ = *word.split(":"), "none"
            seconds = float(milliseconds) / 1000
            notes.append(Note(pitch(name), seconds, int(volume), shape, cast(Effect, effect)))
    return Voice(int(channel), tuple(notes))


def read_wav(data: bytes) -> Sample:
    """The file must be mono, with eight bits a sample."""
    with wave.open(io.BytesIO(data)) as file:
        return Sample(file.getframerate(), file.readframes(file.getnframes()))


def write_wav(sample: Sample) -> bytes:
    with wave.open(data := io.BytesIO(), "wb") as file:
        file.setparams((1, 1, sample.rate, len(sample.data), "NONE", ""))
        file.writeframes(sample.data)
    return data.getvalue()
