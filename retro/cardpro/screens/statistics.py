"""Statistics for every game, and each game's latest results."""

from functools import partial

from retro.bots.players import NAMES
from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, fitting
from retro.cardpro.graphics import palette as c
from retro.cardpro.ui import texts
from retro.cardpro.ui.screen import ANSWER, Screen, Shell, draw_wallpaper
from retro.cardpro.ui.spots import Pager, Spot, button, in_a_row
from retro.games import TITLES, rules_of
from retro.match import BadRecord, Match
from retro.store import Result, Tally
from retro.words import capitalised

_PANEL = Rect(2, 30, 314, 190)
_COLUMNS = {"Played": 160, "Won": 187, "Streak/top": 237, "Best": 269, "Average": 309}
_RESULT_COLUMNS = {"Date": 11, "Deal": 158, "Score": 186, "Click one to watch it": 222}
_ROWS, _LEVELS_A_PAGE = 12, 4


def _row(number: int) -> Rect:
    return Rect(7, 47 + 14 * number, 304, 14)


def _figures(game: str, tally: Tally) -> list[str]:
    if not tally.played:
        return ["-"] * len(_COLUMNS)
    wins = (str(tally.won), f"{tally.streak}/{tally.best_streak}")
    return [
        str(tally.played),
        *(count if rules_of(game).contest else "-" for count in wins),
        "-" if tally.best is None else str(tally.best),
        "-" if tally.average is None else f"{tally.average:.1f}".removesuffix(".0"),
    ]


def _draw_figures(pen: Pen, figures: list[str], y: int) -> None:
    for figure, x in zip(figures, _COLUMNS.values(), strict=True):
        font = fitting(figure, 40 if "/" in figure or x > 300 else 24)
        pen.text(figure, x, y, c.GREY if figure == "-" else c.CREAM, font, RIGHT)


def _draw_columns(pen: Pen, y: int) -> None:
    for heading, x in _COLUMNS.items():
        pen.text(heading, x, y, c.GOLD, SMALL, RIGHT)


class _ListScreen(Screen):
    default = "done"

    def draw_rows(self, pen: Pen, heading: str, note: str) -> None:
        draw_wallpaper(pen)
        pen.heading(heading, 160, 8)
        pen.panel(_PANEL)
        for number, spot in enumerate(spot for spot in self.spots() if spot.label is None):
            if self.shell.cursor.points_at(spot):
                pen.fill(spot.rect, c.BLUE)
            elif number % 2 == 0:
                pen.fill(spot.rect, c.INDIGO)
        pen.paragraph(note, Rect(4, 223, 312, 16), c.CREAM, SMALL)
        self.draw_buttons(pen)


class Statistics(_ListScreen):
    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._statistics = {game: self.store.statistics(game) for game in TITLES}
        self._mixed = {game for game in TITLES if len(self.store.levels(game)) > 1}
        self._assisted = False
        self._pager = Pager(len(TITLES), _ROWS)

    @property
    def _games(self) -> list[str]:
        return list(TITLES)[self._pager.page]

    def spots(self) -> list[Spot]:
        rows = [
            Spot(game, _row(n), partial(self._open, game)) for n, game in enumerate(self._games)
        ]
        buttons = [
            button("Unaided", partial(self._show, False), lit=not self._assisted),
            button("Assisted", partial(self._show, True), lit=self._assisted),
            *self._pager.buttons(),
            button("Done", self.back),
        ]
        return rows + in_a_row(buttons, 160, 240, gap=8)

    def _show(self, assisted: bool) -> None:
        self._assisted = assisted

    def _open(self, game: str) -> None:
        self.shell.push(Results(self.shell, game, self._assisted))

    def draw(self, pen: Pen) -> None:
        note = "Assisted: with a hint, an undo or the demo, or a deal played again."
        note = note if self._assisted else "Click a game for its results."
        for spot in self.spots()[: len(self._games)]:
            if self.shell.cursor.points_at(spot):
                note = f"Best and average are {texts.paragraphs(spot.name, 'score')[0]}."
        self.draw_rows(pen, "Statistics", note)
        _draw_columns(pen, 38)
        for number, game in enumerate(self._games):
            both = self._statistics[game]
            y, tally = _row(number).y + 3, both.assisted if self._assisted else both.plain
            pen.text(TITLES[game], 10, y)
            figures = _figures(game, tally)
            if game in self._mixed:
                figures[2:] = ["", "", ""]
                pen.text("click for each level", 309, y + 1, c.SKY, SMALL, RIGHT)
            _draw_figures(pen, figures, y)


