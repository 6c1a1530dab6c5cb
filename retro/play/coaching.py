"""The help that a player can ask for, and what is said of it. A hint makes a game assisted."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any

from retro import bots
from retro.bots.thinking import Advice, Thinking
from retro.games import REVIEWABLE
from retro.match import PLAYER, Match
from retro.play.categories import scale_of, score_of
from retro.play.notes import logged_score, outcome_of
from retro.play.session import Session
from retro.store.log import LOST, SCORED

if TYPE_CHECKING:
    from retro.bots.remarks import Hint

Describe = Callable[[Any, str], str]  # It puts a move into words, given the view before it.


def hint(session: Session) -> Thinking[Advice]:
    """For a hint, or for a move of the demo."""
    session.assist()
    return bots.think(session.match.game, session.match.view(PLAYER))


def explained_hint(session: Session) -> "Thinking[Hint]":
    """For Calculation. The hint's plan becomes the game's pencil marks."""
    session.assist()
    return _explained_hint(session)


def _explained_hint(session: Session) -> "Thinking[Hint]":
    from retro.bots.calculation import hints
    from retro.play.school import marks

    yield
    found = yield from hints.hint(session.match.view(PLAYER), marks.marks_of(session))
    yield
    marks.set_marks(session, found.marks)
    return found


def can_find_loss(match: Match) -> bool:
    return match.game in REVIEWABLE and match.winner != PLAYER


def hints_words(category: str, played: Match | None) -> str:
    """What the hints alone made of the deal, once that is known."""
    if played is None:
        return "Playing this deal by the hints..."
    outcome, scale = outcome_of(played), scale_of(category)
    score = logged_score(played.game, score_of(category, played), "") or 0
    if outcome == SCORED:
        return f"The hints alone make {score} {scale.unit}."
    words = f"The hints alone {'lose' if outcome == LOST else 'win'} this deal"
    if played.rules.low_score_is_best:
        return f"{words}, in {score} moves."
    if outcome == LOST and scale.measures_skill:
        return f"{words}, with {score} {scale.unit}."
    return f"{words}."
