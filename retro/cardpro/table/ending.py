"""What a table says when its game is over. The slow parts are worked out during play."""

from typing import Any

from retro.bots.replay import HintsReplay
from retro.cardpro.table.console import Ending
from retro.cardpro.table.table import Table
from retro.match import PLAYER
from retro.play import progress, settings
from retro.store.session import OPPONENT

_FORFEITS = {"resign": "You resigned", "timeout": "Time is up"}


class EndingWords:
    def __init__(self, table: Table[Any]) -> None:
        self._table, self._session, self._store = table, table.session, table.shell.store
        self._hints = HintsReplay(table.match, table.session.notes.get(OPPONENT, ""))
        self._facts: tuple[str, ...] = ()

    def think(self) -> bool:
        """Use a spare frame. False if there is nothing left to work out."""
        if settings.AS_MANUAL.get(self._store):
            return False
        return self._table.think_in_spare_frame() or self._hints.step()

    def game_ended(self) -> None:
        counted = not (self._table.autoplay.from_record or self._session.uncounted)
        self._facts = progress.ending(self._store, self._session, counted)

    def ending(self) -> Ending:
        table, session, match = self._table, self._session, self._table.match
        no_matter = table.autoplay.from_record or session.awaits_next_game
        uncounted = None if no_matter else session.uncounted
        note = uncounted.value if uncounted else ": ".join(table.standing() or ())
        if match.winner == PLAYER:
            ending = Ending("You win!", table.summary(), note, won=True)
        elif match.forfeit:
            ending = Ending(_FORFEITS[match.forfeit], table.summary(), note, lost=True)
        else:
            ending = Ending(table.verdict(), table.summary(), note, lost=match.rules.contest)
        if settings.AS_MANUAL.get(self._store):
            return ending
        hints = progress.hints_words(match.game, self._hints.played)
        return ending._replace(facts=self._facts, hints=hints)
