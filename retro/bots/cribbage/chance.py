"""The chance of winning, from the board alone."""

from enum import Enum, auto

from retro.bots.cribbage.board import Outlook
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
    pone, dealer = tables.roles
    if stage is Stage.CRIB:
        wins = tables.wins[theirs * GAME + mine : (theirs + 1) * GAME] + (CERTAIN,) * 30
        return sum(odds * win for odds, win in zip(tables.crib, wins, strict=False)) / CERTAIN**2
    outlook = Outlook(tables, False, dealer.hand)

    def at_the_show(mine: int, theirs: int) -> float:
        if max(mine, theirs) >= GAME:
            return 0.5 if min(mine, theirs) >= GAME else float(mine >= GAME)
        lost = sum(odds * outlook.chance(theirs + n, mine) for n, odds in enumerate(pone.hand))
        return 1 - lost / CERTAIN**2

    if stage is Stage.DEALERS_HAND:
        return 1 - outlook.chance(theirs, mine) / CERTAIN
    if stage is Stage.SHOW:
        return at_the_show(mine, theirs)
    return (
        sum(
            odds * their_odds * at_the_show(mine + pegged, theirs + against)
            for pegged, odds in enumerate(dealer.pegging)
            for against, their_odds in enumerate(pone.pegging)
        )
        / CERTAIN**2
    )
