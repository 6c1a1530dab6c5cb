"""What a host asks of either program about its settings and its saving."""

import json
import re
from abc import ABC, abstractmethod
from typing import NamedTuple

from retro.machines.geometry import Size
from retro.machines.program import Host
from retro.play import settings
from retro.store import Session, Store


class Bookmark(NamedTuple):
    """Where a player was, before a page was reloaded or a window was opened again."""

    session: Session | None


def restore(store: Store, bookmark: str | None) -> Bookmark | None:
    """Also brings back the settings that were given for that run. None if it cannot be read."""
    try:
        game, overrides = json.loads(bookmark or "")
        store.settings.override(overrides)
        return Bookmark(game and store.restore(game))
    except (ValueError, TypeError):  # there is none, or it is another version's
        return None


class BaseProgram(ABC):
    name: str  # which begins the names of its own settings

    def __init__(self, store: Store, host: Host) -> None:
        self.store, self.host = store, host
        self.finished = False

    @property
    @abstractmethod
    def session(self) -> Session | None:
        """The game on the table."""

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
        return json.dumps([session and session.snapshot(), self.store.settings.overrides])

    def finish(self) -> None:
        self.finished = True
