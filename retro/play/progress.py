"""A player's progress in words and figures, as both programs and `retro stats` give it."""

from itertools import accumulate
from typing import NamedTuple

from retro.bots.players import NAMES
from retro.games import rules_of
from retro.games.levels import NO_CLOCK, level_names
from retro.match import PLAYER
from retro.play.categories import game_of, scale_of
from retro.play.history import History
from retro.play.session import Session
from retro.store.tally import EVERY_LEVEL, MATCHES, Tally
from retro.support.words import capitalised, figure, plural

FEWEST_TO_CHART = 3  # games


def has_losses(category: str) -> bool:
    """A game that is counted in moves is won by finishing, so only a clock can lose it."""
    rules = rules_of(game_of(category))
    is_timed = any(option.name == "seconds" for option in rules.options)
    return rules.contest and (is_timed or not rules.low_score_is_best)


def figures(category: str, tally: Tally, scores: bool = True) -> dict[str, str]:
    """Those that mean something in the game, by label."""
    rules, shown = rules_of(game_of(category)), {"Played": str(tally.played)}
    if has_losses(category):
        shown["Won"] = str(tally.won)
    if rules.contest and not rules.low_score_is_best:
        share = figure(100 * tally.won / tally.played) + "%" if tally.played else "-"
        shown["Share won"] = share
        shown |= {"Win streak": str(tally.streak), "Best streak": str(tally.best_streak)}
    if scores and (scale := scale_of(category)).measures_skill:
        if has_best(category):
            best = "Fewest moves" if rules.low_score_is_best else "Best score"
            shown[best] = "-" if tally.best is None else str(tally.best)
        average = "Average" if scale.unit == "points" else f"Average {scale.unit}"
        shown[average] = "-" if tally.average is None else figure(tally.average)
    return shown


def figures_words(shown: dict[str, str]) -> str:
    """Such as "played 5, won 2", without the figures that are not known yet."""
    return ", ".join(f"{label.lower()} {value}" for label, value in shown.items() if value != "-")


def has_best(category: str) -> bool:
    """In the other games every win scores alike, so a best would only say that there was one."""
    rules = rules_of(game_of(category))
    return rules.low_score_is_best or not rules.contest


def are_scores_comparable(history: History, group: str) -> bool:
    return group != MATCHES and (group != EVERY_LEVEL or len(history.levels) < 2)


def headline(category: str, history: History, assisted: bool) -> str:
    """The one figure that says most about a game. A score is of the level that was played last."""
    scale, whole = scale_of(category), history.tally(EVERY_LEVEL, assisted)
    if not scale.measures_skill:
        return f"Win streak {whole.streak}" if whole.streak else ""
    level = EVERY_LEVEL
    if not are_scores_comparable(history, level):
        played = (game.details for game in reversed(history.games))
        level = next((how.level for how in played if how.assisted == assisted), history.levels[-1])
    if (average := (tally := history.tally(level, assisted)).average) is None:
        return ""
    label, value = ("best", str(tally.best)) if has_best(category) else ("average", figure(average))
    if rules_of(game_of(category)).scores_are_places:
        label += f" {scale.unit}"
    elif level == EVERY_LEVEL:
        value = f"{value} {scale.unit}"
    if level == EVERY_LEVEL:
        return capitalised(f"{label} {value}")
    names = level_names(game_of(category))
    name = "Your own" if names and level not in names else level_name(category, level)
    return f"{'No clock' if NO_CLOCK in level else name}: {label} {value}"


def level_name(category: str, level: str) -> str:
    """What the player chose it by, such as 'Normal'. Their own settings are spelt out."""
    return capitalised(level_names(game_of(category)).get(level, "")) or level_label(level)


def level_label(level: str) -> str:
    """'Jack', or for 'seconds=90,passes=3' the words '90 seconds, 3 passes'."""
    level = "all levels" if level == EVERY_LEVEL else NAMES.get(level, level)
    parts = (" ".join(part.split("=")[::-1]) for part in level.split(","))
    return capitalised(", ".join("1 pass" if part == "1 passes" else part for part in parts))


class Spread(NamedTuple):
    low: int
    high: int
    heights: list[int]  # There is a bar for each equal band of scores, from low to high.


def spread(category: str, tally: Tally, most_bands: int, steps: int) -> Spread | None:
    """None until there are enough scores, in more than one band."""
    scale, scores = scale_of(category), tally.spread
    if not scale.measures_skill or sum(scores.values()) < FEWEST_TO_CHART:
        return None
    low = int(rules_of(game_of(category)).scores_are_places) if scale.most else min(scores)
    low, high = min(low, *scores), max(scale.most, *scores)
    bands = min(most_bands, high - low + 1)
    games = [0] * bands
    for score, count in scores.items():
        games[(score - low) * bands // (high - low + 1)] += count
    if max(games) == sum(games):
        return None
    return Spread(low, high, [-(-steps * count // max(games)) for count in games])


def form(category: str, tally: Tally, steps: int, scores: bool = True) -> list[int]:
    """A height from 1 to `steps` for each recent game: the score, or else the result.

    The list is empty until there are enough games, and they differ.
    """
    if scores and scale_of(category).measures_skill:
        heights = _score_heights(category, tally, steps)
    elif has_losses(category):
        heights = [steps if mark.won else max(1, steps // 3) for mark in tally.form]
    else:
        return []
    return heights if len(heights) >= FEWEST_TO_CHART and len(set(heights)) > 1 else []


def form_words(category: str, tally: Tally, scores: bool = True) -> str:
    """What the chart of recent form shows."""
    marks, scale = tally.form, scale_of(category)
    games = f"the last {len(marks)} games"
    if has_losses(category):
        games = f"{plural(sum(mark.won for mark in marks), 'win')} in {games}"
    if scores and scale.measures_skill:
        each = ("no score" if mark.score is None else str(mark.score) for mark in marks)
        return f"Recent form: {games}. The {scale.unit} in each, oldest first: {', '.join(each)}."
    each = ("won" if mark.won else "lost" for mark in marks)
    return f"Recent form: {games}. Oldest first: {', '.join(each)}."


def spread_words(tally: Tally) -> str:
    """What the chart of the spread of scores shows."""
    scores = sorted(tally.spread)
    so_far = zip(scores, accumulate(tally.spread[score] for score in scores), strict=True)
    half = sum(tally.spread.values()) / 2
    middle = next(score for score, games in so_far if games >= half)
    return f"Spread of scores: from {scores[0]} to {scores[-1]}, and the middle one is {middle}."


def _score_heights(category: str, tally: Tally, steps: int) -> list[int]:
    most, scores = scale_of(category).most, [mark.score or 0 for mark in tally.form]
    if rules_of(game_of(category)).scores_are_places:  # The first place stands tallest.
        scores = [most + 1 - place if place else 0 for place in scores]
    top = max(1, most, *scores)
    return [max(1, round(steps * score / top)) for score in scores]


class Average:
    """The first score of each game since the program was started, by the game's id."""

    def __init__(self) -> None:
        self.scores: dict[str, int] = {}

    def add(self, session: Session) -> None:
        self.scores.setdefault(session.notes.id, session.match.scores[PLAYER])

    @property
    def score(self) -> float:
        return sum(self.scores.values()) / len(self.scores) if self.scores else 0.0
