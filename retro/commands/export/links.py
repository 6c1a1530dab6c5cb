"""Reads the arguments that a link gives a page."""

from collections.abc import Callable
from typing import Any, NamedTuple
from urllib.parse import parse_qsl

from retro.cards import LAST_DEAL, parse_deal
from retro.games import TITLES
from retro.machines import speed
from retro.machines.geometry import MODES, checked_mode

_SWITCH_WORDS = {
    **dict.fromkeys(("", "1", "true", "yes", "on"), True),
    **dict.fromkeys(("0", "false", "no", "off"), False),
}

# How each of a link's values is read, and what it must be.
_VALUES: dict[str, tuple[Callable[[str], Any], str]] = {
    "game": ({name: name for name in TITLES}.__getitem__, f"one of {', '.join(TITLES)}"),
    "deal": (parse_deal, f"a number from 1 to {LAST_DEAL:,}"),
    "speed": (
        {name: name for name in speed.BUILT_IN}.__getitem__,
        f"one of {', '.join(speed.BUILT_IN)}",
    ),
    "monitor": (checked_mode, f"one of {', '.join(MODES)}"),
    "mono": (_SWITCH_WORDS.__getitem__, "yes or no"),
    "daily": (_SWITCH_WORDS.__getitem__, "yes or no"),
}


class Link(NamedTuple):
    game: str | None = None
    deal: int | None = None
    speed: str | None = None
    mono: bool | None = None
    monitor: str | None = None
    daily: bool = False
    notice: str = ""  # why the link is not followed


def challenge_in(fragment: str) -> str:
    """What follows a link's #, unless it is the page's own, or a mark that some site has added."""
    text = fragment.removeprefix("#")
    return text if text not in ("backup", "restore") and any(map(str.isalnum, text)) else ""


def read_link(query: str, *names: str) -> Link:
    """The named values of a query. Others are passed over, as mail and chat add their own."""
    values = {}
    for written, text in parse_qsl(query.removeprefix("?"), keep_blank_values=True):
        if (name := written.lower()) in names:
            read, right = _VALUES[name]
            try:
                values[name] = read(text.strip().lower())
            except (KeyError, ValueError):
                # Without the value itself, so that a link cannot put words on the screen.
                return Link(notice=f"The link was not followed: its {name} must be {right}.")
    if values.get("daily") and "deal" in values:
        return Link(notice="The link was not followed: it may have daily or a deal, but not both.")
    return Link(**values)
