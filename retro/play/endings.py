"""What can be told of a game that has ended, beyond who won it."""

from retro.match import PLAYER, TICKS_A_SECOND
from retro.play.daily import Calendar
from retro.play.session import Session
from retro.store.tally import EVERY_LEVEL, Tally


def _tally(session: Session) -> Tally | None:
    """The figures that this game was counted in, if it was."""
    if session.uncounted or not session.result:
        return None
    level = session.result.details.level or EVERY_LEVEL
    return session.results.history.tally(level, session.assisted)


def _has_best(session: Session) -> bool:
    """Where every win scores alike, a best score says nothing."""
    rules = session.match.rules
    return rules.seats == 1 and (rules.low_score_is_best or not rules.contest)


def is_new_best(session: Session) -> bool:
    if not (_has_best(session) and (tally := _tally(session)) and tally.best and tally.form):
        return False
    only_once = tally.spread.get(tally.best) == 1 and sum(tally.spread.values()) == tally.scored
    return tally.form[-1].score == tally.best and only_once and tally.scored > 1


def figures(session: Session) -> dict[str, str]:
    """Those that suit the game, by label."""
    match, seconds = session.match, session.match.ticks // TICKS_A_SECOND
    rules = match.rules
    shown = {"Moves": str(match.scores[PLAYER] if rules.low_score_is_best else match.player_moves)}
    if match.ticks_left is not None:
        shown["Time"] = f"{seconds // 60}:{seconds % 60:02}"
    if not (tally := _tally(session)):
        return shown
    if _has_best(session) and tally.best:
        shown["Fewest moves" if rules.low_score_is_best else "Best score"] = str(tally.best)
    if tally.best_streak and not session.assisted:
        shown |= {"Win streak": str(tally.streak), "Best win streak": str(tally.best_streak)}
    if session.notes.daily:
        shown["Days in a row"] = str(Calendar(session.results.history.days).streak)
    return shown
