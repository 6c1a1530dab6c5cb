"""What a game offers on its settings screen, before play."""

from typing import NamedTuple


class Preset(NamedTuple):
    """A choice on a game's settings screen."""

    label: str
    options: dict[str, int | str]
    note: str


class Dial(NamedTuple):
    """An option that the settings screen lets the player set freely."""

    option: str
    values: range


class SetupChoices(NamedTuple):
    question: str
    presets: tuple[Preset, ...]
    dials: tuple[Dial, ...] = ()
