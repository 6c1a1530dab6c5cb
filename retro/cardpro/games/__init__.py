"""One table a game."""

from typing import Any, assert_never

from retro.cardpro.table import Table
from retro.games import Game, game_named


def table_class(name: str) -> type[Table[Any]]:
    table: type[Table[Any]]
    match game := game_named(name):
        case Game.WHIST:
            from retro.cardpro.games.whist import Whist as table
        case Game.BRAG:
            from retro.cardpro.games.brag import Brag as table
        case Game.CRIBBAGE:
            from retro.cardpro.games.cribbage.table import Cribbage as table
        case Game.CALCULATION:
            from retro.cardpro.games.calculation.table import Calculation as table
        case Game.MONTE_CARLO:
            from retro.cardpro.games.monte_carlo import MonteCarlo as table
        case Game.SEVENS:
            from retro.cardpro.games.sevens import Sevens as table
        case Game.POKER_PATIENCE:
            from retro.cardpro.games.poker_patience import PokerPatience as table
        case Game.HI_LO:
            from retro.cardpro.games.hi_lo import HiLo as table
        case Game.PAIRS:
            from retro.cardpro.games.pairs import Pairs as table
        case Game.TILES:
            from retro.cardpro.games.tiles import Tiles as table
        case Game.FIND_THE_LADY:
            from retro.cardpro.games.find_the_lady import FindTheLady as table
        case Game.TWENTY_ONES:
            from retro.cardpro.games.twenty_ones import TwentyOnes as table
        case _:
            assert_never(game)
    return table
