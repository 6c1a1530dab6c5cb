"""What a review of Calculation finds, before it is put into words."""

from typing import NamedTuple

from retro.bots.losses.common import MARGIN
from retro.bots.losses.outlook import ByRules, Outlook
from retro.cards import Card, Cards
from retro.games.calculation import State

HOME_MARGIN = 0.03  # Giving up a last home can be a fair trade, so it too must lower the chance.


class Block(NamedTuple):
    """The first certain block of the game."""

    at: int  # So many moves came before the one that made it.
    cards: Cards  # They block each other under the likeliest marks.
    homeless: Card | None  # This is the card that was laid, if it would have blocked anywhere.


class Judged(NamedTuple):
    """A move beside the hint's, by what was on show at the time."""

    at: int
    state: State
    move: str
    hint: str
    is_as_hinted: bool
    played: Outlook
    hinted: Outlook
    rules: ByRules
    homeless: Card | None  # The move took the last home of this later card, and the hint did not.

    @property
    def cost(self) -> float:
        return self.hinted.chance - self.played.chance

    @property
    def blocks(self) -> bool:
        """Whether no order of the unseen cards wins after the move, as some does after the hint."""
        return self.played.is_hopeless and self.hinted.plan is not None

    @property
    def takes_home(self) -> bool:
        return self.homeless is not None and self.cost >= HOME_MARGIN

    @property
    def is_clearly_worse(self) -> bool:
        return self.blocks or self.takes_home or self.cost >= MARGIN

    @property
    def is_mistake(self) -> bool:
        """A player who keeps the five rules is blamed only for a certain block."""
        return self.blocks or (self.is_clearly_worse and not self.rules.is_allowed)
