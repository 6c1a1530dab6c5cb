"""Opponents and hints. Each is given one seat's view and nothing else, so none can cheat.

A game's module here has `best(view)`; the four with opponents also have `gentle(view)`.
"""

from importlib import import_module
from typing import Any

from retro.bots.thinking import Advice, Thinking, conclude
from retro.games import module_name, rules_of

__all__ = ["choose"]

LEVELS = ("gentle", "best")


def think(game: str, view: Any, level: str = "best") -> Thinking[Advice]:
    player = import_module(f"retro.bots.{module_name(game)}")
    yield
    advice: Advice = yield from getattr(player, level, player.best)(view)
    return advice


def choose(game: str, view: Any) -> str:
    """The best move that we know for the seat with this view. The same view, the same move."""
    if not rules_of(game).moves(view):
        raise ValueError("there is no move to choose: the game is over, or it is another's turn")
    return conclude(think(game, view)).move
