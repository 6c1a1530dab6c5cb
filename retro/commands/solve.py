"""`retro solve`: a verdict on a deal, and a record of the best play found."""

from argparse import Namespace
from time import monotonic

from retro.bots.calculation import method
from retro.bots.solvers import solve
from retro.bots.solvers.solution import PAR, UNKNOWN, Solution
from retro.games import Game
from retro.match import Match, checked_options
from retro.support.steps import run_to_end
from retro.support.streams import progress, report

INTERRUPTED = 130  # as shells report Ctrl-C
PROGRESS_SECONDS = 2


def run(given: Namespace) -> int:
    """Print the verdict and the record, and return the exit status."""
    options = {name: value for name, _, value in (o.lower().partition("=") for o in given.option)}
    try:
        match, status = Match(given.game, given.deal, **checked_options(given.game, options)), 0
    except ValueError as error:
        given.parser.error(str(error))
    if given.method:
        if match.game != Game.CALCULATION:
            given.parser.error(f"only {Game.CALCULATION} has a method")
        return _play_by_method(match)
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


def _play_by_method(match: Match) -> int:
    for turn in method.play_out(match.state):
        match.play(turn.move)
    print("# lost" if match.winner is None else "# won")
    print(match.record(), end="")
    return 0


def _search(match: Match, found: list[Solution]) -> Solution:
    def news(_: None) -> str:
        best = f"best score so far {found[-1].score}"
        return f"Searching for {monotonic() - started:.0f} s; {best}. Ctrl-C stops."

    started, thinking = monotonic(), solve(match.game, match.state, found.append)
    return run_to_end(thinking, progress(news, PROGRESS_SECONDS))
