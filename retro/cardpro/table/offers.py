"""What a game offers besides its cards: help, choices before play, and screens of its own."""

from collections.abc import Callable
from typing import NamedTuple

from retro.cardpro.ui import Screen, Shell, Spot
from retro.games.rules import Option
from retro.match import Match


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


class Pages(NamedTuple):
    """A game's own screens in the statistics."""

    review: Callable[[Shell, Match], Screen]
    figures: Callable[[Shell, bool], Spot]  # This is the button for its unaided or assisted games.


class Offers(NamedTuple):
    instructions: bool = True  # A new game first asks whether to show them.
    hints: bool = False
    undo: bool = False
    setup: SetupChoices | None = None
    pages: Pages | None = None
    clears_table: bool = False  # A win leaves nothing to look at, so a celebration may fill it.
    dealing_gap: int = 2  # So many frames pass between one card and the next.
