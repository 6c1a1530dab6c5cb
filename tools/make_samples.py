"""Makes Card Pro's 8-bit samples from sums of waves and seeded noise.

With --wav DIR it renders every sound of both programs through Pyxel instead, to listen to.
"""

import argparse
import random
from array import array
from collections.abc import Callable, Iterator
from itertools import accumulate
from math import exp, log10, sin, tau
from operator import mul, sub
from pathlib import Path
from wave import open as open_wav

import pyxel

from retro.calc import sounds as calc_sounds
from retro.cardpro.ui.audio import voices_of
from retro.hosts import audio
from retro.machines.sound import Sample, Voice, pitch, write_wav
from retro.machines.tracker import RATE
from retro.support import assets

Wave = list[float]
FOLDER = assets.ROOT / "cardpro" / "samples"
RAMP_IN, RAMP_OUT = 12, 120  # samples
USUAL, SOFT = -15.5, -18  # decibels; the soft effects are the ones that come many at a time
RENDERED_GAIN = 0.125  # Pyxel writes a file at this gain, whatever a channel's is.


def wave(seconds: float, level: Callable[[float], float]) -> Wave:
    return [level(n / RATE) for n in range(round(seconds * RATE))]


def mixed(*parts: tuple[float, Wave]) -> Wave:
    """Each part begins at its own time."""
    total = [0.0] * max(round(start * RATE) + len(part) for start, part in parts)
    for start, part in parts:
        for n, level in enumerate(part, round(start * RATE)):
            total[n] += level
    return total


def rustle(seed: int, seconds: float, colour: float, shape: Callable[[float], float]) -> Wave:
    """Noise without its rumble. Its colour runs from dull, near 0, to bright at 1."""
    rng, high, low, levels = random.Random(seed), 0.0, 0.0, []
    for loudness in wave(seconds, shape):
        high += colour * (2 * rng.random() - 1 - high)
        low += colour / 5 * (high - low)
        levels.append((high - low) * loudness)
    return levels


def snap(seed: int, colour: float, decay: float, level: float = 1) -> Wave:
    return rustle(seed, 6 / decay, colour, lambda t: level * exp(-decay * t))


def struck(hertz: float, decay: float, *partials: tuple[float, float], level: float = 1) -> Wave:
    """Partials as (multiple, strength). The higher ones die first."""

    def at(t: float) -> float:
        fading = (s * sin(tau * m * hertz * t) * exp(-decay * m**0.7 * t) for m, s in partials)
        return level * sum(fading)

    return wave(4.5 / decay, at)


def chime(note: str, decay: float = 14) -> Wave:
    return struck(pitch(note), decay, (1, 1), (2, 0.35), (4, 0.12))


def knock(hertz: float, decay: float, level: float = 1) -> Wave:
    return struck(hertz, decay, (1, 1), (2.3, 0.5), (3.9, 0.25), level=level)


def reed(note: str, decay: float) -> Wave:
    return struck(pitch(note), decay, *((m, 1 / m) for m in (1, 2, 3, 5, 7)))


def arpeggio(sound: Callable[[str], Wave], gap: float, notes: str) -> Wave:
    return mixed(*((n * gap, sound(note)) for n, note in enumerate(notes.split())))


def swell(seconds: float, peak: float) -> Callable[[float], float]:
    return lambda t: min(t / peak, (seconds - t) / (seconds - peak)) ** 2


def riffle() -> Wave:
    """The two halves run together, faster and faster, and then the pack is squared."""
    rng = random.Random(7)
    starts = [0.42 * (n / 34) ** 0.8 + 0.004 * rng.random() for n in range(34)]
    cards = [(start, snap(n, 0.8, 330, 0.5 + rng.random() / 2)) for n, start in enumerate(starts)]
    taps = [(start, mixed((0, knock(210, 60, 0.3)), (0, snap(9, 0.4, 90)))) for start in (0.6, 0.7)]
    return mixed(*cards, (0.42, rustle(8, 0.14, 0.5, swell(0.14, 0.05))), *taps)


