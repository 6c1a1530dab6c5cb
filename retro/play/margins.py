"""Both players' scores, in a game where the size of a win matters."""

from typing import NamedTuple

from retro.games import rules_of
from retro.match import PLAYER, Match
from retro.store.log import LOST, Details

_SKUNKS = ("", "skunk", "double skunk")


class Margin(NamedTuple):
    theirs: int
    skunk: str  # It is suffered by whoever lost, and is empty in an ordinary game.


def with_their_score(details: Details, match: Match) -> Details:
    if not match.rules.double_win:
        return details
    return details._replace(theirs=match.scores[1 - PLAYER])


def margin_of(game: str, details: Details) -> Margin | None:
    """None if the game has no margin, or if only its record can tell."""
    rules, theirs, lost = rules_of(game), details.theirs, details.outcome == LOST
    if theirs is None and lost and not details.ended:
        theirs = rules.scale.most  # An older line lacks the score, but the winner reached the end.
    if not rules.double_win or theirs is None or details.score is None:
        return None
    size = rules.double_win.applies((details.score, theirs), PLAYER if lost else 1 - PLAYER)
    return Margin(theirs, _SKUNKS[size])


def needs_record(game: str, details: Details) -> bool:
    return bool(rules_of(game).double_win) and margin_of(game, details) is None


def margin_in_record(details: Details, played: Match | None) -> Margin | None:
    return margin_of(played.game, with_their_score(details, played)) if played else None
