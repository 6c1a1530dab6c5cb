"""Where a game of patience was lost, and why. Unlike a hint, this may know the whole deal."""

from collections.abc import Callable, Sequence
from typing import Any

from retro.bots.remarks import Loss
from retro.bots.thinking import Thinking
from retro.games import Game


def think(game: Game, states: Sequence[Any], history: Sequence[str]) -> Thinking[Loss]:
    """`states` has the deal, and then the state after each move of a game that was not won."""
    explain: Callable[[Any, Sequence[str]], Thinking[Loss]]
    match game:
        case Game.CALCULATION:
            from retro.bots.losses.calculation import explain
        case Game.MONTE_CARLO:
            from retro.bots.losses.monte_carlo import explain
        case _:
            raise ValueError(f"a lost game of {game} cannot be explained")
    yield  # Importing was a slice of work.
    return (yield from explain(states, history))
