"""Card Pro's sounds, by name."""

from collections.abc import Generator, Iterator
from contextlib import contextmanager
from functools import cache

from retro.bots.thinking import ThinkingTask
from retro.machines import tracker
from retro.machines.sound import CHANNELS, SILENCE, Sample, Voice, parse_voice, read_wav
from retro.play import settings
from retro.store import Store
from retro.support import assets

_NOTES_A_FRAME = 3
MUSIC = ("title", "win", "lose")  # modules; any other sound is one sample


@cache
def sample_named(name: str) -> Sample:
    return read_wav(assets.read_bytes(f"cardpro/samples/{name}.wav"))


def _make_voices(name: str) -> Generator[None, None, list[Voice]]:
    paragraphs = assets.sections("cardpro/tones.txt")[name].strip().split("\n\n")
    tones = {voice.channel: voice for voice in map(parse_voice, paragraphs)}
    if name not in MUSIC:
        return [voice._replace(sample=sample_named(name)) for voice in tones.values()]
    module, voices = tracker.parse(assets.sections(f"cardpro/music/{name}.txt")), []
    for channel in range(CHANNELS):
        parts: list[bytes] = []
        for part in tracker.render(module, channel, sample_named):
            if part not in parts:  # a note that has been made before costs nothing
                yield
            parts.append(part)
        sample = Sample(tracker.RATE, b"".join(parts))
        voices.append(tones.get(channel, Voice(channel))._replace(sample=sample))
    return voices


@cache
def _job(name: str) -> ThinkingTask[list[Voice]]:
    return ThinkingTask(_make_voices(name), _NOTES_A_FRAME)


def prepare(name: str) -> bool:
    """Do a frame's share of the work of making a sound, and say whether it is ready."""
    return hasattr(_job(name), "answer") or _job(name).step()


def voices_of(name: str) -> list[Voice]:
    while not prepare(name):
        pass
    return _job(name).answer


class Audio:
    def __init__(self, queue: list[Voice], store: Store) -> None:
        self._queue, self._store = queue, store
        self._silenced = False

    def play(self, name: str) -> None:
        if not (self._silenced or settings.MUTE.get(self._store)):
            volume = settings.volume(self._store)
            self._queue += [voice._replace(volume=volume) for voice in voices_of(name)]

    def stop(self) -> None:
        self._queue += SILENCE

    @contextmanager
    def silenced(self) -> Iterator[None]:
        self._silenced = True
        try:
            yield
        finally:
            self._silenced = False
