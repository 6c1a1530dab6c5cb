"""Opponents and hints. Each is given one seat's view and nothing else, so none can cheat."""

from retro.bots.players import BEST, LEVELS, Opponent, think
from retro.games import rules_of
from retro.support.steps import run_to_end

__all__ = ["LEVELS", "Opponent", "choose", "think"]


def choose(game: str, view: object, level: str = BEST) -> str:
    """The move that a level makes for the seat with this view. The same view, the same move."""
    thinking = think(game, view, level)
    if not rules_of(game).moves(view):
        raise ValueError("there is no move to choose: the game is over, or it is another's turn")
    return run_to_end(thinking).move
