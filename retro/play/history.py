"""Every figure of a category, as a pure function of its log."""

from collections import Counter
from collections.abc import Iterable
from datetime import date
from functools import cached_property
from operator import attrgetter
from typing import NamedTuple

from retro.games import rules_of
from retro.games.levels import NO_CLOCK
from retro.match import PLAYER
from retro.play import series
from retro.play.notes import level_beside_variants
from retro.store.log import BALANCE, BEGUN, CLEARED, FINISHED, HELPED, WON, Event
from retro.store.tally import EVERY_LEVEL, FORM, MATCHES, Mark, Tally

_IN_ORDER = attrgetter("time", "id")


class Day(NamedTuple):
    """How the first attempt at a daily deal went."""

    zone: int | None  # If the first move was made on its day, these are the hours ahead of UTC.
    outcome: str = BEGUN
    score: int | None = None
    assisted: bool = False
    is_late: bool = False
    is_untimed: bool = False  # The player turned the clock off.


def first_endings(events: Iterable[Event]) -> list[Event]:
    """Oldest first. A game that two copies have ended counts as it ended first."""
    endings = sorted([event for event in events if event.kind == FINISHED], key=_IN_ORDER)
    if len({event.id for event in endings}) == len(endings):
        return endings
    first = {(event.id, event.deal): event for event in reversed(endings)}
    return sorted(first.values(), key=_IN_ORDER)


def first_attempts(events: Iterable[Event]) -> dict[date, list[Event]]:
    """Each day's events. The first is the ending of the attempt that was begun earliest."""
    began: dict[str, str] = {}
    by_day: dict[date, list[Event]] = {}
    for event in sorted((e for e in events if e.details.daily), key=_IN_ORDER):
        began.setdefault(event.id, event.time)
        by_day.setdefault(event.details.daily or date.min, []).append(event)

    def rank(event: Event) -> tuple[object, ...]:
        outcome, score = event.details[:2]
        return not outcome, event.kind != FINISHED, began[event.id], event.time, outcome, score or 0

    return {day: sorted(attempts, key=rank) for day, attempts in by_day.items()}


def days_in(events: Iterable[Event]) -> dict[date, Day]:
    days = {}
    for day, attempts in first_attempts(events).items():
        zone = min((e.details.zone for e in attempts if e.details.zone is not None), default=None)
        is_late = zone is None and all(event.day != str(day) for event in attempts)
        outcome, score, _, level, assisted, *_ = attempts[0].details
        days[day] = Day(zone, outcome or BEGUN, score, assisted, is_late, NO_CLOCK in level)
    return days


def _with_later_attempts_assisted(games: list[Event], events: list[Event]) -> list[Event]:
    """Two devices may each have taken an attempt at a daily deal for the first."""
    days = [game.details.daily for game in games if game.details.daily]
    if len(days) == len(set(days)):
        return games
    first = {attempts[0].id for attempts in first_attempts(events).values()}
    return [
        game._replace(details=game.details._replace(assisted=True, daily=None))
        if game.details.daily and game.id not in first
        else game
        for game in games
    ]


def _with_help_found_later(events: list[Event]) -> list[Event]:
    """A restore can show that a game which has ended was not the first look at its deal."""
    if not (helped := {e.id for e in events if e.kind == HELPED and e.details.assisted}):
        return events
    return [
        event._replace(details=event.details._replace(assisted=True))
        if event.kind == FINISHED and event.id in helped
        else event
        for event in events
    ]


