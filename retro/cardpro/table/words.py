"""A table in plain words: what all games share, around what each game tells of itself."""

from typing import Any

from retro.cardpro.graphics.widgets import HURRY_SECONDS, seconds_left
from retro.cardpro.table.console import Ending
from retro.cardpro.table.table import Table
from retro.cardpro.ui import Spot
from retro.cards import BY_NAME
from retro.games import TITLES
from retro.machines.reading import Section
from retro.match import TICKS_A_SECOND, Match
from retro.play import settings
from retro.support.words import duration

ASSISTED = "This game counts as assisted."
_WARNINGS = (60, 30, HURRY_SECONDS)  # seconds left
_CLOCK_STEP = 10  # seconds; a text that changed each second could not be read
_COMMANDS = {
    "new": "New deal",
    "settings": "Settings",
    "exit": "Leave the table",
    "step": "Next move",
    "skip": "Skip to the end",
    "daily": "Today's deals",
    "next": "Next daily deal",
}


def sections(table: Table[Any], ending: Ending | None, lines: list[str]) -> list[Section]:
    now = [ending_words(ending)] if ending else list(filter(None, lines))
    game = Section("This game", [*_clock(table.match), *_about(table)])
    said = " ".join(now)
    position = [
        Section(heading, [each for each in sentences if each not in said])
        for heading, sentences in table.tell()
    ]
    return [Section("Result" if ending else "Now", now), *position, game]


def ending_words(ending: Ending) -> str:
    stop = "" if ending.heading.endswith("!") else "."
    return f"{ending.heading}{stop} {ending.summary}"


def prompt(table: Table[Any]) -> str:
    chosen = BY_NAME.get(table.feedback.selected or "")
    return f"You chose the {chosen.words}. {table.tell_prompt()}" if chosen else table.tell_prompt()


def opening(table: Table[Any]) -> list[str]:
    """What is announced as a table opens."""
    match = table.match
    resumed = ["The game goes on where you left it."] if match.history else []
    return [f"{TITLES[match.game]}.", *_about(table), *resumed, *_clock(match)]


def _about(table: Table[Any]) -> list[str]:
    """What the title bar says, and how to be rid of a daily deal's clock."""
    session, match = table.session, table.match
    told = ["You are watching a record."] if table.autoplay.playback else []
    if settings.AS_MANUAL.get(table.shell.store):
        return told
    if day := session.notes.daily:
        told.append(f"This is the daily deal of {day.day} {day:%B %Y}.")
        if match.ticks_left is not None and not match.history:
            told.append(
                "To play it untimed, first open this game from the menu and choose No clock."
            )
    else:
        told.append(f"This is deal {match.deal}.")
    if session.notes.challenge:
        told.append("It is a friend's challenge.")
    return [*told, ASSISTED] if session.assisted and not table.autoplay.from_record else told


def _clock(match: Match) -> list[str]:
    if match.ticks_left is None:
        return []
    if match.turn is None:
        return [f"The clock stopped with {duration(seconds_left(match))} left."]
    if not match.ticks:
        return [f"You have {duration(seconds_left(match))}."]
    at_most = -(-seconds_left(match) // _CLOCK_STEP) * _CLOCK_STEP
    return [f"You have at most {duration(at_most)} left."]


def clock_warning(ticks_left: int) -> str:
    seconds, rest = divmod(ticks_left, TICKS_A_SECOND)
    return f"{duration(seconds)} left." if seconds in _WARNINGS and not rest else ""


def button_label(table: Table[Any], spot: Spot) -> str:
    if spot.name == "deal":
        return "Choose a deal by its number"
    if spot.label == "New":
        return _COMMANDS["new"]
    words = table.button_words.get(spot.name) or _COMMANDS.get(spot.name)
    return words or (spot.label or "").strip()
