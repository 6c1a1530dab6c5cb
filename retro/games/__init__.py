"""The catalogue of games, and their rules: one pure module a game.

Each layer imports its own part of a game when it is first needed, by a `match` over `Game`. The
type checker refuses a game that lacks its rules, its player or its table.
"""

from enum import Enum
from typing import Any, assert_never

from retro.games.rules import Rules


class Game(Enum):
    """Each with its title, in the menu's order."""

    WHIST = "Knockout Whist"
    BRAG = "Seven Card Brag"
    CRIBBAGE = "Cribbage"
    CALCULATION = "Calculation"
    MONTE_CARLO = "Monte Carlo"
    SEVENS = "Sevens"
    POKER_PATIENCE = "Poker Patience"
    HI_LO = "Hi-Lo"
    PAIRS = "Pairs"
    TILES = "Tiles"
    FIND_THE_LADY = "Find the Lady"
    TWENTY_ONES = "Twenty 1s"


# By the name that commands and records use.
GAMES = {game.name.lower().replace("_", "-"): game for game in Game}
TITLES = {name: game.value for name, game in GAMES.items()}
SOLVABLE = ("calculation", "monte-carlo", "poker-patience", "tiles")
REVIEWABLE = ("calculation", "monte-carlo")  # their solvers can decide whether a game can be won


def game_named(name: str) -> Game:
    if name not in GAMES:
        raise ValueError(f"there is no game {name!r:.40}; choose from {', '.join(GAMES)}")
    return GAMES[name]


def rules_of(name: str) -> Rules[Any, Any]:
    rules: Rules[Any, Any]
    match game := game_named(name):
        case Game.WHIST:
            from retro.games.whist import RULES as rules
        case Game.BRAG:
            from retro.games.brag import RULES as rules
        case Game.CRIBBAGE:
            from retro.games.cribbage import RULES as rules
        case Game.CALCULATION:
            from retro.games.calculation import RULES as rules
        case Game.MONTE_CARLO:
            from retro.games.monte_carlo import RULES as rules
        case Game.SEVENS:
            from retro.games.sevens import RULES as rules
        case Game.POKER_PATIENCE:
            from retro.games.poker_patience import RULES as rules
        case Game.HI_LO:
            from retro.games.hi_lo import RULES as rules
        case Game.PAIRS:
            from retro.games.pairs import RULES as rules
        case Game.TILES:
            from retro.games.tiles import RULES as rules
        case Game.FIND_THE_LADY:
            from retro.games.find_the_lady import RULES as rules
        case Game.TWENTY_ONES:
            from retro.games.twenty_ones import RULES as rules
        case _:
            assert_never(game)
    return rules
