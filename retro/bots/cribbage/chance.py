"""The chance of winning, from the board alone.

Only the chances before a deal are stored. Those of the later stages follow from them, and from
how often the pegging, each hand and the crib give each score.
"""

from enum import Enum, auto

from retro.bots.cribbage.board import Outlook, after_pegging, dealers_chance, weighted
from retro.bots.cribbage.tables import CERTAIN, load
from retro.games.cribbage import GAME


class Stage(Enum):
    """What comes next in a round."""

    DEAL = auto()
    PLAY = auto()  # The starter has been turned.
    SHOW = auto()  # The non-dealer shows first.
    DEALERS_HAND = auto()
    CRIB = auto()


def chance(pegging: str, stage: Stage, mine: int, theirs: int, *, dealing: bool) -> float:
    """From 0 to 1, between two Kings whose cards are not known."""
    if not dealing:
        return 1 - chance(pegging, stage, theirs, mine, dealing=True)
    if max(mine, theirs) >= GAME:
        return float(mine >= GAME)
    tables = load(pegging)
    if stage is Stage.DEAL:
        return 1 - tables.wins[mine * GAME + theirs] / CERTAIN
    if stage is Stage.CRIB:
        return dealers_chance(tables.wins, tables.crib, mine, theirs) / CERTAIN
    pone, dealer = tables.roles
    for_pone = Outlook(tables, False, dealer.hand).chance
    if stage is Stage.DEALERS_HAND:
        return 1 - for_pone(theirs, mine) / CERTAIN

    def at_the_show(mine: int, theirs: int) -> int:
        shown = [for_pone(theirs + points, mine) for points in range(len(pone.hand))]
        return CERTAIN - weighted(pone.hand, shown)

    if stage is Stage.SHOW:
        return at_the_show(mine, theirs) / CERTAIN
    outcomes = after_pegging(tables, True, mine, theirs, at_the_show)
    return weighted(tables.pegging, outcomes) / CERTAIN
