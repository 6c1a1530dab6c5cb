"""The settings, by name. The defaults are the originals' behaviour."""

from collections.abc import Collection
from typing import Generic, TypeVar

from retro.machines.geometry import TUBE, checked_mode, next_mode
from retro.play.categories import CALC
from retro.store import Store

Value = TypeVar("Value", bool, int, str)
VOLUMES = (100, 70, 45, 25, 10)  # per cent


class Preference(Generic[Value]):
    def __init__(self, name: str, default: Value) -> None:
        self.name = name
        self.default: Value = default

    def get(self, store: Store) -> Value:
        return store.settings.get(self.name, self.default)

    def set(self, store: Store, value: Value) -> None:
        store.settings.set(self.name, value)


MUTE = Preference("mute", False)
NO_FLASHING = Preference("no-flashing", False)
WINNABLE_ONLY = Preference("winnable-only", False)
FULLSCREEN = Preference("fullscreen", False)
PENCIL_MARKS = Preference("pencil-marks", False)
MONITOR, VOLUME, NAME = "monitor", "volume", "name"

CALC_AS_MANUAL = Preference("calc.as-manual", False)

# Card Pro's own.
AS_MANUAL = Preference("cardpro.as-manual", False)
BACK = Preference("cardpro.back", "lattice")
SPEED = Preference("cardpro.speed", "030")
FOUR_COLOUR = Preference("cardpro.four-colour", False)
FANNED = Preference("cardpro.fanned", False)
QUICK = Preference("cardpro.quick", False)


def toggle(store: Store, switch: Preference[bool]) -> None:
    switch.set(store, not switch.get(store))


def prefer_no_flashing(store: Store) -> None:
    """For a player whose system asks for less motion. A choice of their own wins."""
    if NO_FLASHING.name not in store.settings.stored():
        store.settings.override({NO_FLASHING.name: True})


def winnable_only(store: Store, category: str) -> bool:
    """Both programs share the choice, and each one's "As the manual" sets it aside."""
    as_manual = CALC_AS_MANUAL if category == CALC else AS_MANUAL
    return WINNABLE_ONLY.get(store) and not as_manual.get(store)


def monitor(store: Store) -> str:
    return store.settings.checked(MONITOR, checked_mode) or TUBE


def next_monitor(store: Store) -> None:
    store.settings.set(MONITOR, next_mode(monitor(store)))


def volume(store: Store) -> int:
    chosen = store.settings.checked(VOLUME, _checked_volume)
    return VOLUMES[0] if chosen is None else chosen


def _checked_volume(value: object) -> int:
    digits = str(value).removesuffix("%").strip().removesuffix(".0")
    if not (digits.isdecimal() and len(digits) < 4 and int(digits) <= VOLUMES[0]):
        raise ValueError(f"{VOLUME} must be a whole number from 0 to {VOLUMES[0]}")
    return int(digits)


def player_name(store: Store) -> str:
    """What Share signs a result with. It may be empty."""
    return store.settings.checked(NAME, _checked_name) or ""


def set_player_name(store: Store, name: str) -> None:
    store.settings.set(NAME, name)


def _checked_name(value: object) -> str:
    from retro.play.challenges import NAME_LIMIT

    name = " ".join(str(value).split())
    if type(value) not in (str, int) or len(name) > NAME_LIMIT or not name.isprintable():
        raise ValueError(f"{NAME} must be plain text in quotes, of at most {NAME_LIMIT} characters")
    return name


def one_of(store: Store, name: str, choices: Collection[str]) -> str | None:
    """A setting that names a choice. If it names something else, the player is told."""

    def check(value: object) -> str:
        if str(value).lower() not in choices:
            raise ValueError(f"{name} must be one of {', '.join(choices)}")
        return str(value).lower()

    return store.settings.checked(name, check)


def next_volume(store: Store) -> None:
    """A step quieter, and from the quietest back to the loudest."""
    store.settings.set(VOLUME, next((v for v in VOLUMES if v < volume(store)), VOLUMES[0]))
