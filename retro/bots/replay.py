"""What the hints alone make of a one-player deal."""

from retro.bots.players import BEST, think
from retro.bots.thinking import Thinking, ThinkingTask
from retro.match import PLAYER, Match


def by_hints(match: Match) -> Thinking[Match]:
    """The same deal from its start, with no clock."""
    again = Match(match.game, match.deal, **match.options)
    while again.turn is not None and not again.settled:
        again.play((yield from think(again.game, again.view(PLAYER), BEST)).move)
        yield
    return again


class HintsReplay:
    def __init__(self, match: Match) -> None:
        self.played: Match | None = None
        self._task = ThinkingTask(by_hints(match))

    def step(self) -> bool:
        """Think for a frame. True in the frame that finishes the game."""
        if self.played or not self._task.step():
            return False
        self.played = self._task.answer
        return True
