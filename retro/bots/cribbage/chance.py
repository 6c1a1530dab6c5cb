"""The chance of winning, from the board alone."""

from enum import Enum, auto

from retro.bots.cribbage.tables import CERTAIN, load
from retro.games.cribbage import GAME


class Stage(Enum):
    """What comes next in a round."""

    DEAL = auto()
    PLAY = auto()  # The starter has been turned.
    SHOW = auto()  # The non-dealer shows first.
    DEALERS_HAND = auto()
    CRIB = auto()


_TO_COME = {Stage.PLAY: (16, 10), Stage.SHOW: (13, 8), Stage.DEALERS_HAND: (13, 0)}


def chance(pegging: str, stage: Stage, mine: int, theirs: int, *, dealing: bool) -> float:
    """From 0 to 1, between two Kings whose cards are not known."""
    if not dealing:
        return 1 - chance(pegging, stage, theirs, mine, dealing=True)
    if max(mine, theirs) >= GAME:
        return float(mine >= GAME)
    wins = load(pegging).wins
    if stage is Stage.DEAL:
        return 1 - wins[mine * GAME + theirs] / CERTAIN
    for_dealer, for_other = _TO_COME.get(stage, (5, 0))
    mine, theirs = min(GAME - 1, mine + for_dealer), min(GAME - 1, theirs + for_other)
    return wins[theirs * GAME + mine] / CERTAIN
