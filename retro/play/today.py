"""A day's deals of all the games, and the one streak that finishing any of them keeps."""

from collections.abc import Iterator, Mapping
from datetime import date
from typing import NamedTuple
from weakref import WeakKeyDictionary

from retro.games import TITLES
from retro.play.categories import CATEGORIES
from retro.play.daily import TWINS, Calendar
from retro.play.games import Games
from retro.play.history import Day, History, first_attempts
from retro.store import dates
from retro.store.log import BEGUN, HELPED, Details, Event

_SLICES_A_FRAME = 4
_LONG_HISTORY = 200  # games; adding up fewer takes no time worth a pause
# The days that keep the streak, with their zones. A new result makes a new history.
_kept_days: WeakKeyDictionary[History, dict[date, int]] = WeakKeyDictionary()


class Attempt(NamedTuple):
    """The first attempt at a daily deal."""

    category: str  # Calculation's may have been made in CALC.
    event: Event

    @property
    def details(self) -> Details:
        return self.event.details

    @property
    def is_finished(self) -> bool:
        return bool(self.details.outcome)


def attempts(games: Games, day: date) -> dict[str, Attempt]:
    """By game, for those that were begun. It parses only that day's lines, so it is quick."""
    found = {}
    for game in TITLES:
        categories = filter(None, (game, TWINS.get(game)))
        if made := [it for category in categories if (it := attempt_at(games, category, day))]:
            found[game] = min(made, key=lambda it: (not it.is_finished, it.details.assisted))
    return found


def attempt_at(games: Games, category: str, day: date) -> Attempt | None:
    log = games.results(category).files.log
    if not (events := first_attempts(log.containing(f"daily={day}")).get(day)):
        return None
    first = events[0]
    # A restore can show that a game which has ended was not the first look at its deal.
    if any(event.kind == HELPED and event.details.assisted for event in log.containing(first.id)):
        first = first._replace(details=first.details._replace(assisted=True))
    return Attempt(category, first)


def next_game(made: Mapping[str, Attempt], last_game: str | None) -> str | None:
    """It goes on from the last game, so that a deal that was passed over does not keep coming up.

    Calculation is left out once CALC has begun it, as it could now only be assisted.
    """
    order = list(TITLES)
    begun = [game for game, it in made.items() if it.category == game and not it.is_finished]
    start = order.index(last_game or (begun or order)[0])
    left = (game for game in order[start:] + order[:start] if game in begun or game not in made)
    return next(left, None)


class Streak:
    """The days in a row on which a daily deal was begun that has been finished, in any game."""

    def __init__(self, games: Games) -> None:
        self.calendar: Calendar | None = None  # until every log has been read
        self._work = self._add_up(games)
        self.step()

    def step(self) -> bool:
        """Do a frame's work, and say whether that has finished it."""
        if self.calendar:
            return False
        next(self._work, None)
        return self.calendar is not None

    def _add_up(self, games: Games) -> Iterator[None]:
        zones: dict[date, int] = {}
        for results in map(games.results, CATEGORIES):
            while results.work(_SLICES_A_FRAME):
                yield
            if (history := results.history) not in _kept_days:
                _kept_days[history] = {
                    day: entry.zone
                    for day, entry in history.days.items()
                    if entry.zone is not None and entry.outcome != BEGUN
                }
                if len(history.games) > _LONG_HISTORY:
                    yield
            for day, zone in _kept_days[history].items():
                zones[day] = min(zone, zones.get(day, zone))
        self.calendar = Calendar({day: Day(zone) for day, zone in zones.items()})

    @property
    def days(self) -> int | None:
        return self.calendar.streak if self.calendar else None

    @property
    def words(self) -> str:
        return self.calendar.streak_words if self.calendar else "Adding up your days"


class Today:
    """What a screen shows of the day. It follows the clock past midnight."""

    def __init__(self, games: Games) -> None:
        self._games = games
        self._begin_day()

    def _begin_day(self) -> None:
        self.day, self.streak = dates.today(), Streak(self._games)
        self.attempts = attempts(self._games, self.day)

    def step(self) -> None:
        if dates.today() != self.day:
            self._begin_day()
        elif self.streak.step():  # The reading may have restored a missing line.
            self.attempts = attempts(self._games, self.day)

    @property
    def finished(self) -> dict[str, Attempt]:
        return {game: it for game, it in self.attempts.items() if it.is_finished}
