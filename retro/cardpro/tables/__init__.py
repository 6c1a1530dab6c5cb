"""One table a game."""

from typing import Any, assert_never

from retro.cardpro.table.table import Table
from retro.games import Game, game_named


def table_class(name: str) -> type[Table[Any]]:
    table: type[Table[Any]]
    match game := game_named(name):
        case Game.WHIST:
            from retro.cardpro.tables.whist import Whist as table
        case Game.BRAG:
            from retro.cardpro.tables.brag import Brag as table
        case Game.CRIBBAGE:
            from retro.cardpro.tables.cribbage.table import Cribbage as table
        case Game.CALCULATION:
            from retro.cardpro.tables.calculation import Calculation as table
        case Game.MONTE_CARLO:
            from retro.cardpro.tables.monte_carlo import MonteCarlo as table
        case Game.SEVENS:
            from retro.cardpro.tables.sevens import Sevens as table
        case Game.POKER_PATIENCE:
            from retro.cardpro.tables.poker_patience import PokerPatience as table
        case Game.HI_LO:
            from retro.cardpro.tables.hi_lo import HiLo as table
        case Game.PAIRS:
            from retro.cardpro.tables.pairs import Pairs as table
        case Game.TILES:
            from retro.cardpro.tables.tiles import Tiles as table
        case Game.FIND_THE_LADY:
            from retro.cardpro.tables.find_the_lady import FindTheLady as table
        case Game.TWENTY_ONES:
            from retro.cardpro.tables.twenty_ones import TwentyOnes as table
        case _:
            assert_never(game)
    return table