class History:
    """The order of the events, and any repeats among them, make no difference."""

    def __init__(self, game: str, events: list[Event]) -> None:
        events = _with_help_found_later(events)
        self._game, self._events = game, events
        others = sorted((e for e in events if e.kind in (CLEARED, BALANCE)), key=_IN_ORDER)
        # These are the games in the statistics, oldest first.
        self.games = _with_later_attempts_assisted(first_endings(events), events)
        if cleared := max((e.number for e in others if e.kind == CLEARED), default=0):
            gone = {(e.id, e.deal) for e in events if e.kind == FINISHED and e.number <= cleared}
            self.games = [game for game in self.games if (game.id, game.deal) not in gone]
        self._balances: dict[tuple[str, bool], dict[str, Event]] = {}  # Each device may have one.
        for event in others:
            if event.kind == BALANCE and event.number > cleared:
                group = event.details.level, event.details.assisted
                self._balances.setdefault(group, {})[event.id] = event
        self._tallies: dict[tuple[str, bool], Tally] = {}
        self.plain_group = EVERY_LEVEL  # This group holds the results that name no level.
        if (name := level_beside_variants(game)) and any(g.details.level for g in self.games):
            self._name_plain_level(name)

    def _name_plain_level(self, name: str) -> None:
        """Once a variant has been played, the manual's game is a level beside it."""
        self.plain_group = name
        self.games = [
            game if game.details.level else game._replace(details=game.details._replace(level=name))
            for game in self.games
        ]
        carried = self._balances.items()
        self._balances |= {(name, was): it for (group, was), it in carried if group == EVERY_LEVEL}

    @cached_property
    def days(self) -> dict[date, Day]:
        return days_in(self._events)

    @cached_property
    def levels(self) -> list[str]:
        """Those that have been played, in the order in which they were first played."""
        named = [level for level, _ in self._balances] + [g.details.level for g in self.games]
        levels = [name for name in dict.fromkeys(named) if name not in ("", EVERY_LEVEL, MATCHES)]
        return [level for level in levels if not self._balances or self.played(level)]

    def played(self, group: str = EVERY_LEVEL) -> int:
        return self.tally(group, False).played + self.tally(group, True).played

    def tally(self, group: str, assisted: bool) -> Tally:
        """The group is a level, every level, or whole matches."""
        if (group, assisted) not in self._tallies:
            self._tallies[group, assisted] = self._add_up(group, assisted)
        return self._tallies[group, assisted]

    def _add_up(self, group: str, assisted: bool) -> Tally:
        """An opening balance adds its games to the counts, and says where the streaks stood."""
        balances = list(self._balances.get((group, assisted), {}).values())
        carried = [balance.details.tally or Tally() for balance in balances]
        start = carried[-1] if carried else Tally()
        later = self._rated(group, self.games)
        later_marks = marks = [mark for was, mark in later if was == assisted]
        if balances:
            later = self._rated(group, [g for g in self.games if g.time > balances[-1].time])
            later_marks = [mark for was, mark in later if was == assisted]
        # An assisted loss ends the unaided streak, or a hint just before losing would save it.
        run = [mark.won for was, mark in later if was == assisted or (was and not mark.won)]
        streaks = [len(wins) for wins in bytes(run).split(b"\0")]
        streaks[0] += start.streak
        scores = [mark.score for mark in marks if mark.score is not None]
        spread = Counter(scores)
        for tally in carried:
            spread.update(tally.spread)
        rules = rules_of(self._game)
        better = min if rules.low_score_is_best or rules.scores_are_places else max
        candidates = {*scores, *(tally.best for tally in carried)}
        return Tally(
            played=sum(tally.played for tally in carried) + len(marks),
            won=sum(tally.won for tally in carried) + len([mark for mark in marks if mark.won]),
            streak=streaks[-1],
            best_streak=max(streaks + [tally.best_streak for tally in carried]),
            best=better((score for score in candidates if score is not None), default=None),
            scored=sum(tally.scored for tally in carried) + len(scores),
            total=sum(tally.total for tally in carried) + sum(scores),
            spread=dict(+spread),
            form=tuple([*start.form, *later_marks] if start.form else marks)[-FORM:],
        )

    def _rated(self, group: str, games: list[Event]) -> list[tuple[bool, Mark]]:
        """Whether each was assisted, and its mark."""
        details = [game.details for game in games]
        if group == MATCHES:
            standings = (series.read(each.standing) for each in details if each.standing)
            decided = (each for each in standings if each and each.winner is not None)
            return [(each.assisted, Mark(each.winner == PLAYER, None)) for each in decided]
        if group != EVERY_LEVEL:
            details = [each for each in details if each.level == group]
        # Games that ended alike share their details, so each kind is rated once.
        kinds = dict(zip(map(id, details), details, strict=True))
        rated = {key: (it.assisted, _mark(self._game, *it[:3])) for key, it in kinds.items()}
        return list(map(rated.__getitem__, map(id, details)))


def _mark(game: str, outcome: str, score: int | None, ended: str) -> Mark:
    """Giving up would make a fine count of moves, and a poor total where nobody wins."""
    rules, won = rules_of(game), outcome == WON
    is_void = not won if rules.low_score_is_best else bool(ended) and not rules.contest
    return Mark(won, None if is_void else score)
