"""What a table says when its game is over: what happened, and one figure."""

from typing import Any

from retro.cardpro.table.console import Ending
from retro.cardpro.table.table import Table
from retro.cardpro.table.versus import Versus
from retro.match import PLAYER

_FORFEITS = {"resign": "You resigned", "timeout": "Time is up"}


def ending_of(table: Table[Any], is_new_best: bool) -> Ending:
    match = table.match
    words = _note(table) or table.summary() + (" New best!" if is_new_best else "")
    if match.winner == PLAYER:
        return Ending("You win!", words, won=True)
    if match.forfeit:
        return Ending(_FORFEITS[match.forfeit], words, lost=True)
    return Ending(table.verdict(), words, lost=match.rules.contest)


def _note(table: Table[Any]) -> str:
    """What matters more than the game's own figure, which the details still give."""
    if table.session.uncounted and table.match.history and not table.autoplay.from_record:
        return table.session.uncounted
    return table.standing() if isinstance(table, Versus) else ""
