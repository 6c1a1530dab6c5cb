"""What can be told of a game that has ended, beyond who won it."""

from retro.match import PLAYER, TICKS_A_SECOND
from retro.play import progress
from retro.play.games import Games
from retro.play.session import Session
from retro.play.today import Streak
from retro.store.tally import Tally

WINS, DAYS = "Win streak", "Days in a row"
_BESTS = "Best score", "Fewest moves"


def _tally(session: Session) -> Tally | None:
    """The figures that this game was counted in, if it was."""
    if session.uncounted or not session.result:
        return None
    history = session.results.history
    return history.tally(session.result.details.level or history.plain_group, session.assisted)


def is_new_best(session: Session) -> bool:
    tally = _tally(session)
    if not (progress.has_best(session.category) and tally and tally.best and tally.form):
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
    wanted = _BESTS if session.assisted else (*_BESTS, WINS, "Best streak")
    every = progress.figures(session.category, tally)
    return shown | {name: value for name, value in every.items() if name in wanted and value != "-"}


class Figures:
    """After a daily deal they include the one streak, which may take some frames to add up."""

    def __init__(self, games: Games, session: Session) -> None:
        self.shown = figures(session)
        self._streak = Streak(games) if session.notes.daily and _tally(session) else None
        self._show_streak()

    def step(self) -> bool:
        """True if a figure has changed."""
        if has_changed := bool(self._streak and self._streak.step()):
            self._show_streak()
        return has_changed

    def _show_streak(self) -> None:
        if self._streak:
            self.shown[DAYS] = "counting" if self._streak.days is None else str(self._streak.days)
