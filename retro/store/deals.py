"""Which deals have been played in a category, and which games of each were helped or counted."""

from functools import partial

from retro.store import fields
from retro.store.safe_storage import SafeStorage

# Spread over this many files, the deals of 10,000 games make forty lines in each.
FILES = 256
_HELPED = "helped-"  # before a game's id


class Deals:
    def __init__(self, storage: SafeStorage, folder: str) -> None:
        self._storage = storage
        self._folder = folder
        self._unwritten: dict[int, set[str]] = {}

    def was_played(self, deal: int) -> bool:
        return deal in self._unwritten or str(deal) in self._load(deal)

    def was_counted(self, deal: int, game_id: str) -> bool:
        return game_id in self._marks(deal)

    def was_helped(self, deal: int, game_id: str) -> bool:
        return _HELPED + game_id in self._marks(deal)

    def has_uncounted_help(self, deal: int) -> bool:
        """Whether a game of this deal had help, and was then left."""
        marks = self._marks(deal)
        return any(m.startswith(_HELPED) and m.removeprefix(_HELPED) not in marks for m in marks)

    def add_help(self, deal: int, game_id: str) -> None:
        self.add(deal, _HELPED + game_id)

    def _marks(self, deal: int) -> set[str]:
        return {*self._load(deal).get(str(deal), "").split(), *self._unwritten.get(deal, ())}

    def add(self, deal: int, *marks: str) -> None:
        ids = self._unwritten.pop(deal, set()).union(marks)
        with self._storage.locked():
            stored = self._load(deal)
            line = " ".join(sorted(ids.union(stored.get(str(deal), "").split())))
            if stored.get(str(deal)) == line:
                return
            if not self._storage.write(self._key(deal), fields.write(stored | {str(deal): line})):
                self._unwritten[deal] = ids
                self._storage.postpone(f"{self._folder}/{deal}", partial(self.add, deal))

    def _key(self, deal: int) -> str:
        return f"{self._folder}/{deal % FILES:03}.txt"

    def _load(self, deal: int) -> dict[str, str]:
        return self._storage.load(self._key(deal), fields.read) or {}
