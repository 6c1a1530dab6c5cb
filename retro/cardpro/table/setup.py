"""What a game offers on its settings screen, before play."""

from typing import NamedTuple

from retro.games.rules import Option


class Preset(NamedTuple):
    """A choice on a game's settings screen."""

    label: str
    options: dict[str, int | str]
    note: str


class Dial(NamedTuple):
    """An option that the settings screen lets the player set freely."""

    option: str
    values: range


class Choice(NamedTuple):
    label: str
    value: int | str
    spot: str
    note: str


class Row(NamedTuple):
    """An option with a button for each of its values."""

    option: Option
    choices: tuple[Choice, ...]


class SetupChoices(NamedTuple):
    question: str
    presets: tuple[Preset, ...]
    dials: tuple[Dial, ...] = ()
    rows: tuple[Row, ...] = ()
