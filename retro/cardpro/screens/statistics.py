"""Statistics for every game, and each game's latest results."""

from functools import partial

from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, fitting
from retro.cardpro.graphics import palette as c
from retro.cardpro.ui import texts
from retro.cardpro.ui.screen import Screen, Shell, draw_wallpaper
from retro.cardpro.ui.spots import Pager, Spot, button, in_a_row
from retro.games import TITLES, rules_of
from retro.match import BadRecord, Match
from retro.store import Result, Tally

_PANEL = Rect(2, 30, 314, 190)
_COLUMNS = {"Played": 160, "Won": 187, "Streak/top": 237, "Best": 269, "Average": 309}
_ROWS = 12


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
        self.shell.push(Results(self.shell, game))

    def draw(self, pen: Pen) -> None:
        note = "Assisted: with a hint, an undo or the demo, or a deal played again."
        note = note if self._assisted else "Click a game for its results."
        for spot in self.spots()[: len(self._games)]:
            if self.shell.cursor.points_at(spot):
                note = f"Best and average are {texts.paragraphs(spot.name, 'score')[0]}."
        self.draw_rows(pen, "Statistics", note)
        for heading, x in _COLUMNS.items():
            pen.text(heading, x, 38, c.GOLD, SMALL, RIGHT)
        for number, game in enumerate(self._games):
            both = self._statistics[game]
            y, tally = _row(number).y + 3, both.assisted if self._assisted else both.plain
            pen.text(TITLES[game], 10, y)
            for figure, x in zip(_figures(game, tally), _COLUMNS.values(), strict=True):
                colour = c.GREY if figure == "-" else c.CREAM
                pen.text(
                    figure,
                    x,
                    y,
                    colour,
                    fitting(figure, 40 if "/" in figure or x > 300 else 24),
                    RIGHT,
                )


class Results(_ListScreen):
    def __init__(self, shell: Shell, game: str) -> None:
        super().__init__(shell)
        self._game = game
        self._results = self.store.recent(game, _ROWS)

    def spots(self) -> list[Spot]:
        rows = [
            Spot(result.name, _row(number), partial(self._watch, result))
            for number, result in enumerate(self._results)
        ]
        return rows + in_a_row([button("Done", self.back)], 160, 240)

    def _watch(self, result: Result) -> None:
        try:
            match = Match.from_record(self.store.finished_record(self._game, result.name) or "")
        except BadRecord:
            self.shell.notify(f"The record of game {result.name} is missing or damaged.")
        else:
            self.shell.router.watch(match)

    def draw(self, pen: Pen) -> None:
        self.draw_rows(pen, TITLES[self._game], f"Records: {self.store.place(self._game)}")
        if not self._results:
            pen.centred("No finished games yet.", 160, 118, c.SILVER)
            return
        for heading, x in (
            ("Date", 11),
            ("Deal", 158),
            ("Score", 186),
            ("Click one to watch it", 222),
        ):
            pen.text(heading, x, 38, c.GOLD, SMALL)
        for number, result in enumerate(self._results):
            y = _row(number).y + 3
            pen.text(result.date, 10, y, c.SILVER)
            pen.text(str(result.deal), 174, y, align=RIGHT)
            pen.text(str(result.score), 208, y, c.CREAM, align=RIGHT)
            if rules_of(self._game).contest:
                pen.text("Won" if result.won else "Lost", 222, y, c.LIME if result.won else c.PINK)
            if result.assisted:
                pen.text("assisted", 308, y + 1, c.SKY, SMALL, RIGHT)
