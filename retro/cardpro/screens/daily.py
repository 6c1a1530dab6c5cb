"""One game's calendar of daily deals, under a row of all the games."""

from datetime import date
from functools import partial

from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, palette as c
from retro.cardpro.ui import Screen, Shell, Spot, button, draw_wallpaper, in_a_grid, in_a_row
from retro.cardpro.ui.aloud import long_date
from retro.games import TITLES, rules_of
from retro.machines.reading import Section
from retro.play import daily
from retro.play.daily import Calendar
from retro.play.history import Day
from retro.play.results import SLICES_AT_ONCE, SLICES_WHILE_WAITING
from retro.store import dates
from retro.store.log import BEGUN, LOST, WON

_PANEL = Rect(4, 60, 310, 164)
_FIRST_CELL = Rect(13, 93, 40, 19)
# A day's face, its light and dark edges, and its ink.
_UNPLAYED = c.NAVY, c.INDIGO, c.BLACK, c.SILVER
_PLAYED = c.BLUE, c.SKY, c.NAVY, c.WHITE
_WON_UNAIDED = c.GREEN, c.LIME, c.FOREST, c.WHITE


def _colours(entry: Day | None) -> tuple[int, int, int, int]:
    if entry is None:
        return _UNPLAYED
    return _WON_UNAIDED if entry.outcome == WON and not entry.assisted else _PLAYED


def mark_of(outcome: str, assisted: bool) -> str:
    """Of a daily deal that has been finished."""
    return "cross" if outcome == LOST else "bulb" if assisted else "tick"


def _result(calendar: Calendar, day: date) -> str:
    return calendar.note(day).removesuffix(".") if day in calendar.days else "not played"


