"""A finished game that is sent to a friend, who plays the same cards."""

from retro.record import Record

NAME_LIMIT = 16  # characters


def code_for(game: Record, name: str = "") -> str:
    """The record's notes give the opponent, the daily deal's day and whether it was assisted."""
    return "R1" + "X" * len(game.moves)
