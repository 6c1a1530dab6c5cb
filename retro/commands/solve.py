"""`retro solve`: a verdict on a deal, and a record of the best play found."""

from argparse import Namespace
from time import monotonic

from retro.bots.solvers import solve
from retro.bots.solvers.solution import PAR, UNKNOWN, Solution
from retro.match import Match
from retro.support.streams import report

INTERRUPTED = 130  # as shells report Ctrl-C
PROGRESS_SECONDS = 2


def run(given: Namespace) -> int:
    """Print the verdict and the record, and return the exit status."""
    match, status = Match(given.game, given.deal), 0
    found = [Solution(UNKNOWN, (), match.scores[0])]
    try:
        found.append(_search(match, found))
    except KeyboardInterrupt:
        report("Interrupted: this is the best play found so far.")
        status = INTERRUPTED
    verdict, moves, score = found[-1]
    for move in moves:
        match.play(move)
    print(f"# {verdict} {score}" if verdict == PAR else f"# {verdict}")
    print(match.record(), end="")
    return status


def _search(match: Match, found: list[Solution]) -> Solution:
    thinking = solve(match.game, match.state, found.append)
    started = reported = monotonic()
    while True:
        try:
            next(thinking)
        except StopIteration as stop:
            solution: Solution = stop.value
            return solution
        if monotonic() >= reported + PROGRESS_SECONDS:
            reported = monotonic()
            news = f"Searching for {reported - started:.0f} s; best score so far {found[-1].score}."
            report(f"{news} Ctrl-C stops.")
