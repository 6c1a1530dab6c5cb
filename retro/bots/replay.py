"""What the hints alone make of a deal, worked out in a game's spare frames."""

from retro.bots.players import BEST, LEVELS, think
from retro.bots.thinking import Thinking
from retro.match import PLAYER, Match

SPARE_SLICES = 2  # A frame that has nothing else to do runs this many slices.


def by_hints(match: Match, opponent: str) -> Thinking[Match]:
    """The same deal from its start, with no clock, against the same level."""
    again = Match(match.game, match.deal, **match.options)
    level = opponent if opponent in LEVELS else BEST
    while (seat := again.turn) is not None and not again.settled:
        advice = yield from think(again.game, again.view(seat), BEST if seat == PLAYER else level)
        again.play(advice.move)
        yield
    return again


class HintsReplay:
    def __init__(self, match: Match, opponent: str = BEST) -> None:
        self.played: Match | None = None
        self._thinking = by_hints(match, opponent)

    def step(self) -> bool:
        """Think for a frame. False if there was nothing left to do."""
        if self.played:
            return False
        try:
            for _ in range(SPARE_SLICES):
                next(self._thinking)
        except StopIteration as stop:
            self.played = stop.value
        return True
