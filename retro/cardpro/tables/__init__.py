"""One table a game. A game's module is named as its rules are, and offers TABLE."""

from importlib import import_module
from typing import TYPE_CHECKING, Any, NamedTuple

from retro.games import module_name

if TYPE_CHECKING:
    from retro.cardpro.table import Table


class Preset(NamedTuple):
    """A choice on a game's settings screen."""

    label: str
    options: dict[str, int | str]
    note: str


class Dial(NamedTuple):
    """An option that the settings screen lets the player set freely."""

    option: str
    values: range


def table_class(game: str) -> "type[Table[Any]]":
    table: type[Table[Any]] = import_module(f"{__name__}.{module_name(game)}").TABLE
    return table
