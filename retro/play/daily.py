"""The daily deal: the same cards for everyone on one date. The rule here never changes."""

from binascii import crc32
from datetime import date

from retro.cards import LAST_DEAL
from retro.games import rules_of
from retro.match import Match
from retro.store import Session, Store, calendar
from retro.store.calendar import BEGUN, DAILY, LOST, WON, Day
from retro.store.session import OPPONENT
from retro.support.words import plural

# Calculation cannot be decided quickly, so its deals for these days were solved once, and all were
# won. Other days repeat them.
FIRST_SOLVED, DAYS_SOLVED = date(2026, 1, 1), 7305

FIRST_SHOWN = date(1992, 1, 1)  # in a calendar
PLAYED_ALREADY = "You have played this daily deal. Only the first attempt counts."
WEEKDAYS = ("Mo", "Tu", "We", "Th", "Fr", "Sa", "Su")
_MONTHS = "January February March April May June July August September October November December"


def today() -> date:
    return date.today()


def deal_for(game: str, day: date) -> int:
    if game == "calculation":
        first = FIRST_SOLVED.toordinal()
        day = date.fromordinal(first + (day.toordinal() - first) % DAYS_SOLVED)
    deal = crc32(f"{game} {day.isoformat()}".encode()) % LAST_DEAL + 1
    if game == "monte-carlo":  # its search is exact, so a better one would answer the same
        from retro.bots.solvers import winnable_deal
        from retro.bots.thinking import run_to_end

        return run_to_end(winnable_deal(game, deal))
    return deal


def session_for(store: Store, category: str, game: str, day: date) -> Session:
    """The day's first attempt, new or unfinished; after that, the deal as any other."""
    deal = deal_for(game, day)
    waiting = list(store.all_unfinished(category, deal=deal))
    if first := next((each for each in waiting if calendar.day_in(each.notes) == day), None):
        return first
    notes = {OPPONENT: "best"} if rules_of(game).seats > 1 else {}
    if (entry := store.days(category).get(day)) and entry.outcome != BEGUN:
        return waiting[0] if waiting else store.start(category, Match(game, deal), True, **notes)
    # With one id, two copies that both begin it are playing one game, which counts once.
    notes |= {DAILY: calendar.note_for(day, today()), "id": f"daily{day:%Y%m%d}"}
    session = store.start(category, Match(game, deal), True, **notes)
    session.begin()
    return session


def streaks(days: dict[date, Day]) -> tuple[int, int]:
    return calendar.streaks(days, today())


def month_name(day: date) -> str:
    return f"{_MONTHS.split()[day.month - 1]} {day.year}"


def day_name(day: date) -> str:
    return f"{day.day} {_MONTHS.split()[day.month - 1]}"


def month_after(month: date, step: int) -> date:
    year, index = divmod(12 * month.year + month.month - 1 + step, 12)
    return date(year, index + 1, 1)


def month_grid(month: date) -> list[tuple[date, int, int]]:
    """Each day with its column, from Monday, and its row."""
    first = month.replace(day=1)
    days = (first.replace(day=n + 1) for n in range((month_after(first, 1) - first).days))
    return [(day, day.weekday(), (first.weekday() + day.day - 1) // 7) for day in days]


def described(entry: Day | None) -> str:
    if entry is None:
        return "not played yet"
    words = {BEGUN: "not finished", WON: "won", LOST: "lost"}.get(entry.outcome)
    words = words or f"scored {entry.score}"
    return words + " with help" * entry.assisted + ", on a later day" * (entry.zone is None)


def streak_words(days: dict[date, Day]) -> str:
    now, best = streaks(days)
    return f"Streak: {plural(now, 'day')}" + f", best {best}" * (best > now)
