"""Everything that the programs keep, behind one object."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import Any

from retro.match import Match
from retro.record import Record
from retro.store.analyses import Analyses
from retro.store.backends.base import Backend, Memory, Nowhere
from retro.store.backends.files import Files, home
from retro.store.calendar import Day
from retro.store.game_saves import GameSaves, SaveFile, replayed
from retro.store.pictures import Pictures
from retro.store.safe_storage import Notices, SafeStorage
from retro.store.session import Session
from retro.store.settings import Settings
from retro.store.statistics import Result, Statistics, Summary, name_of

_RECORDS_A_FRAME = 12
_FRAMES_BETWEEN_TRIES = 300


class Store:
    """No fault of the disk raises: the player gets a notice, and play goes on in memory."""

    def __init__(self, backend: Backend, notices: Notices | None = None) -> None:
        self._storage = SafeStorage(backend, notices or Notices())
        self.settings = Settings(self._storage)
        self.pictures = Pictures(self._storage)
        self._categories: dict[str, GameSaves] = {}
        self._frames = 0

    @classmethod
    def in_memory(cls) -> "Store":
        return cls(Memory())

    def take_notices(self) -> list[str]:
        return self._storage.notices.take()

    @property
    def last_failure(self) -> str:
        """Why the latest write failed, such as 'the disk is full'."""
        return self._storage.last_failure

    @property
    def unsaved(self) -> str:
        """Why something is only in memory, as of the last attempt; empty if all is saved."""
        return self.last_failure if self._storage.has_unsaved else ""

    def flush(self) -> None:
        """Try again to write whatever is only in memory. Call it at exit."""
        self._storage.retry()

    def start(
        self, category: str, match: Match, replay_is_assisted: bool = True, **notes: str
    ) -> Session:
        """Begin a game, beside any unfinished ones."""
        place = self._saves(category)
        deals = place.results.deals
        again = (deals.was_played if replay_is_assisted else deals.has_uncounted_help)(match.deal)
        session = Session(place, match, notes | ({"assisted": "yes"} if again else {}))
        session.save()  # a deal may be blocked from the start, or a match under way
        return session

    def unfinished(self, *categories: str) -> Session | None:
        """The game in these categories that was played last."""
        return next(self.all_unfinished(*categories), None)

    def all_unfinished(self, *categories: str, deal: int | None = None) -> Iterator[Session]:
        """The latest first, each replayed when it is reached. Unseen endings are among them."""
        saves = [
            (game.notes.get("date", ""), category, name)
            for category in categories
            for name, game in self._saves(category).saves()
            if deal in (None, game.deal)
        ]
        for _, category, name in sorted(saves, reverse=True):
            if resumed := self._saves(category).resume(name):
                session = Session(self._saves(category), *resumed)
                session.save()  # this counts a finished record that someone put among the saves
                if session.match.turn is not None or session.unseen or session.awaits_next_game:
                    yield session

    def count_unfinished(self, category: str, deal: int | None = None) -> int:
        return sum(deal in (None, game.deal) for _, game in self._saves(category).saves())

    def restore(self, snapshot: list[Any]) -> Session:
        """The session that gave this snapshot, before a page was reloaded. Raises ValueError."""
        category, text, name, stored_text = snapshot
        saves = self._saves(category)
        return Session(saves, *replayed(saves.read(text), SaveFile(name, stored_text)))

    def waiting(self, *categories: str) -> set[str]:
        """Those of the categories that hold an unfinished game."""
        return {category for category in categories if any(self._saves(category).saves())}

    def summary(self, category: str) -> Summary:
        """At once: while `behind`, it is only what has been added up so far."""
        return self._saves(category).results.summary()

    def behind(self, category: str) -> int:
        return self._saves(category).results.behind

    def catch_up(self) -> None:
        """A frame's share of any recount, and now and then another try at what is unsaved."""
        self._frames += 1
        if self._frames % _FRAMES_BETWEEN_TRIES == 0:
            self.flush()
        for saves in self._categories.values():
            saves.results.repair_calendar(_RECORDS_A_FRAME // 4)
            if saves.results.behind:
                saves.results.catch_up(_RECORDS_A_FRAME)
                return

    def whole_summary(self, category: str) -> Summary:
        """However long it takes, so not for a frame."""
        log = self._saves(category).results
        summary = log.summary()
        while log.behind:
            log.catch_up(_RECORDS_A_FRAME)
            summary = log.summary()
        return summary

    def levels(self, category: str) -> Mapping[str, Statistics]:
        return self.whole_summary(category).levels

    def statistics(self, category: str) -> Statistics:
        return self.whole_summary(category).statistics

    def series(self, category: str) -> Statistics:
        return self.whole_summary(category).series

    def numbers(self, category: str) -> range:
        """Of the games in the statistics, oldest first."""
        return self._saves(category).results.numbers()

    def finished_names(self, category: str) -> list[str]:
        return list(map(name_of, self.numbers(category)))

    def finished_game(self, category: str, number: int) -> Record | None:
        """None if its record has gone."""
        return self._saves(category).results.game(number)

    def results(self, category: str, numbers: range) -> list[Result]:
        """Less those that nothing remembers."""
        log = self._saves(category).results
        recent = {result.name: result for result in log.summary().recent}
        return list(filter(None, (recent.get(name_of(n)) or log.result(n) for n in numbers)))

    def clear_statistics(self, category: str) -> bool:
        return self._saves(category).results.clear()

    def days(self, category: str) -> dict[date, Day]:
        return self._saves(category).results.calendar.days()

    def analyses(self, category: str) -> Analyses:
        return Analyses(self._storage, f"games/{category}/analyses.txt")

    def recent(self, category: str, count: int) -> list[Result]:
        """The latest results, newest first: twenty at most."""
        return list(self.whole_summary(category).recent[:count])

    def finished_record(self, category: str, name: str) -> str | None:
        return self._saves(category).results.record(name)

    def place(self, category: str) -> str:
        """Where a category's finished records are."""
        return self._storage.backend.place(self._saves(category).results.folder)

    def _saves(self, name: str) -> GameSaves:
        if name not in self._categories:
            self._categories[name] = GameSaves(self._storage, name)
        return self._categories[name]


def open_store() -> Store:
    """On the desktop's files. A browser's store is opened on its page's storage."""
    try:
        return Store(Files(home()))
    except (OSError, RuntimeError, KeyError):  # no working folder, or a user without a home
        return Store(Nowhere("there is no folder for it; set RETRO_HOME"))
