"""`retro review`: the coach's review of a record, as text."""

from argparse import Namespace

from retro.commands import review_cribbage, review_patience
from retro.commands.replay import recorded
from retro.games import REVIEWABLE, TITLES, Game
from retro.support import streams, textfile


def run(given: Namespace) -> None:
    match = recorded(given.file)
    if match.game == Game.CRIBBAGE and given.csv:
        review_cribbage.write_csv(match)
    elif match.game == Game.CRIBBAGE:
        streams.say(*review_cribbage.lines(match))
    elif match.game in REVIEWABLE and not given.csv:
        streams.say(*review_patience.lines(match))
    else:
        rule = "only Calculation, Monte Carlo and Cribbage can be reviewed"
        rule = "only Cribbage has a review as CSV" if given.csv else rule
        cause = f"{rule}, and this is {TITLES[match.game]}"
        raise textfile.BadFile(textfile.display_name(given.file), cause)
