"""Games played by the hints and the opponents. The same code runs on the desktop and the web."""

from retro.bots import think
from retro.match import Match
from retro.support.steps import run_to_end


def playout(game, deal, level="best", limit=1000):
    """For each move, what its maker saw and what was advised; then the scores."""
    match, seen = Match(game, deal), []
    while match.turn is not None and len(seen) < limit:
        view = match.view(match.turn)
        advice = run_to_end(think(game, view, level))
        seen.append([repr(view), advice.move, repr(advice)])
        match.play(advice.move)
    return [*seen, list(match.scores)]
