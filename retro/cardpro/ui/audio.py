"""Card Pro's sounds, by name."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from retro.bots.thinking import Thinking, ThinkingTask
from retro.machines import tracker
from retro.machines.sound import CHANNELS, SILENCE, Sample, Voice, parse_voice, read_wav
from retro.play import settings
from retro.store import Store
from retro.support import assets

_NOTES_A_FRAME = 3
_MUSIC_LEVEL = 0.25  # Four channels together are then about as loud as one effect.
MUSIC = ("title", "win", "lose")  # modules; any other sound is one sample


@cache
def sample_named(name: str) -> Sample:
    return read_wav(assets.read_bytes(f"cardpro/samples/{name}.wav"))


def _make_notes(name: str) -> Thinking[list[list[bytes]]]:
    """Each channel's notes. They are kept apart until they are played, since most are repeats."""
    module = tracker.parse(assets.sections(f"cardpro/music/{name}.txt"))
    channels: list[list[bytes]] = [[] for _ in range(CHANNELS)]
    for channel, notes in enumerate(channels):
        for note in tracker.render(module, channel, sample_named):
            if note not in notes:  # A note that has been made before costs nothing.
                yield
            notes.append(note)
    return channels


@cache
def _job(name: str) -> ThinkingTask[list[list[bytes]]]:
    return ThinkingTask(_make_notes(name), _NOTES_A_FRAME)


def prepare(name: str) -> bool:
    """Do a frame's share of the work of making a sound, and say whether it is ready."""
    return name not in MUSIC or hasattr(_job(name), "answer") or _job(name).step()


@cache
def _tones(name: str) -> dict[int, Voice]:
    paragraphs = assets.sections("cardpro/tones.txt")[name].strip().split("\n\n")
    return {voice.channel: voice for voice in map(parse_voice, paragraphs)}


def voices_of(name: str) -> list[Voice]:
    tones = _tones(name)
    if name not in MUSIC:
        return [voice._replace(sample=sample_named(name)) for voice in tones.values()]
    while not prepare(name):
        pass
    samples = [Sample(tracker.RATE, b"".join(notes), _MUSIC_LEVEL) for notes in _job(name).answer]
    if name == "title":  # It is large and seldom heard twice, so it is made anew each time.
        _job.cache_clear()
    return [tones.get(n, Voice(n))._replace(sample=sample) for n, sample in enumerate(samples)]


class Audio:
    def __init__(self, queue: list[Voice], store: Store) -> None:
        self._queue, self._store = queue, store
        self._silenced = self._looping = False

    def play(self, name: str) -> None:
        if self._is_free():
            self._start(name, loops=False)

    def loop(self, name: str) -> None:
        """Call every frame. The tune starts once it is made, and starts again after a `stop`."""
        if self._is_free() and prepare(name):
            self._start(name, loops=True)

    def _is_free(self) -> bool:
        """A looping tune keeps every channel, since it would never get a lent one back."""
        return not (self._looping or self._silenced or settings.MUTE.get(self._store))

    def _start(self, name: str, loops: bool) -> None:
        volume, self._looping = settings.volume(self._store), loops
        self._queue += [voice._replace(volume=volume, loops=loops) for voice in voices_of(name)]

    def stop(self) -> None:
        self._looping = False
        self._queue += SILENCE

    @contextmanager
    def silenced(self) -> Iterator[None]:
        self._silenced = True
        try:
            yield
        finally:
            self._silenced = False
