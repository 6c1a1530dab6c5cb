"""A table in plain words: what all games share, around what each game tells of itself."""

from typing import Any

from retro.cardpro.table.console import Ending
from retro.cardpro.table.table import Table
from retro.machines.reading import Section


def sections(table: Table[Any], ending: Ending | None, lines: list[str]) -> list[Section]:
    now = [ending_words(ending)] if ending else list(filter(None, lines))
    return [Section("Result" if ending else "Now", now), *table.tell()]


def ending_words(ending: Ending) -> str:
    stop = "" if ending.heading.endswith("!") else "."
    return f"{ending.heading}{stop} {ending.summary}"
