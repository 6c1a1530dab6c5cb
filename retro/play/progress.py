"""A player's progress in words and figures, as both programs and `retro stats` give it."""

from typing import NamedTuple

from retro.bots.players import NAMES
from retro.games import rules_of
from retro.match import PLAYER, TICKS_A_SECOND
from retro.play.categories import game_of, scale_of
from retro.play.daily import Calendar
from retro.play.session import Session
from retro.store.tally import EVERY_LEVEL, Tally
from retro.support.words import capitalised, figure, plural


def figures(category: str, tally: Tally, scores: bool = True) -> dict[str, str]:
    """Those that suit the game, by label."""
    shown = {"Played": str(tally.played)}
    if rules_of(game_of(category)).contest:
        share = figure(100 * tally.won / tally.played) + "%" if tally.played else "-"
        shown |= {"Won": str(tally.won), "Share won": share}
        shown |= {"Streak": str(tally.streak), "Best streak": str(tally.best_streak)}
    if scores and scale_of(category).measures_skill:
        shown["Best score"] = "-" if tally.best is None else str(tally.best)
        shown["Average"] = "-" if tally.average is None else figure(tally.average)
    return shown


def level_label(level: str) -> str:
    """'Jack', or for 'seconds=90,passes=3' the words '90 seconds, 3 passes'."""
    level = "all levels" if level == EVERY_LEVEL else NAMES.get(level, level)
    parts = (" ".join(part.split("=")[::-1]) for part in level.split(","))
    return capitalised(", ".join("1 pass" if part == "1 passes" else part for part in parts))


class Spread(NamedTuple):
    low: int
    high: int
    heights: list[int]  # There is a bar for each equal band of scores, from low to high.


def spread(category: str, tally: Tally, most_bands: int, steps: int) -> Spread:
    most, scores = scale_of(category).most, tally.spread or {0: 0}
    low = int(rules_of(game_of(category)).scores_are_places) if most else min(scores)
    low, high = min([low, *tally.spread]), max(most, *scores)
    bands = min(most_bands, high - low + 1)
    games = [0] * bands
    for score, count in tally.spread.items():
        games[(score - low) * bands // (high - low + 1)] += count
    return Spread(low, high, [-(-steps * count // max(1, *games)) for count in games])


def form(category: str, tally: Tally, steps: int) -> list[int]:
    """A height from 1 to `steps` for each recent game: the score, or else the result."""
    scale = scale_of(category)
    if not scale.measures_skill:
        return [steps if mark.won else max(1, steps // 3) for mark in tally.form]
    scores = [mark.score or 0 for mark in tally.form]
    if rules_of(game_of(category)).scores_are_places:  # The first place stands tallest.
        scores = [scale.most + 1 - place if place else 0 for place in scores]
    top = max(1, scale.most, *scores)
    return [max(1, round(steps * score / top)) for score in scores]


class Ending(NamedTuple):
    """How a game went, in short phrases. Any but the first may be empty."""

    moves: str
    time: str
    streak: str = ""
    best: str = ""


def ending(session: Session) -> Ending:
    match, seconds = session.match, session.match.ticks // TICKS_A_SECOND
    moves = match.scores[PLAYER] if match.rules.low_score_is_best else match.player_moves
    time = "" if match.ticks_left is None else f"in {seconds // 60}:{seconds % 60:02}"
    if session.uncounted or not session.result:
        return Ending(plural(moves, "move"), time)
    level = session.result.details.level or EVERY_LEVEL
    tally = session.results.history.tally(level, session.assisted)
    has_streak = tally.streak and not session.assisted
    streak, best = f"Streak {tally.streak}" if has_streak else "", ""
    if session.notes.daily:
        streak = f"Daily streak {Calendar(session.results.history.days).streak}"
    if match.rules.seats > 1 or not scale_of(session.category).measures_skill:
        if has_streak and tally.best_streak > 1:  # Here every win scores alike.
            best = f"Best streak {tally.best_streak}"
    elif tally.best:
        just_made = tally.form and tally.form[-1].score == tally.best
        only_once = tally.spread.get(tally.best) == 1 and sum(tally.spread.values()) == tally.scored
        best = "New best!" if just_made and only_once and tally.scored > 1 else f"Best {tally.best}"
    return Ending(plural(moves, "move"), time, streak, best)


class Average:
    """The first score of each game since the program was started, by the game's id."""

    def __init__(self) -> None:
        self.scores: dict[str, int] = {}

    def add(self, session: Session) -> None:
        self.scores.setdefault(session.notes.id, session.match.scores[PLAYER])

    @property
    def score(self) -> float:
        return sum(self.scores.values()) / len(self.scores) if self.scores else 0.0
