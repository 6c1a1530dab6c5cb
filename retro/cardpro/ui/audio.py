"""Card Pro's sounds, by name."""

from collections.abc import Iterator
from contextlib import contextmanager
from functools import cache

from retro import assets
from retro.cardpro import preferences
from retro.machines.sound import SILENCE, Voice, parse_voice
from retro.store import Store


@cache
def voices_of(name: str) -> list[Voice]:
    paragraphs = assets.sections("cardpro/sounds.txt")[name].strip().split("\n\n")
    return [parse_voice(paragraph) for paragraph in paragraphs]


class Audio:
    def __init__(self, queue: list[Voice], store: Store) -> None:
        self._queue, self._store = queue, store
        self._silenced = False

    def play(self, name: str) -> None:
        if not (self._silenced or preferences.MUTE.get(self._store)):
            self._queue += voices_of(name)

    def stop(self) -> None:
        self._queue += SILENCE

    @contextmanager
    def silenced(self) -> Iterator[None]:
        self._silenced = True
        try:
            yield
        finally:
            self._silenced = False
