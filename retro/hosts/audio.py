"""Plays the machines' sounds through Pyxel."""

import math
from functools import cache

import pyxel

from retro.machines.sound import Note, Voice

_STEPS_A_SECOND = 120  # Pyxel's shortest note
_NAMES = ("c", "c#", "d", "d#", "e", "f", "f#", "g", "g#", "a", "a#", "b")
_CONCERT_A = 33  # Pyxel's a2, 440 Hz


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
def engine_sound(voice: Voice) -> pyxel.Sound:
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


def play(voice: Voice, detune: bool) -> None:
    if detune:
        pyxel.channels[voice.channel].detune = cents_off(voice)
    pyxel.play(voice.channel, engine_sound(voice))
