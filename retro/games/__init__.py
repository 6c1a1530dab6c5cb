"""The rules: one pure module a game."""

from importlib import import_module
from typing import Any

from retro.games.rules import Rules

# In the menu's order. A game's module is its name with underscores.
TITLES = {
    "whist": "Knockout Whist",
    "brag": "Seven Card Brag",
    "cribbage": "Cribbage",
    "calculation": "Calculation",
    "monte-carlo": "Monte Carlo",
    "sevens": "Sevens",
    "poker-patience": "Poker Patience",
    "hi-lo": "Hi-Lo",
    "pairs": "Pairs",
    "tiles": "Tiles",
    "find-the-lady": "Find the Lady",
    "twenty-ones": "Twenty 1s",
}
# Each has a module in bots/solvers with solve(state, progress).
SOLVABLE = ("calculation", "monte-carlo", "poker-patience", "tiles")
# These also have decide(state, thorough), which is quicker and has moves only if they win.
REVIEWABLE = ("calculation", "monte-carlo")


def module_name(game: str) -> str:
    if game not in TITLES:
        raise ValueError(f"there is no game {game!r:.40}; choose from {', '.join(TITLES)}")
    return game.replace("-", "_")


def rules_of(game: str) -> Rules[Any, Any]:
    rules: Rules[Any, Any] = import_module(f"retro.games.{module_name(game)}").RULES
    return rules
