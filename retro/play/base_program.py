"""What a host asks of either program about its settings and its saving."""

import json
import re
from abc import ABC, abstractmethod
from typing import NamedTuple

from retro import record
from retro.machines.geometry import Size
from retro.machines.program import Host
from retro.play import settings
from retro.play.announcer import Announcer
from retro.play.categories import read_record
from retro.play.copies import caught_up
from retro.play.games import Games
from retro.play.progress import Average
from retro.play.session import Session
from retro.store import Store
from retro.store.save import Save


class Bookmark(NamedTuple):
    """Where a player was, before a page was reloaded or a window was opened again."""

    category: str
    game: str  # This is the record of the game on the table, if there was one.
    file: tuple[str, str | None, list[str]]
    overrides: dict[str, object]  # These settings were given for that run.
    scores: dict[str, int]
    painting: tuple[str, str] | None


def read_bookmark(text: str | None) -> Bookmark | None:
    """None if there is none, or it is another version's."""
    try:
        return Bookmark(*json.loads(text or ""))
    except (ValueError, TypeError):
        return None


class BaseProgram(ABC):
    name: str  # which begins the names of its own settings

    def __init__(self, store: Store, host: Host) -> None:
        self.store, self.host = store, host
        self.games, self.average = Games(store), Average()
        self.announcer = Announcer()
        self.finished = False

    def restore(self, bookmark: Bookmark | None) -> Session | None:
        """Returns the game that was on the table, as it is now."""
        if bookmark is None:
            return None
        try:
            self.store.settings.override(bookmark.overrides)
            self.average.scores = dict(bookmark.scores)
            if painting := bookmark.painting:
                self.store.pictures.own_draft = painting[0], bytes.fromhex(painting[1])
            game, (name, text, moves) = read_record(bookmark.category, bookmark.game), bookmark.file
            session = self.games.restore(bookmark.category, game, Save(name, text, tuple(moves)))
        except (ValueError, TypeError):  # No game was on the table, or the bookmark is damaged.
            return None
        return caught_up(self.games, session)

    @property
    @abstractmethod
    def session(self) -> Session | None:
        """The game on the table."""

    @property
    def follows_links(self) -> bool:
        """A link is often opened again to get back to its game, whereas a command starts afresh."""
        return self.host.kind == "browser"

    @property
    def fullscreen(self) -> bool:
        return settings.FULLSCREEN.get(self.store)

    @fullscreen.setter
    def fullscreen(self, filled: bool) -> None:
        settings.FULLSCREEN.set(self.store, filled)

    @property
    def monitor(self) -> str:
        return settings.monitor(self.store)

    @property
    def flashing(self) -> bool:
        return not settings.NO_FLASHING.get(self.store)

    @property
    def window_size(self) -> Size | None:
        return self.store.settings.checked(f"{self.name}.window", self._checked_size)

    @window_size.setter
    def window_size(self, size: Size | None) -> None:
        if size:
            self.store.settings.set(f"{self.name}.window", f"{size[0]}x{size[1]}")

    def _checked_size(self, value: object) -> Size:
        if not (found := re.fullmatch(r"(\d{1,5}) ?x ?(\d{1,5})", str(value))):
            raise ValueError(f"{self.name}.window must be a size, such as 1280x960")
        return int(found[1]), int(found[2])

    @property
    def unsaved(self) -> str:
        return self.store.unsaved

    def bookmark(self) -> str:
        session = self.session
        game = "", "", Save("")
        if session:
            game = session.category, record.write(session.as_record()), session.file
        draft = self.store.pictures.own_draft
        painting = draft and (draft[0], draft[1].hex())
        overrides = self.store.settings.overrides
        overrides.pop(settings.NO_FLASHING.name, None)  # The system is asked again at each start.
        return json.dumps([*game, overrides, self.average.scores, painting])

    @abstractmethod
    def notify(self, text: str) -> None: ...
    def take_notices(self) -> None:
        self.store.notices.follow(self.session.notes.id if self.session else "")
        for notice in self.store.take_notices():
            self.notify(notice)

    def finish(self) -> None:
        self.finished = True
