"""Plays the machines' sounds through Pyxel."""

import math
import tempfile
from contextlib import suppress
from functools import cache, lru_cache
from pathlib import Path

import pyxel

from retro.machines.sound import Note, Sample, Voice, write_wav

_TONE_GAIN, _SAMPLE_GAIN = 0.125, 0.25  # four channels at full volume must not clip
_STEPS_A_SECOND = 120  # Pyxel's shortest note
_NAMES = ("c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b")
_CONCERT_A = 33  # Pyxel's a2, 440 Hz
_LONGEST_KEPT = 100_000  # bytes; keeping the title's music would hold 8 MB for good


def _semitones(note: Note) -> float:
    return _CONCERT_A + 12 * math.log2(note.hertz / 440)


def _name(note: Note) -> str:
    if not note.hertz:
        return "r"
    octave, step = divmod(round(_semitones(note)), 12)
    return f"{_NAMES[step]}{octave}"


def cents_off(voice: Voice) -> int:
    """How far the first note lies from the nearest that Pyxel can name."""
    first = next((_semitones(note) for note in voice.notes if note.hertz), 0)
    return round(100 * (first - round(first)))


@cache
def tones(voice: Voice) -> pyxel.Sound:
    """Pyxel's notes are all of one length, so a longer note is repeated."""
    notes = voice.notes or (Note(0, 1 / _STEPS_A_SECOND),)
    lengths = [round(note.seconds * _STEPS_A_SECOND) for note in notes]
    speed = math.gcd(*lengths)
    steps = [n for n, length in zip(notes, lengths, strict=True) for _ in range(length // speed)]
    sound = pyxel.Sound()
    sound.set(
        "".join(map(_name, steps)),
        "".join(note.wave[0] for note in steps),  # Pyxel's letters are the names' first
        "".join(str(note.volume) for note in steps),
        "".join(note.effect[0] for note in steps),
        speed,
    )
    return sound


def sampled(sample: Sample) -> pyxel.Sound | None:
    """None if the engine cannot play samples. It takes them only from files."""
    # Pyxel raises no finer class than Exception.
    with suppress(Exception), tempfile.TemporaryDirectory() as folder:
        path, sound = Path(folder, "sample.wav"), pyxel.Sound()
        path.write_bytes(write_wav(sample))
        sound.pcm(str(path))
        return sound
    return None


_kept = lru_cache(maxsize=32)(sampled)


def gain(voice: Voice) -> float:
    """What the channel multiplies the voice's sample by, or its tones if it has none."""
    return (_SAMPLE_GAIN * voice.sample.level if voice.sample else _TONE_GAIN) * voice.volume / 100


def play(*voices: Voice) -> None:
    """Every sample is loaded before any starts, so that a tune's channels keep in step."""
    sounds = [_loaded(voice.sample) if voice.sample else None for voice in voices]
    for voice, sound in zip(voices, sounds, strict=True):
        _start(voice, sound)


def _loaded(sample: Sample) -> pyxel.Sound | None:
    return _kept(sample) if len(sample.data) < _LONGEST_KEPT else sampled(sample)


def _start(voice: Voice, sound: pyxel.Sound | None) -> None:
    if not sound:
        voice = voice._replace(sample=None)
    if hasattr(pyxel, "channels"):
        channel = pyxel.channels[voice.channel]
        channel.gain = gain(voice)
        channel.detune = 0 if sound else cents_off(voice)
    else:
        notes = (n._replace(volume=math.ceil(n.volume * voice.volume / 100)) for n in voice.notes)
        voice = voice._replace(notes=tuple(notes))
    pyxel.play(voice.channel, sound or tones(voice), loop=voice.loops)
