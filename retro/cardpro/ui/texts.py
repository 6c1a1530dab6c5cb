"""Reads the instructions and help in resources/cardpro/texts.

A file has sections that begin ': name'. A blank line ends a paragraph, and a line with a bar in
it is a row of a table. A paragraph that begins with `!` is gold, and one that begins [QH 5S ?] is
a picture (see diagram.py) and its caption. A line that begins with a plus tells of something that
the manual lacks.

A game's help gives its goal, then how to move, then the other rules, and the hardware last.
"""

import re

from retro.games import TITLES
from retro.support import assets


def _sections(name: str) -> dict[str, str]:
    return assets.sections(f"cardpro/texts/{name}.txt")


def paragraphs(name: str, section: str, as_manual: bool = False) -> list[str]:
    """A table's rows stay on their own lines; other lines are joined."""
    text = re.sub(r"(?m)^\+(.*\n)", "" if as_manual else r"\1", _sections(name)[section] + "\n")
    blocks = re.split(r"\n\n+", text.strip())
    return [block if "|" in block else " ".join(block.split()) for block in blocks]


def blurb(spot: str) -> str:
    """The menu's line about whatever is pointed at."""
    if spot in TITLES:
        return paragraphs(spot, "blurb")[0]
    return _sections("shell").get(spot, _sections("shell")["menu"]).strip()
