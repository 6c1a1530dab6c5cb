"""One game's statistics: its figures and pictures by level, and its whole history."""

from functools import partial

from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, charts
from retro.cardpro.graphics import palette as c
from retro.cardpro.ui.requesters import ask
from retro.cardpro.ui.routes import Start
from retro.cardpro.ui.screen import ANSWER, Screen, Shell, draw_wallpaper
from retro.cardpro.ui.spots import Spot, button, in_a_row
from retro.games import REVIEWABLE, TITLES, rules_of
from retro.match import BadRecord, Match
from retro.play import progress, settings
from retro.store import Result
from retro.store.charts import FORM
from retro.store.statistics import EVERY_LEVEL

_PANEL = Rect(2, 27, 314, 198)
_FORM, _SPREAD = Rect(10, 75, 154, 33), Rect(170, 75, 138, 33)
_ROWS, _BANDS, _MATCHES = 7, 15, "matches"


def _row(number: int) -> Rect:
    return Rect(7, 122 + 14 * number, 304, 14)


def draw_list(screen: Screen, pen: Pen, heading: str, note: str) -> None:
    """A panel with a stripe for each of the screen's rows."""
    draw_wallpaper(pen)
    pen.heading(heading, 160, 7)
    pen.panel(_PANEL)
    for number, spot in enumerate(spot for spot in screen.spots() if spot.label is None):
        if screen.shell.cursor.points_at(spot):
            pen.fill(spot.rect, c.BLUE)
        elif number % 2 == 0:
            pen.fill(spot.rect, c.INDIGO)
    pen.centred(note, 160, 230, c.CREAM, SMALL)
    screen.draw_buttons(pen)


