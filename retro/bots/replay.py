"""What the hints alone make of a one-player deal."""

from retro.bots.players import BEST, think
from retro.bots.thinking import Thinking
from retro.match import PLAYER, Match


def by_hints(match: Match) -> Thinking[Match]:
    """The same deal from its start, with no clock."""
    again = Match(match.game, match.deal, **match.options)
    while again.turn is not None and not again.settled:
        again.play((yield from think(again.game, again.view(PLAYER), BEST)).move)
        yield
    return again