def effects() -> Iterator[tuple[str, float, Wave]]:
    """Each effect's name, its loudness in decibels, and its wave."""
    yield "click", SOFT, mixed((0, knock(1500, 130)), (0, snap(1, 0.9, 400)))
    deal = mixed((0, rustle(2, 0.05, 0.7, swell(0.05, 0.035))), (0.04, snap(3, 0.6, 260)))
    yield "deal", SOFT, deal
    yield "place", USUAL, mixed((0, snap(4, 0.55, 110)), (0.003, knock(150, 48, 0.35)))
    flip = mixed((0, rustle(5, 0.07, 0.5, swell(0.07, 0.05))), (0.07, snap(6, 0.9, 170)))
    yield "flip", USUAL, flip
    yield "shuffle", USUAL, riffle()
    yield "swish", USUAL, rustle(10, 0.16, 0.35, swell(0.16, 0.07))
    yield "peg", SOFT, mixed((0, knock(880, 110)), (0, snap(11, 0.7, 500)))
    yield "tick", SOFT, mixed((0, knock(1900, 150)), (0.012, knock(1250, 130, 0.5)))
    trick = mixed((0, rustle(12, 0.15, 0.4, swell(0.15, 0.1))), (0.15, knock(392, 25, 0.3)))
    yield "trick", USUAL, trick
    yield "refuse", USUAL, arpeggio(lambda note: reed(note, 20), 0.11, "E3 C3")
    yield "bad", USUAL, arpeggio(lambda note: reed(note, 14), 0.09, "G4 D#4 C4")
    yield "good", USUAL, arpeggio(chime, 0.06, "E5 G5 C6")
    yield "score", USUAL, arpeggio(chime, 0.06, "B5 E6")


def instruments() -> Iterator[tuple[str, float, Wave]]:
    """Each of the modules' instruments, its peak as a share of the loudest, and its wave."""
    piano = struck(pitch("C5"), 4.5, (1, 1), (2, 0.5), (3, 0.3), (4, 0.12), (1.003, 0.4))
    yield "piano", 0.95, piano
    yield "bass", 0.95, struck(pitch("C3"), 7, (1, 1), (2, 0.7), (3, 0.4), (4, 0.25), (6, 0.1))
    yield "major", 0.9, arpeggio(lambda note: reed(note, 9), 0.006, "C4 E4 G4")
    yield "minor", 0.9, arpeggio(lambda note: reed(note, 9), 0.006, "C4 D#4 G4")
    kick = wave(0.16, lambda t: sin(tau * (52 * t + 3 * (1 - exp(-40 * t)))) * exp(-24 * t))
    yield "kick", 0.95, kick
    yield "snare", 0.85, mixed((0, snap(13, 0.8, 34)), (0, knock(190, 40, 0.4)))
    yield "hat", 0.6, snap(14, 1, 120)


def loudness(levels: Wave, rate: int) -> float:
    """The root mean square of the loudest 50 ms, in decibels. A steady level of 1 is 0 dB."""
    window = rate // 20
    energy = [0] * window + list(accumulate(map(mul, levels, levels)))
    return 10 * log10(max(map(sub, energy[window:], energy)) / window)


def quantised(levels: Wave, peak: float) -> Sample:
    """It begins and ends in silence, so that it never clicks."""
    last = len(levels) - 1
    ramped = [level * min(1, n / RAMP_IN, (last - n) / RAMP_OUT) for n, level in enumerate(levels)]
    gain = 127 * peak / max(map(abs, ramped))
    return Sample(RATE, bytes(128 + round(level * gain) for level in ramped))


def samples() -> Iterator[tuple[str, Sample]]:
    for name, wanted, levels in effects():
        fullest = loudness([byte / 128 - 1 for byte in quantised(levels, 1).data], RATE)
        if fullest < wanted:
            raise ValueError(f"{name} is too short or too spiky to reach {wanted} dB")
        yield name, quantised(levels, 10 ** ((wanted - fullest) / 20))
    for name, peak, levels in instruments():
        yield name, quantised(levels, peak)


def every_sound() -> dict[str, list[Voice]]:
    calc = {f"calc-{n}": [calc_sounds.voice(n)] for n in ("beep", "foundation", "win", "dead-end")}
    return calc | {name: voices_of(name) for name in assets.sections("cardpro/tones.txt")}


def render(voices: list[Voice], path: Path) -> None:
    """As Pyxel mixes it, at the host's gain, with no sound device."""
    (gain,) = set(map(audio.gain, voices))
    sounds = [audio.sampled(voice.sample) for voice in voices]
    music = pyxel.Music()
    for number, sound in enumerate(sounds):
        pyxel.sounds[number] = sound
    music.set(*([number] for number in range(len(sounds))))
    music.save(str(path.with_suffix("")), sounds[0].total_sec())
    with open_wav(str(path)) as file:
        form, levels = file.getparams(), array("h", file.readframes(file.getnframes()))
    scale = gain / RENDERED_GAIN
    with open_wav(str(path), "wb") as file:
        file.setparams(form)
        file.writeframes(array("h", [int(level * scale) for level in levels]))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--wav", type=Path, metavar="DIR")
    given = parser.parse_args()
    (given.wav or FOLDER).mkdir(parents=True, exist_ok=True)
    if given.wav:
        for name, voices in every_sound().items():
            render(voices, given.wav.resolve() / f"{name}.wav")
        return
    for name, sample in samples():
        (FOLDER / f"{name}.wav").write_bytes(write_wav(sample))


if __name__ == "__main__":
    main()
