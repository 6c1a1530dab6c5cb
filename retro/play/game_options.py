"""What the player has chosen for a game: its options, the opponent and the length of a match."""

from collections.abc import Mapping

from retro.bots.players import BEST, GENTLE, LEVELS
from retro.games import rules_of
from retro.games.rules import Option, Options
from retro.play.series import LENGTHS
from retro.play.settings import AS_MANUAL, Preference
from retro.store import Store

MATCH = Option("match", 1, range(LENGTHS[0], LENGTHS[-1] + 1), is_addition=True)
_OPPONENT = Option("opponent", BEST, LEVELS)
_GENTLE = Preference("cardpro.gentle", False)  # The first release stored the opponent this way.


def chosen(store: Store, game: str, option: Option) -> int | str:
    """What the player chose last time. "As the manual" sets our additions aside."""
    stored = store.settings.checked(f"cardpro.{game}.{option.name}", option.checked)
    if stored is None or (option.is_addition and AS_MANUAL.get(store)):
        return option.default
    return stored


def for_game(store: Store, game: str) -> Options:
    return {option.name: chosen(store, game, option) for option in rules_of(game).options}


def remember(store: Store, game: str, options: Mapping[str, int | str]) -> None:
    for name, value in options.items():
        store.settings.set(f"cardpro.{game}.{name}", str(value))


def opponent(store: Store) -> str:
    level = store.settings.checked("cardpro.opponent", _OPPONENT.checked)
    return str(level or (GENTLE if _GENTLE.get(store) else BEST))


def set_opponent(store: Store, level: str) -> None:
    store.settings.set("cardpro.opponent", level)
