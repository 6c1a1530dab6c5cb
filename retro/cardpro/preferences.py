"""Card Pro's settings, by name. The defaults are the original's behaviour."""

from retro.games import rules_of
from retro.settings import FULLSCREEN, MUTE, NO_FLASHING, WINNABLE_ONLY, Preference, toggle
from retro.store import Store

__all__ = ["FULLSCREEN", "MUTE", "NO_FLASHING", "WINNABLE_ONLY", "Preference", "toggle"]


def game_options(store: Store, game: str) -> dict[str, int | str]:
    """The options that the player chose last time."""
    chosen = {}
    for option in rules_of(game).options:
        stored = store.settings.checked(f"cardpro.{game}.{option.name}", option.checked)
        chosen[option.name] = option.default if stored is None else stored
    return chosen


def set_game_options(store: Store, game: str, options: dict[str, int | str]) -> None:
    for name, value in options.items():
        store.set_setting(f"cardpro.{game}.{name}", str(value))


AS_MANUAL = Preference("cardpro.as-manual", False)
BACK = Preference("cardpro.back", "lattice")
SPEED = Preference("cardpro.speed", "030")
FOUR_COLOUR = Preference("cardpro.four-colour", False)
QUICK = Preference("cardpro.quick", False)
GENTLE = Preference("cardpro.gentle", False)
