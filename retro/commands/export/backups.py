"""Does the work of the pages' backup dialogue, a few milliseconds at a time."""

import json
import time
from typing import Any

from retro.play import backup, merge
from retro.play.games import Games
from retro.store import backup_file
from retro.store.backup_file import BadBackup
from retro.support.steps import Steps
from retro.support.words import printable, sentence

_SECONDS_A_STEP = 0.05


class Backups:
    """`resources/web/backup.js` begins one job, and calls `step` until that has an outcome."""

    most_bytes = backup_file.MOST_BYTES

    def __init__(self, games: Games) -> None:
        self._games = games
        self._steps: Steps[str]
        self.data = b""

    def back_up(self) -> None:
        self._steps = self._pack()

    def _pack(self) -> Steps[str]:
        self.data = yield from backup.make(self._games)
        return ""

    def restore(self, content: Any) -> None:
        self._steps = merge.restore(self._games, content.to_bytes(), has_profiles=False)

    def step(self) -> str:
        end = time.monotonic() + _SECONDS_A_STEP
        try:
            share = next(self._steps)
            while time.monotonic() < end:
                share = next(self._steps)
        except StopIteration as stop:
            return json.dumps({"done": stop.value})
        except BadBackup as fault:
            return json.dumps({"fault": sentence(printable(str(fault)))})
        return json.dumps({"progress": share})
