"""The choice of an easier game, at a table that has no screen before it."""

from functools import partial
from typing import Any

from retro.cardpro.table.offers import Preset
from retro.cardpro.table.table import Table
from retro.cardpro.ui import Spot, button
from retro.play import game_options, settings


def variant_buttons(table: Table[Any], presets: tuple[Preset, ...]) -> list[Spot]:
    """They are offered until the game has begun, and never at a daily deal or a challenge."""
    session = table.session
    is_set = session.notes.daily or session.notes.challenge
    is_fixed = session.begun or is_set or table.autoplay.from_record
    if is_fixed or table.match.turn is None or settings.AS_MANUAL.get(table.shell.store):
        return []
    return [
        button(preset.label, partial(_choose, table, preset), lit=_is_on(table, preset))
        for preset in presets
    ]


def _is_on(table: Table[Any], preset: Preset) -> bool:
    return preset.options.items() <= table.match.options.items()


def _choose(table: Table[Any], preset: Preset) -> None:
    shell, match = table.shell, table.match
    game_options.remember(shell.store, match.game, preset.options)
    if not _is_on(table, preset):
        shell.router.deal(match.game, match.deal, preset.options)
