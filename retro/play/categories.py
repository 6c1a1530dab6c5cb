"""Saves and results are kept by category: one for CALC, and one for each of Card Pro's games."""

from retro.games import TITLES, rules_of
from retro.games.rules import Scale
from retro.match import PLAYER, Match
from retro.record import Record
from retro.store import fields

CALC = "calc"
CATEGORIES = {CALC: "CALC", **TITLES}  # Each has its title.


def game_of(category: str) -> str:
    return "calculation" if category == CALC else category


def scale_of(category: str) -> Scale:
    return Scale("points", 300) if category == CALC else rules_of(category).scale


def score_of(category: str, match: Match) -> int:
    placed = None if category == CALC else match.rules.cards_placed
    return placed(match.state) if placed else match.scores[PLAYER]


def read_record(category: str, text: str) -> Record:
    """Raises ValueError if it is damaged, or belongs elsewhere."""
    game = fields.read_record(text)
    if game.game != game_of(category):
        raise ValueError("this game belongs in another category")
    return game


def read_heading(category: str, text: str) -> Record:
    """A record without its moves, which take most of the time. Raises ValueError."""
    heading, found, moves = text.partition("\nmoves:")
    is_plain = found and moves.endswith("\n") and ":" not in moves and "\0" not in moves
    return read_record(category, f"{heading}\nmoves:\n" if is_plain else text)
