"""The player's settings, by name. The defaults are the original's behaviour."""

from typing import Generic, TypeVar

from retro.games import rules_of
from retro.store import Store

Value = TypeVar("Value", bool, int, str)


class Preference(Generic[Value]):
    def __init__(self, name: str, default: Value) -> None:
        self.name = name
        self.default: Value = default

    def get(self, store: Store) -> Value:
        return store.setting(self.name, self.default)

    def set(self, store: Store, value: Value) -> None:
        store.set_setting(self.name, value)


def toggle(store: Store, switch: Preference[bool]) -> None:
    switch.set(store, not switch.get(store))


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


# CALC shares these four.
MUTE = Preference("mute", False)
NO_FLASHING = Preference("no-flashing", False)
WINNABLE_ONLY = Preference("winnable-only", False)
FULLSCREEN = Preference("fullscreen", False)

BACK = Preference("cardpro.back", "lattice")
SPEED = Preference("cardpro.speed", "030")
FOUR_COLOUR = Preference("cardpro.four-colour", False)
QUICK = Preference("cardpro.quick", False)
GENTLE = Preference("cardpro.gentle", False)
