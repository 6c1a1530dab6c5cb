"""A player's progress in words and figures, as both programs and `retro stats` give it."""

from typing import NamedTuple

from retro.bots.players import NAMES
from retro.games import rules_of
from retro.match import FORFEITS, PLAYER, TICKS_A_SECOND, Match
from retro.play import daily
from retro.store import Session, Store, Tally, calendar
from retro.store.charts import Chart
from retro.store.statistics import EVERY_LEVEL, level_of, write_result
from retro.support.words import capitalised, figure, plural


class Scale(NamedTuple):
    """What a category's score counts."""

    unit: str
    most: int = 0  # where a chart's axis should end; 0 to follow the scores
    worth_a_best: bool = True  # or it says little beyond who won
    places: bool = False  # 1 is first, and 0 is a game that was given up


SCALES = {
    "calc": Scale("points", 300),
    "whist": Scale("tricks, last round", 7, worth_a_best=False),
    "brag": Scale("hands, last deal", 2, worth_a_best=False),
    "cribbage": Scale("points", 121),
    "calculation": Scale("cards", 48),
    "monte-carlo": Scale("cards", 52),
    "sevens": Scale("place", 3, places=True),
    "poker-patience": Scale("points"),
    "hi-lo": Scale("right", 42),
    "pairs": Scale("moves"),
    "tiles": Scale("moves"),
    "find-the-lady": Scale("found", 1, worth_a_best=False),
    "twenty-ones": Scale("cards", 52),
}


def game_of(category: str) -> str:
    return "calculation" if category == "calc" else category


def figures(category: str, tally: Tally, scores: bool = True) -> dict[str, str]:
    """Those that suit the game, by label."""
    shown = {"Played": str(tally.played)}
    if rules_of(game_of(category)).contest:
        share = figure(100 * tally.won / tally.played) + "%" if tally.played else "-"
        shown |= {"Won": str(tally.won), "Share won": share}
        shown |= {"Streak": str(tally.streak), "Best streak": str(tally.best_streak)}
    if scores and SCALES[category].worth_a_best:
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
    games: list[int]  # in equal bands of score, from low to high


def spread(category: str, chart: Chart, most_bands: int) -> Spread:
    scale, scores = SCALES[category], chart.spread or {0: 0}
    low = int(scale.places) if scale.most else min(scores)
    low, high = min([low, *chart.spread]), max(scale.most, *scores)
    bands = min(most_bands, high - low + 1)
    games = [0] * bands
    for score, count in chart.spread.items():
        games[(score - low) * bands // (high - low + 1)] += count
    return Spread(low, high, games)


def form(category: str, chart: Chart, steps: int) -> list[int]:
    """A height from 1 to `steps` for each recent game: the score, or else the result."""
    scale = SCALES[category]
    if not scale.worth_a_best:
        return [steps if mark.won else max(1, steps // 3) for mark in chart.form]
    scores = [mark.score or 0 for mark in chart.form]
    if scale.places:  # the first stands tallest
        scores = [scale.most + 1 - place if place else 0 for place in scores]
    top = max(1, scale.most, *scores)
    return [max(1, round(steps * score / top)) for score in scores]


class Ending(NamedTuple):
    """How a game went, in short phrases. Any but the first may be empty."""

    moves: str
    time: str
    streak: str
    best: str


def ending(store: Store, session: Session, counted: bool) -> Ending:
    match, category = session.match, session.category
    made = zip(match.states, match.history, strict=False)
    moves = sum(m not in FORFEITS and match.rules.turn(state) == PLAYER for state, m in made)
    seconds = match.ticks // TICKS_A_SECOND
    time = "" if match.ticks_left is None else f"in {seconds // 60}:{seconds % 60:02}"
    if match.rules.low_score_is_best:  # the game has its own count
        moves = match.scores[PLAYER]
    summary = store.summary(category) if counted else None
    if not summary or store.behind(category):
        return Ending(plural(moves, "move"), time, "", "")
    level = level_of(match.as_record()._replace(notes=session.notes)) or EVERY_LEVEL
    tally, chart = summary.tally(level, session.assisted), summary.chart(level, session.assisted)
    streak = f"Streak {tally.streak}" if tally.streak and not session.assisted else ""
    if calendar.day_in(session.notes):
        streak = f"Daily streak {daily.streaks(store.days(category))[0]}"
    best = ""
    if len(match.scores) > 1 or not SCALES[category].worth_a_best:  # every win scores alike
        if tally.streak and tally.best_streak > 1 and not session.assisted:
            best = f"Best streak {tally.best_streak}"
    elif tally.best:
        just_made = chart.form and chart.form[-1].score == tally.best
        only_once = chart.spread.get(tally.best) == 1 and sum(chart.spread.values()) == tally.scored
        best = "New best!" if just_made and only_once and tally.scored > 1 else f"Best {tally.best}"
    return Ending(plural(moves, "move"), time, streak, best)


def hints_words(category: str, played: Match | None) -> str:
    """What the hints alone made of the deal, once that is known."""
    if played is None:
        return "The hints are still playing this deal..."
    verdict, score = write_result(played, category).split()
    scale = SCALES[category]
    if scale.places:
        return f"The hints alone come {('last', 'first', 'second', 'last')[int(score)]}."
    if verdict == "scored":
        return f"The hints alone make {score} {scale.unit}."
    words = "The hints alone " + ("win this deal" if verdict == "won" else "lose this deal")
    if played.rules.low_score_is_best:
        return f"{words}, in {score} moves."
    short = verdict == "lost" and scale.worth_a_best
    return f"{words}, with {score} {scale.unit}." if short else f"{words}."