class Daily(Screen):
    title = "Calendar"
    default = "play"

    def __init__(self, shell: Shell, game: str) -> None:
        super().__init__(shell)
        self._today = self._month = dates.today()
        self._calendars: dict[str, Calendar] = {}
        self._choose(game)

    def _choose(self, game: str) -> None:
        self._game = game
        self._read(game, SLICES_AT_ONCE)

    def _read(self, game: str, slices: int) -> None:
        results = self.shell.games.results(game)
        if not results.work(slices):
            self._calendars[game] = Calendar(results.history.days)

    @property
    def _calendar(self) -> Calendar:
        return self._calendars.get(self._game) or Calendar({})

    def step(self) -> None:
        if (today := dates.today()) != self._today:
            self._today = self._month = today
            self._calendars.clear()
        # One game is read in a frame, since years of results take a while.
        if game := next((g for g in (self._game, *TITLES) if g not in self._calendars), None):
            self._read(game, SLICES_WHILE_WAITING)

    def _turn(self, step: int) -> None:
        self._month = daily.month_after(self._month, step)

    def _cells(self) -> list[tuple[date, Rect]]:
        x, y, w, h = _FIRST_CELL
        grid = daily.month_grid(self._month)
        return [(day, Rect(x + (w + 2) * col, y + (h + 2) * row, w, h)) for day, col, row in grid]

    def spots(self) -> list[Spot]:
        play, days = partial(self.shell.router.daily, self._game), self._calendar.days
        games = [
            button("", partial(self._choose, game), name=game, lit=game == self._game)
            for game in TITLES
        ]
        cells = [
            Spot(f"day-{day.day}", rect, partial(play, day))
            for day, rect in self._cells()
            if day <= self._today or day in days
        ]
        first = self._month.replace(day=1)
        has_earlier = first > daily.FIRST_SHOWN
        has_later = daily.month_after(first, 1) <= self._calendar.last_day
        back, on = partial(self._turn, -1), partial(self._turn, 1)
        turns = [
            button("←", back, "PAGEUP", name="earlier", enabled=has_earlier, repeats=True),
            button("→", on, "PAGEDOWN", name="later", enabled=has_later, repeats=True),
        ]
        entry = days.get(self._today)
        label = "Play today's" if not entry else "Go on" if entry.outcome == BEGUN else "Play again"
        play_today = button(label, partial(play, self._today), name="play")
        back_to_today = button("Back", self.back, words="Back to Today")
        ways_back = button("Menu", self.shell.router.menu), back_to_today
        return [
            *in_a_grid(games, Rect(4, 29, 26, 28), len(games), gap=0),
            *in_a_grid(turns, Rect(13, 66, 22, 15), 2, gap=110),
            *cells,
            *in_a_row([*ways_back, play_today], 160, 239, gap=12),
        ]

    def state(self) -> list[str]:
        month = f"The calendar shows {self._month:%B %Y}."
        if self._game not in self._calendars:
            return [month]
        return [f"Today's {TITLES[self._game]}: {_result(self._calendar, self._today)}.", month]

    def tell(self) -> list[Section]:
        if behind := self.shell.games.results(self._game).behind:
            return [Section("Now", [f"Adding up your results: {behind:,} to go."])]
        today = f"Today is {self._today:%A} {long_date(self._today)}."
        streak = f"You have played this game {self._calendar.streak_words}."
        rules = "Everyone has the same cards, and your first attempt counts."
        late = "You may still play an earlier day, but it will count as late."
        return [Section("Now", [*self.state(), today, streak]), Section("Rules", [rules, late])]

    def label(self, spot: Spot) -> tuple[str, str]:
        name, today = spot.name, self._today
        if name in TITLES:
            calendar = self._calendars.get(name)
            played = (
                f", today {_result(calendar, today)}" if calendar and today in calendar.days else ""
            )
            return "Games", f"Show {TITLES[name]}{played}"
        if name.startswith("day-"):
            day = self._month.replace(day=int(name.removeprefix("day-")))
            weekday = "Today," if day == today else f"{day:%A}"
            return "Days", f"{weekday} {day.day} {day:%B}, {_result(self._calendar, day)}"
        if name in ("earlier", "later"):
            return "Months", "Previous month" if name == "earlier" else "Next month"
        if name == "play":
            game, entry = f"today's {TITLES[self._game]}", self._calendar.days.get(today)
            if entry and entry.outcome == BEGUN:
                return "Commands", f"Go on with {game}"
            return "Commands", f"Play {game} again" if entry else f"Play {game}"
        return super().label(spot)

    def draw(self, pen: Pen) -> None:
        draw_wallpaper(pen)
        pen.heading(TITLES[self._game], 160, 7)
        pen.panel(_PANEL)
        self.draw_buttons(pen)
        for game, rect, *_ in self.spots()[: len(TITLES)]:
            pen.art("icons", game, *rect.centre)
            entry = self._calendars[game].days.get(self._today) if game in self._calendars else None
            if entry and entry.outcome != BEGUN:
                pen.art(
                    "marks", mark_of(entry.outcome, entry.assisted), rect.right - 6, rect.bottom - 5
                )
        month = f"{self._month:%B %Y}"
        pen.centred(month if len(month) < 14 else month[:3] + month[-5:], 90, 70, c.GOLD)
        pen.text(self._calendar.streak_words, 304, 70, c.CREAM, SMALL, RIGHT)
        for column, name in enumerate(daily.WEEKDAYS):
            pen.centred(name, _FIRST_CELL.centre[0] + 42 * column, 84, c.SKY, SMALL)
        pointed, told = self.pointed_spot(), self._today
        for day, rect in self._cells():
            is_pointed = bool(pointed and pointed.rect == rect)
            self._draw_day(pen, day, rect, is_pointed)
            told = day if is_pointed else told
        pen.centred(self._note(told), 160, 229, c.CREAM, SMALL)

    def _note(self, day: date) -> str:
        if behind := self.shell.games.results(self._game).behind:
            return f"Adding up: {behind:,} to go"
        name = "Today" if day == self._today else daily.date_words(day)
        return f"{name}: {self._calendar.note(day)}"

    def _draw_day(self, pen: Pen, day: date, rect: Rect, pointed: bool) -> None:
        entry = self._calendar.days.get(day)
        if day > self._today and not entry:
            pen.text(str(day.day), rect.x + 19, rect.y + 6, c.SLATE, align=RIGHT, shadow=False)
            return
        *edges, ink = _colours(entry)
        pen.bevel(rect, *edges)
        pen.text(str(day.day), rect.x + 19, rect.y + 6, ink, align=RIGHT)
        x, y = rect.right - 10, rect.centre[1]
        if entry and entry.outcome == BEGUN:
            pen.centred("...", x, y - 3, c.WHITE, SMALL)
        elif entry and not (rules_of(self._game).contest or entry.assisted):
            pen.centred(str(entry.score), x, y - 3, c.GOLD, SMALL)
        elif entry:
            pen.art("marks", mark_of(entry.outcome, entry.assisted), x, y)
        if entry and entry.zone is not None:  # A ribbon joins the days in a row.
            pen.fill(Rect(rect.x - 1, rect.bottom - 2, rect.w + 2, 2), c.GOLD)
        if pointed or day == self._today:
            pen.outline(rect.grown(1), c.GOLD if pointed else c.WHITE)
