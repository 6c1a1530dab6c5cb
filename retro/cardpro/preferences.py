"""The player's settings, by name. The defaults are the original's behaviour."""

from typing import Generic, TypeVar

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
