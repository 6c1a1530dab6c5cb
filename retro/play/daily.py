"""The daily deal: the same cards for everyone on one date, and the calendar of a player's days."""

from binascii import crc32
from collections.abc import Mapping
from datetime import date, timedelta

from retro.cards import LAST_DEAL
from retro.games import REVIEWABLE, rules_of
from retro.games.rules import Options
from retro.play.categories import CALC
from retro.play.history import Day
from retro.store import dates
from retro.store.log import BEGUN, SCORED
from retro.support.steps import run_to_end
from retro.support.words import plural

FIRST_SOLVED = date(2026, 1, 1)
FIRST_SHOWN = date(1992, 1, 1)
WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_ONE_DAY = timedelta(1)
_DATE_LINE = 12  # Whoever moves so many hours east may have had no such day.
_LONGEST_SEARCH = 1000  # A deal that can be won is always found within so many numbers.
# Both programs play Calculation. They share its daily deal, and a player has one first look at it.
TWINS = {CALC: "calculation", "calculation": CALC}


def deal_for(game: str, day: date) -> int:
    """This rule never changes."""
    deal = _first_candidate(game, day)
    if game in REVIEWABLE and not rules_of(game).solved_days:
        from retro.bots.solvers import winnable_deal

        return run_to_end(winnable_deal(game, deal))  # It is exact, so a better search would agree.
    return deal


def _first_candidate(game: str, day: date) -> int:
    if solved := rules_of(game).solved_days:
        day = FIRST_SOLVED + timedelta((day - FIRST_SOLVED).days % solved)
    return crc32(f"{game} {day.isoformat()}".encode()) % LAST_DEAL + 1


def is_deal_for(game: str, day: date, deal: int) -> bool:
    """Almost every other deal is ruled out without a search."""
    is_near = (deal - _first_candidate(game, day)) % LAST_DEAL < _LONGEST_SEARCH
    return is_near and deal == deal_for(game, day)


def fixed_options(game: str) -> Options:
    """These are the same for everyone. The others are the player's own."""
    return {option.name: option.default for option in rules_of(game).options if option.changes_deal}


def date_words(day: date) -> str:
    """Such as "14 Mar", or "14 Mar '26" in another year. It has to fit in a title bar."""
    return f"{day.day} {day:%b}" if day.year == dates.today().year else f"{day.day} {day:%b '%y}"


def is_past(day: date | None) -> bool:
    return day is not None and day < dates.today()


class Calendar:
    """Days to come count for nothing, except tomorrow, which a player who flew west has had."""

    def __init__(self, days: Mapping[date, Day]) -> None:
        self.today = dates.today()
        self.days = {day: entry for day, entry in days.items() if day <= self.today + _ONE_DAY}
        self.last_day = max([self.today, *self.days])
        self.streak, self.best_streak = self._streaks()

    def _streaks(self) -> tuple[int, int]:
        runs: list[list[tuple[date, int]]] = []
        for here in sorted((day, e.zone) for day, e in self.days.items() if e.zone is not None):
            if runs and _follows(runs[-1][-1], here):
                runs[-1].append(here)
            else:
                runs.append([here])
        alive = (run for run in runs if _follows(run[-1], (self.today, dates.zone_now())))
        return len(next(alive, [])), max(map(len, runs), default=0)

    @property
    def streak_words(self) -> str:
        best = f", best {self.best_streak}" if self.best_streak > self.streak else ""
        return f"{plural(self.streak, 'day')} in a row{best}"

    def note(self, day: date, unit: str = "") -> str:
        """What can be said of a day. With a unit, a win or a loss has its score as well."""
        if not (entry := self.days.get(day)):
            if day < self.today:
                return "you may still play it, but it will count as late."
            return "the same cards for all. Your first attempt counts."
        words = {BEGUN: "not finished", SCORED: f"scored {entry.score}"}.get(entry.outcome)
        words = words or entry.outcome
        if entry.assisted:
            words += " with help"
        if entry.is_untimed:
            words += " and no clock" if entry.assisted else " with no clock"
        if entry.is_late:
            words += ", on a later day"
        return f"{words}, {entry.score} {unit}." if unit and entry.outcome != BEGUN else f"{words}."


def _follows(earlier: tuple[date, int], later: tuple[date, int]) -> bool:
    crossed = later[1] - earlier[1] >= _DATE_LINE
    return later[0] - earlier[0] <= _ONE_DAY * (2 if crossed else 1)


def month_after(month: date, step: int) -> date:
    """The first day of the next month, or with a step of -1 of the last."""
    return (month.replace(day=15) + timedelta(30 * step)).replace(day=1)


def month_grid(month: date) -> list[tuple[date, int, int]]:
    """Each day with its column, from Monday, and its row."""
    first = month.replace(day=1)
    days = (first + timedelta(n) for n in range((month_after(first, 1) - first).days))
    return [(day, day.weekday(), (first.weekday() + day.day - 1) // 7) for day in days]
