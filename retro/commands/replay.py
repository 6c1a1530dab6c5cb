"""`retro replay`: checks a record and prints its outcome, or shows it."""

from argparse import Namespace
from functools import partial
from pathlib import Path

from retro.commands import cardpro, launch
from retro.match import BadRecord, Match
from retro.support import textfile
from retro.support.textfile import BadFile
from retro.support.words import plural


def run(given: Namespace) -> int:
    if given.script and not given.watch:
        given.parser.error("--script needs --watch")
    if given.bookmark:  # the record has been watched, and standard input cannot be read again
        return launch.run_in_window(partial(cardpro.load, given))
    match = recorded(given.file)
    if given.watch:
        return launch.run(partial(cardpro.load, given, watch=match), given.script, given.force)
    print(f"game: {match.game}\ndeal: {match.deal}")
    print("scores:", *match.scores)
    print(f"result: {_outcome(match)}")
    return 0


def _outcome(match: Match) -> str:
    if match.turn is not None:
        return f"unfinished, after {plural(len(match.history), 'move')}"
    ending = {None: "", "resign": " (resigned)", "timeout": " (out of time)"}[match.forfeit]
    if match.winner is not None:
        who = "the player" if match.winner == 0 else f"the computer (seat {match.winner})"
        return f"{who} won{ending}"
    return ("the player lost" if match.rules.contest or ending else "finished, no winner") + ending


def recorded(file: Path) -> Match:
    try:
        return Match.from_record(textfile.read(file))
    except BadRecord as error:
        raise BadFile(textfile.display_name(file), error) from None
