"""Card Pro's settings, by name. The defaults are the original's behaviour."""

from retro.bots.players import BEST, LEVELS
from retro.bots.players import GENTLE as GENTLE_LEVEL
from retro.games import rules_of
from retro.games.rules import Option
from retro.series import LENGTHS
from retro.settings import FULLSCREEN, MUTE, NO_FLASHING, WINNABLE_ONLY, Preference, toggle
from retro.store import Store

__all__ = ["FULLSCREEN", "MUTE", "NO_FLASHING", "WINNABLE_ONLY", "Preference", "toggle"]


# What a player chooses for a game against the computer, besides its rules' options.
MATCH = Option("match", 1, range(LENGTHS[0], LENGTHS[-1] + 1), quiet=True)
PACE = Option("pace", "cardpro", ("cardpro", "club"), quiet=True)
SKUNK = Option("skunk", "single", ("single", "double"), quiet=True)
_OPPONENT = Option("opponent", BEST, LEVELS)


def chosen(store: Store, game: str, option: Option) -> int | str:
    """What the player chose last time. "As the manual" sets the quiet options aside."""
    stored = store.settings.checked(f"cardpro.{game}.{option.name}", option.checked)
    return option.default if stored is None or (option.quiet and AS_MANUAL.get(store)) else stored


def game_options(store: Store, game: str) -> dict[str, int | str]:
    return {option.name: chosen(store, game, option) for option in rules_of(game).options}


def opponent(store: Store) -> str:
    level = store.settings.checked("cardpro.opponent", _OPPONENT.checked)
    return str(level or (GENTLE_LEVEL if GENTLE.get(store) else BEST))


def set_opponent(store: Store, level: str) -> None:
    store.set_setting("cardpro.opponent", level)


def set_game_options(store: Store, game: str, options: dict[str, int | str]) -> None:
    for name, value in options.items():
        store.set_setting(f"cardpro.{game}.{name}", str(value))


AS_MANUAL = Preference("cardpro.as-manual", False)
BACK = Preference("cardpro.back", "lattice")
SPEED = Preference("cardpro.speed", "030")
FOUR_COLOUR = Preference("cardpro.four-colour", False)
FANNED = Preference("cardpro.fanned", False)
QUICK = Preference("cardpro.quick", False)
GENTLE = Preference("cardpro.gentle", False)  # counts until an opponent is chosen
