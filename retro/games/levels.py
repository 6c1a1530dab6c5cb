"""The names by which players know the levels of the one-player games."""

from retro.games import Game


def level_names(game: str) -> dict[str, str]:
    """Each name, by the options that the log of results keeps for its level."""
    if game == Game.TILES:
        from retro.games import tiles

        timed = {f"seconds={seconds}": name for name, seconds in tiles.LEVELS.items()}
        return {"shuffle=short": "beginner"} | timed
    if game == Game.TWENTY_ONES:
        from retro.games import twenty_ones

        levels = twenty_ones.LEVELS.items()
        return {f"seconds={seconds},passes={passes}": name for name, (seconds, passes) in levels}
    return {}