class Results(Screen):
    default = "done"

    def __init__(self, shell: Shell, game: str, assisted: bool) -> None:
        super().__init__(shell)
        self._game, self._assisted = game, assisted
        self._load()

    def _load(self) -> None:
        summary = self._summary = self.store.summary(self._game)
        self._behind = self.store.behind(self._game)
        self._numbers = self.store.numbers(self._game)[::-1]
        latest = [result.level for result in summary.recent[:1] if result.level]
        self._levels = list(dict.fromkeys([*latest, *summary.levels])) or [EVERY_LEVEL]
        self._levels += [EVERY_LEVEL] * (len(self._levels) > 1)
        self._levels += [_MATCHES] * bool(summary.series[self._assisted].played)
        self._first = 0
        self._turn(0)

    def step(self) -> None:
        if self._behind and not self.store.behind(self._game):
            self._load()

    def _turn(self, pages: int) -> None:
        last_page = max(0, len(self._numbers) - 1) // _ROWS
        self._first = _ROWS * max(0, min(self._first // _ROWS + pages, last_page))
        self._results = self.store.results(self._game, self._numbers[self._first :][:_ROWS])

    def _next_level(self) -> None:
        self._levels.append(self._levels.pop(0))

    def spots(self) -> list[Spot]:
        rows = [
            Spot(result.name, _row(number), partial(self._open, result, "first move"))
            for number, result in enumerate(self._results)
        ]
        for number, result in enumerate(self._results):
            starts: list[tuple[str, Start, int]] = [("End", "ending", 287)]
            if self._has_review(result):
                starts.append(("Review", "review", 251))
            for label, start, x in starts:
                place = _row(number)._replace(x=x, w=24 if label == "End" else 36)
                name, opening = f"{start}-{result.name}", partial(self._open, result, start)
                rows.append(button(label, opening, name=name, rect=place))
        return rows + in_a_row(self._buttons(), 160, 240, gap=2, padding=8)

    def reveal(self, spot: str) -> str:
        number = spot.rpartition("-")[2]
        if number.isdecimal() and len(number) < 10 and int(number) in self._numbers:
            self._turn(self._numbers.index(int(number)) // _ROWS - self._first // _ROWS)
        return spot

    def small_buttons(self) -> list[Spot]:
        return self._buttons()

    def _has_review(self, result: Result) -> bool:
        offered = self._game == "cribbage" or (self._game in REVIEWABLE and not result.won)
        return offered and not settings.AS_MANUAL.get(self.store)

    def _buttons(self) -> list[Spot]:
        pages = -(-len(self._numbers) // _ROWS)
        turns = [("←", "newer", -1, "PAGEUP"), ("→", "older", 1, "PAGEDOWN")] * (pages > 1)
        if leap := pages // 10 * (pages >= 20):
            turns = [("«", "much-newer", -leap, "HOME"), *turns, ("»", "much-older", leap, "END")]
        buttons = [
            button(sign, partial(self._turn, step), key, name=name, repeats=True)._replace(
                enabled=0 <= self._first + (_ROWS if step > 0 else -_ROWS) < len(self._numbers)
            )
            for sign, name, step, key in turns
        ]
        if len(self._levels) > 1:
            buttons.append(button("Level", self._next_level, "L", name="more", repeats=True))
        if self._game == "cribbage":
            buttons.append(button("Club", self._open_club_figures, "C", name="club-figures"))
        buttons += [button("Clear", self._ask_to_clear)] * bool(self._numbers)
        return [*buttons, button("Done", self.back)]

    def _ask_to_clear(self) -> None:
        text = f"Clear the figures and the history of {TITLES[self._game]}? "
        text += "Saved games and the daily calendar stay."
        answers = button("No", lambda: None, "N"), button("Yes", self._clear, "Y")
        ask(self.shell, "Clear statistics", text, *answers)

    def _clear(self) -> None:
        if not self.store.clear_statistics(self._game):
            self.shell.notify(f"Nothing was cleared: {self.store.last_failure}.", ANSWER)
        self._load()

    def _open_club_figures(self) -> None:
        from retro.cardpro.screens.club_statistics import ClubStatistics

        self.shell.push(ClubStatistics(self.shell, self._assisted))

    def _open(self, result: Result, start: Start) -> None:
        try:
            match = Match.from_record(self.store.finished_record(self._game, result.name) or "")
        except BadRecord:
            self.shell.notify(f"The record of game {result.name} is missing or damaged.", ANSWER)
            return
        if start == "review" and self._game == "cribbage":
            self.shell.router.review(match)
        else:
            self.shell.router.watch(match, result.level, start)

    def draw(self, pen: Pen) -> None:
        draw_list(self, pen, TITLES[self._game], self._note())
        if not self._numbers:
            pen.centred("No finished games yet.", 160, 118, c.SILVER)
            return
        if self._behind:
            pen.centred(f"Adding up: {self.store.behind(self._game):,} to go", 160, 70, c.SKY)
        else:
            self._draw_figures(pen, self._levels[0])
            self._draw_charts(pen, self._levels[0])
        if not self._results:
            pen.centred("These records are no longer kept.", 160, 164, c.SILVER)
        for number, result in enumerate(self._results):
            self._draw_result(pen, result, _row(number).y + 3)

    def _note(self) -> str:
        if not self._numbers or self.shell.cursor.y < _FORM.y:
            return SMALL.shortened(f"Records: {self.store.place(self._game)}", 312)
        last = min(self._first + _ROWS, len(self._numbers))
        starred = " * Assisted." * any(result.assisted for result in self._results)
        return (
            f"{self._first + 1}-{last} of {len(self._numbers):,}. Click one to watch it.{starred}"
        )

    def _draw_figures(self, pen: Pen, level: str) -> None:
        summary, assisted = self._summary, self._assisted
        tally = summary.series[assisted] if level == _MATCHES else summary.tally(level, assisted)
        kind = "assisted" if assisted else "unaided"
        title = f"{progress.level_label(level)}, {kind}" if summary.levels else f"All {kind} games"
        pen.centred(title, 160, 33, c.GOLD, SMALL)
        scores = level != _MATCHES and (level != EVERY_LEVEL or len(summary.levels) < 2)
        figures = progress.figures(self._game, tally, scores)
        widths = [max(SMALL.width(label), 8 * len(text)) for label, text in figures.items()]
        gap = min(24, (300 - sum(widths)) // max(1, len(widths) - 1))
        x = 160 - (sum(widths) + gap * (len(widths) - 1)) // 2
        for (label, text), width in zip(figures.items(), widths, strict=True):
            pen.centred(label, x + width // 2, 43, c.SKY, SMALL)
            pen.centred(text, x + width // 2, 53, c.CREAM)
            x += width + gap

    def _draw_charts(self, pen: Pen, level: str) -> None:
        if level == _MATCHES:
            pen.centred("Each game of a match also counts by itself.", 160, 86, c.SILVER, SMALL)
            return
        chart, room = self._summary.chart(level, self._assisted), _FORM.h - charts.MARGIN
        contest, heights = rules_of(self._game).contest, progress.form(self._game, chart, room)
        shades = [
            charts.GREEN if won else charts.RED if contest else charts.GOLD for won, _ in chart.form
        ]
        pen.text("Recent form", _FORM.x, _FORM.y - 9, c.GOLD, SMALL)
        charts.bar_chart(pen, _FORM, list(zip(heights, shades, strict=True)), FORM)
        legend = "wins are green; " * contest + "the latest is last"
        pen.centred(legend, _FORM.centre[0], _FORM.bottom + 3, c.SILVER, SMALL)
        low, high, games = progress.spread(self._game, chart, _BANDS)
        pen.text("Spread of scores", _SPREAD.x, _SPREAD.y - 9, c.GOLD, SMALL)
        bars = [(-(-room * count // max(1, *games)), charts.BLUE) for count in games]
        charts.bar_chart(pen, _SPREAD, bars, len(bars))
        y = _SPREAD.bottom + 3
        pen.centred(progress.SCALES[self._game].unit, _SPREAD.centre[0], y, c.SILVER, SMALL)
        if chart.spread:
            pen.text(str(low), _SPREAD.x + 1, y, c.WHITE, SMALL)
            pen.text(str(high), _SPREAD.right - 1, y, c.WHITE, SMALL, RIGHT)

    def _draw_result(self, pen: Pen, result: Result, y: int) -> None:
        pen.text(result.date, 10, y + 1, c.SILVER, SMALL)
        pen.text(f"Deal {result.deal}", 68, y + 1, c.WHITE, SMALL)
        pen.text(str(result.score), 180, y, c.CREAM, align=RIGHT)
        if result.resigned:
            pen.text("Resigned", 190, y + 1, c.PINK, SMALL)
        elif rules_of(self._game).contest:
            pen.text("Won" if result.won else "Lost", 190, y, c.LIME if result.won else c.PINK)
        if result.assisted:
            pen.text("*", 236, y, c.SKY)
