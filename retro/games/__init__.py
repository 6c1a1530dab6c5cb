"""The catalogue of games, and their rules: one pure module a game.

Each layer imports its own part of a game when it is first needed, by a `match` over `Game`. The
type checker refuses a game that lacks its rules, its player or its table.
"""

from enum import StrEnum
from typing import assert_never

from retro.games.rules import Rules


class Game(StrEnum):
    """The games in the menu's order. Each is also the name that commands and records use."""

    WHIST = "whist"
    BRAG = "brag"
    CRIBBAGE = "cribbage"
    CALCULATION = "calculation"
    MONTE_CARLO = "monte-carlo"
    SEVENS = "sevens"
    POKER_PATIENCE = "poker-patience"
    HI_LO = "hi-lo"
    PAIRS = "pairs"
    TILES = "tiles"
    FIND_THE_LADY = "find-the-lady"
    TWENTY_ONES = "twenty-ones"

    def __repr__(self) -> str:
        """Messages such as argparse's list of choices must show the name that a player types."""
        return repr(self.value)


TITLES: dict[str, str] = {game: game.replace("-", " ").title() for game in Game} | {
    Game.WHIST: "Knockout Whist",
    Game.BRAG: "Seven Card Brag",
    Game.HI_LO: "Hi-Lo",
    Game.FIND_THE_LADY: "Find the Lady",
    Game.TWENTY_ONES: "Twenty 1s",
}
SOLVABLE = (Game.CALCULATION, Game.MONTE_CARLO, Game.POKER_PATIENCE, Game.TILES)
REVIEWABLE = (Game.CALCULATION, Game.MONTE_CARLO)  # Their solvers can prove a game won or lost.


def game_named(name: str) -> Game:
    if name not in TITLES:
        raise ValueError(f"there is no game {name!r:.40}; choose from {', '.join(Game)}")
    return Game(name)


def rules_of(name: str) -> Rules:
    rules: Rules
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
