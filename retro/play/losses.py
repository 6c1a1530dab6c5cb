"""After a lost game of patience: the move that lost it, and whether it could have been seen."""

from retro.bots.losses import think
from retro.bots.remarks import Loss
from retro.bots.thinking import Thinking
from retro.match import FORFEITS, Match


def explain(match: Match) -> Thinking[Loss]:
    """For a game that `coaching.can_find_loss` accepts. Resigning is not counted as a move."""
    history = [move for move in match.history if move not in FORFEITS]
    return think(match.game, match.states[: len(history) + 1], history)
