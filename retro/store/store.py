"""Everything that the programs keep, behind one object."""

import sys
from collections.abc import Iterator

from retro.match import Match
from retro.store.backend import Backend, Memory
from retro.store.files import Files, home
from retro.store.gallery import Gallery
from retro.store.session import Session
from retro.store.settings import Settings, Value
from retro.store.shelf import Shelf
from retro.store.statistics import Result, Statistics
from retro.store.vault import Notices, Vault


class Store:
    """No fault of the disk raises: the player gets a notice, and play goes on in memory."""

    def __init__(self, backend: Backend, notices: Notices | None = None) -> None:
        self._vault = Vault(backend, notices or Notices())
        self._settings = Settings(self._vault)
        self._gallery = Gallery(self._vault)
        self._shelves: dict[str, Shelf] = {}

    @classmethod
    def in_memory(cls) -> "Store":
        return cls(Memory())

    def take_notices(self) -> list[str]:
        return self._vault.notices.take()

    @property
    def last_failure(self) -> str:
        """Why the latest write failed, such as 'the disk is full'."""
        return self._vault.last_failure

    def flush(self) -> None:
        """Try again to write whatever is only in memory. Call it at exit."""
        self._vault.retry()

    def setting(self, name: str, default: Value) -> Value:
        return self._settings.get(name, default)

    def set_setting(self, name: str, value: bool | int | str) -> None:
        self._settings.set(name, value)

    def picture(self, slot: str) -> bytes | None:
        return self._gallery.get(slot)

    def set_picture(self, slot: str, pixels: bytes | None) -> bool:
        """False if the picture is so far kept only in memory."""
        return self._gallery.set(slot, pixels)

    def replace_painted(self, pixels: bytes) -> bool:
        """Make 'painted' the 'previous' picture and this the painted one: both, or neither."""
        return self._gallery.replace_painted(pixels)

    def start(self, shelf: str, match: Match, replay_is_assisted: bool = True) -> Session:
        """Begin a game, beside any unfinished ones."""
        place = self._shelf(shelf)
        again = replay_is_assisted and place.ledger.deals.was_played(match.deal)
        session = Session(place, match, {"assisted": "yes"} if again else {})
        session.save()  # a deal may be blocked from the start
        return session

    def unfinished(self, *shelves: str) -> Session | None:
        """The game on these shelves that was played last."""
        return next(self.all_unfinished(*shelves), None)

    def all_unfinished(self, *shelves: str) -> Iterator[Session]:
        """The latest first."""
        saves = [
            (game.notes.get("date", ""), shelf, name)
            for shelf in shelves
            for name, game in self._shelf(shelf).saves()
        ]
        for _, shelf, name in sorted(saves, reverse=True):
            if resumed := self._shelf(shelf).resume(name):
                session = Session(self._shelf(shelf), *resumed, name)
                if session.match.turn is not None:
                    yield session
                else:
                    session.save()  # a finished record that someone put among the saves

    def waiting(self, *shelves: str) -> set[str]:
        """Those of the shelves that hold an unfinished game."""
        return {shelf for shelf in shelves if any(self._shelf(shelf).saves())}

    def statistics(self, shelf: str) -> Statistics:
        return self._shelf(shelf).ledger.summary().statistics

    def recent(self, shelf: str, count: int) -> list[Result]:
        """The latest results, newest first: twenty at most."""
        return list(self._shelf(shelf).ledger.summary().recent[:count])

    def finished_record(self, shelf: str, name: str) -> str | None:
        return self._shelf(shelf).ledger.record(name)

    def place(self, shelf: str) -> str:
        """Where a shelf's finished records are."""
        return self._vault.backend.place(self._shelf(shelf).ledger.folder)

    def _shelf(self, name: str) -> Shelf:
        if name not in self._shelves:
            self._shelves[name] = Shelf(self._vault, name)
        return self._shelves[name]


def open_store() -> Store:
    notices = Notices()
    if sys.platform == "emscripten":
        from retro.store.browser import Browser

        return Store(Browser(notices.tell), notices)
    try:
        return Store(Files(home()), notices)
    except (OSError, RuntimeError, KeyError):  # no working folder, or a user without a home
        notices.tell("Cannot save: there is no folder for it. Set RETRO_HOME. Play goes on.")
        return Store(Memory(), notices)
