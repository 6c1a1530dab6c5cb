"""`retro review`: the coach's review of a record, as text."""

from argparse import Namespace

from retro.commands import review_cribbage
from retro.commands.replay import recorded
from retro.games import TITLES
from retro.support import streams, textfile


def run(given: Namespace) -> None:
    match = recorded(given.file)
    if match.game != "cribbage":
        what = "has a review as CSV" if given.csv else "can be reviewed"
        cause = f"only Cribbage {what}, and this is {TITLES[match.game]}"
        raise textfile.BadFile(textfile.display_name(given.file), cause)
    if given.csv:
        review_cribbage.write_csv(match)
    else:
        streams.say(*review_cribbage.lines(match))
