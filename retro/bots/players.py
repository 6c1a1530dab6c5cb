"""Finds a game's player at a level."""

from collections.abc import Callable
from typing import Any, NamedTuple, assert_never

from retro.bots.thinking import Advice, Thinking
from retro.games import Game, game_named

GENTLE, CLUB, BEST = LEVELS = ("gentle", "club", "best")
NAMES = {GENTLE: "Jack", CLUB: "Queen", BEST: "King"}
Player = Callable[[Any], Thinking[Advice]]  # It takes a view of its own game.


class Opponent(NamedTuple):
    """Who plays a seat against the player. It is chosen when a game starts."""

    name: str
    level: str

    def think(self, game: str, view: object) -> Thinking[Advice]:
        return think(game, view, self.level)


def think(game: str, view: object, level: str = BEST) -> Thinking[Advice]:
    """The search for a move. A one-player game plays alike at every level."""
    if level not in LEVELS:
        raise ValueError(f"there is no level {level!r:.40}; choose from {', '.join(LEVELS)}")
    return _load_and_think(game_named(game), view, level)


def _load_and_think(game: Game, view: object, level: str) -> Thinking[Advice]:
    player = _players(game)[level]
    yield  # Importing the player was a slice of work.
    return (yield from player(view))


def _players(game: Game) -> dict[str, Player]:
    """By level. A game's players are imported only now, which spares the start of a program."""
    best: Player
    gentle: Player | None = None
    club: Player | None = None
    match game:
        case Game.WHIST:
            from retro.bots.whist import best, club, gentle
        case Game.BRAG:
            from retro.bots.brag import best, club, gentle
        case Game.CRIBBAGE:
            from retro.bots.cribbage.player import best, club, gentle
        case Game.CALCULATION:
            from retro.bots.calculation.player import best
        case Game.MONTE_CARLO:
            from retro.bots.monte_carlo import best
        case Game.SEVENS:
            from retro.bots.sevens import best, club, gentle
        case Game.POKER_PATIENCE:
            from retro.bots.poker_patience import best
        case Game.HI_LO:
            from retro.bots.hi_lo import best
        case Game.PAIRS:
            from retro.bots.pairs import best
        case Game.TILES:
            from retro.bots.tiles import best
        case Game.FIND_THE_LADY:
            from retro.bots.find_the_lady import best
        case Game.TWENTY_ONES:
            from retro.bots.twenty_ones import best
        case _:
            assert_never(game)
    return {BEST: best, CLUB: club or best, GENTLE: gentle or best}
