"""Goes round the unfinished games, for a box that offers them one at a time."""

from itertools import cycle

from retro.store.session import Session
from retro.store.store import Store


class UnfinishedGames:
    def __init__(self, store: Store, category: str, deal: int | None = None) -> None:
        self._sessions = cycle(enumerate(store.all_unfinished(category, deal=deal), 1))
        self.advance()
        self.count = store.count_unfinished(category, deal)

    def advance(self) -> None:
        self.session: Session | None
        self.number, self.session = next(self._sessions, (0, None))