class Results(_ListScreen):
    """A game's figures level by level, if it has been played at several, and its latest results."""

    def __init__(self, shell: Shell, game: str, assisted: bool) -> None:
        super().__init__(shell)
        self._game, self._assisted = game, assisted
        levels = self.store.levels(game)
        self._levels = [
            (level, both[assisted]) for level, both in levels.items() if len(levels) > 1
        ]
        if (matches := self.store.series(game)[assisted]).played:
            self._levels = [(level, both[assisted]) for level, both in levels.items()]
            self._levels.append(("matches", matches))
        self._heading = "Level, assisted" if assisted else "Level"
        self._pager = Pager(len(self._levels), _LEVELS_A_PAGE)
        self._first_row = min(len(self._levels), _LEVELS_A_PAGE) + bool(self._levels)
        self._results = self.store.recent(game, _ROWS - self._first_row)

    def spots(self) -> list[Spot]:
        rows = [
            Spot(result.name, _row(number), partial(self._watch, result))
            for number, result in enumerate(self._results, self._first_row)
        ]
        buttons = [*self._pager.buttons(), button("Done", self.back)]
        if self._game == "cribbage":
            buttons.insert(0, button("Club figures", self._open_club_figures, "C"))
            for number, result in enumerate(self._results, self._first_row):
                review, place = partial(self._review, result), _row(number)._replace(x=275, w=36)
                rows.append(button("Review", review, name=f"review-{result.name}", rect=place))
        return rows + in_a_row(buttons, 160, 240)

    def _open_club_figures(self) -> None:
        from retro.cardpro.screens.club_statistics import ClubStatistics

        self.shell.push(ClubStatistics(self.shell, self._assisted))

    def _played(self, result: Result) -> Match | None:
        try:
            return Match.from_record(self.store.finished_record(self._game, result.name) or "")
        except BadRecord:
            self.shell.notify(f"The record of game {result.name} is missing or damaged.", ANSWER)
            return None

    def _watch(self, result: Result) -> None:
        if match := self._played(result):
            self.shell.router.watch(match, result.level)

    def _review(self, result: Result) -> None:
        if match := self._played(result):
            self.shell.router.review(match)

    def draw(self, pen: Pen) -> None:
        self.draw_rows(pen, TITLES[self._game], self._note())
        if not self._results:
            pen.centred("No finished games yet.", 160, 118, c.SILVER)
            return
        if self._levels:
            pen.text(self._heading, 11, 38, c.GOLD, SMALL)
            _draw_columns(pen, 38)
        for number, (level, tally) in enumerate(self._levels[self._pager.page]):
            label = _level_label(level)
            pen.text(label, 10, _row(number).y + 3, face=fitting(label, 124))
            _draw_figures(pen, _figures(self._game, tally), _row(number).y + 3)
        for heading, x in _RESULT_COLUMNS.items():
            pen.text(heading, x, _row(self._first_row).y - 9, c.GOLD, SMALL)
        for number, result in enumerate(self._results, self._first_row):
            self._draw_result(pen, result, _row(number).y + 3)

    def _note(self) -> str:
        starred = self._game == "cribbage" and any(result.assisted for result in self._results)
        return "* Assisted. " * starred + f"Records: {self.store.place(self._game)}"

    def _draw_result(self, pen: Pen, result: Result, y: int) -> None:
        pen.text(result.date, 10, y, c.SILVER)
        pen.text(str(result.deal), 174, y, align=RIGHT)
        pen.text(str(result.score), 208, y, c.CREAM, align=RIGHT)
        if result.resigned:
            pen.text("Resigned", 222, y + 1, c.PINK, SMALL)
        elif rules_of(self._game).contest:
            pen.text("Won" if result.won else "Lost", 222, y, c.LIME if result.won else c.PINK)
        if result.assisted and self._game == "cribbage":  # Review has the room
            pen.text("*", 266, y, c.SKY)
        elif result.assisted:
            pen.text("assisted", 308, y + 1, c.SKY, SMALL, RIGHT)


def _level_label(level: str) -> str:
    """'Jack', or for 'seconds=90,passes=3' the words '90 seconds, 3 passes'."""
    level = NAMES.get(level, level)
    parts = (" ".join(part.split("=")[::-1]) for part in level.split(","))
    return capitalised(", ".join("1 pass" if part == "1 passes" else part for part in parts))
