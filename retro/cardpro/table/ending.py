"""What a table says when its game is over. The slow parts are worked out during play."""

from typing import Any

from retro.bots.replay import HintsReplay
from retro.cardpro.table.console import Ending
from retro.cardpro.table.table import Table
from retro.cardpro.table.versus import Versus
from retro.match import PLAYER
from retro.play import coaching, progress, settings

_FORFEITS = {"resign": "You resigned", "timeout": "Time is up"}


class EndingWords:
    def __init__(self, table: Table[Any]) -> None:
        self._table, self._session, self._store = table, table.session, table.shell.store
        self._hints = HintsReplay(table.match, table.session.notes.opponent)
        self._facts: tuple[str, ...] = ()

    def think(self) -> bool:
        """Use a spare frame. False if there is nothing left to work out."""
        if settings.AS_MANUAL.get(self._store):
            return False
        return next(self._table.spare_work, True) is None or self._hints.step()

    def game_ended(self) -> None:
        facts = progress.ending(self._session)
        self._facts = facts[:2] if self._table.autoplay.from_record else facts

    def ending(self) -> Ending:
        table, session, match = self._table, self._session, self._table.match
        uncounted = "" if table.autoplay.from_record else session.uncounted
        standing = table.standing() if isinstance(table, Versus) else None
        note = uncounted or ": ".join(standing or ())
        if match.winner == PLAYER:
            ending = Ending("You win!", table.summary(), note, won=True)
        elif match.forfeit:
            ending = Ending(_FORFEITS[match.forfeit], table.summary(), note, lost=True)
        else:
            ending = Ending(table.verdict(), table.summary(), note, lost=match.rules.contest)
        if settings.AS_MANUAL.get(self._store):
            return ending
        hints = coaching.hints_words(match.game, self._hints.played)
        return ending._replace(facts=self._facts, hints=hints)
