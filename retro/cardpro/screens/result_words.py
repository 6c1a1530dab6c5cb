"""The words for one finished game in the statistics."""

from datetime import date

from retro.cardpro.ui.aloud import long_date
from retro.games import rules_of
from retro.games.rules import Rules
from retro.play import progress
from retro.play.margins import Margin
from retro.store.log import Event
from retro.support.words import capitalised


def outcome(game: str, result: Event, margin: Margin | None) -> str:
    if result.details.ended == "resign":
        return "Resigned"
    if margin and margin.skunk:
        return capitalised(margin.skunk)
    return capitalised(result.details.outcome) if progress.has_losses(game) else ""


def row(game: str, result: Event, margin: Margin | None, with_level: bool) -> str:
    """All that its row shows, such as "won, 121 to 95, deal 7, 14 March 2027"."""
    how, rules = result.details, rules_of(game)
    parts = [outcome(game, result, margin).lower()]
    if margin:  # Only a skunk's colour shows who suffered it.
        parts = [how.outcome, f"{how.score} to {margin.theirs}", *parts]
    elif rules.scale.measures_skill and how.score is not None:
        parts.append(_score(rules, how.score))
    if how.assisted:
        parts.append("assisted")
    if with_level:
        parts.append(progress.level_name(game, how.level))
    parts += [f"deal {result.deal}", _day(result.day)]
    return ", ".join(dict.fromkeys(filter(None, parts)))


def _score(rules: Rules, score: int) -> str:
    if rules.scores_are_places:
        return f"place {score}"
    return "score 1" if score == 1 else f"{score} {rules.scale.unit}"  # The unit is plural.


def _day(text: str) -> str:
    try:
        return long_date(date.fromisoformat(text))
    except ValueError:
        return text
