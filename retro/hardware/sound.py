"""Sounds as plain data. A machine queues them, and the host plays them."""

from typing import NamedTuple


class Voice(NamedTuple):
    """What one channel plays, in the notation of Pyxel's Sound.set."""

    channel: int
    notes: str
    tones: str
    volumes: str
    effects: str
    speed: int  # a note lasts speed / 120 seconds
    detune: int = 0  # cents


SILENCE = tuple(Voice(channel, "r", "s", "0", "n", 1) for channel in range(4))


def parse_sounds(text: str) -> dict[str, list[Voice]]:
    """Lines of `name | channel | notes | tones | volumes | effects | speed`."""
    sounds: dict[str, list[Voice]] = {}
    for line in text.splitlines():
        if line.strip() and not line.startswith("#"):
            name, channel, notes, tones, volumes, effects, speed = map(str.strip, line.split("|"))
            voice = Voice(int(channel), notes, tones, volumes, effects, int(speed))
            sounds.setdefault(name, []).append(voice)
    return sounds
