"""The names by which players know the levels of the one-player games."""

from retro.games import Game

NO_CLOCK = "clock=no"  # It takes the place of the seconds in the level of an untimed game.


def level_names(game: str) -> dict[str, str]:
    """Each name, by the options that the log of results keeps for its level."""
    if game == Game.TILES:
        from retro.games import tiles

        timed = {f"seconds={seconds}": name for name, seconds in tiles.LEVELS.items()}
        return {"shuffle=short": "beginner"} | timed | {NO_CLOCK: "no clock"}
    if game == Game.TWENTY_ONES:
        from retro.games import twenty_ones

        names = {}
        for name, (seconds, passes) in twenty_ones.LEVELS.items():
            names[f"seconds={seconds},passes={passes}"] = name
            names[f"passes={passes},{NO_CLOCK}"] = f"{name}, no clock"
        return names
    return {}
