"""The statistics of all the games, a line each."""

from functools import partial

from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, fitting, palette as c
from retro.cardpro.screens.results import Results, draw_list
from retro.cardpro.ui import Screen, Shell, Spot, button, in_a_row, texts
from retro.games import TITLES
from retro.play import progress
from retro.play.history import History
from retro.play.results import SLICES_AT_ONCE, SLICES_WHILE_WAITING
from retro.store.tally import EVERY_LEVEL, Tally

_COLUMNS = {"Played": 160, "Won": 187, "Streak/top": 237, "Best": 269, "Average": 309}


def _row(number: int) -> Rect:
    return Rect(7, 47 + 14 * number, 304, 14)


def _figures(game: str, tally: Tally) -> list[str]:
    if not tally.played:
        return ["-"] * len(_COLUMNS)
    shown = progress.figures(game, tally)
    streaks = f"{tally.streak}/{tally.best_streak}" if "Streak" in shown else "-"
    best, mean = shown.get("Best score", "-"), shown.get("Average", "-")
    return [shown.get("Played", "-"), shown.get("Won", "-"), streaks, best, mean]


def _draw_figures(pen: Pen, figures: list[str], y: int) -> None:
    for figure, x in zip(figures, _COLUMNS.values(), strict=True):
        font = fitting(figure, 40 if "/" in figure or x > 300 else 24)
        pen.text(figure, x, y, c.GREY if figure == "-" else c.CREAM, font, RIGHT)


class Statistics(Screen):
    default = "done"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._assisted = False
        self.uncovered()

    def uncovered(self) -> None:
        self._histories: dict[str, History] = {}
        self._read(SLICES_AT_ONCE)

    def step(self) -> None:
        self._read(SLICES_WHILE_WAITING)

    def _read(self, slices: int) -> None:
        for game in TITLES:
            if game not in self._histories:
                results = self.shell.games.results(game)
                if results.work(slices):
                    return
                self._histories[game] = results.history

    def spots(self) -> list[Spot]:
        rows = [Spot(game, _row(n), partial(self._open, game)) for n, game in enumerate(TITLES)]
        buttons = [
            button("Unaided", partial(self._show, assisted=False), lit=not self._assisted),
            button("Assisted", partial(self._show, assisted=True), lit=self._assisted),
            button("Done", self.back),
        ]
        return rows + in_a_row(buttons, 160, 240, gap=8)

    def _show(self, assisted: bool) -> None:
        self._assisted = assisted

    def _open(self, game: str) -> None:
        self.shell.push(Results(self.shell, game, self._assisted))

    def draw(self, pen: Pen) -> None:
        note = "Assisted: with a hint, an undo or the demo, or a deal played again."
        note = note if self._assisted else "Click a game for its progress and its history."
        if (spot := self.pointed_spot()) and spot.name in TITLES:
            note = f"Best and average are {texts.paragraphs(spot.name, 'score')[0]}."
        draw_list(self, pen, "Statistics", note)
        for heading, x in _COLUMNS.items():
            pen.text(heading, x, 38, c.GOLD, SMALL, RIGHT)
        for number, game in enumerate(TITLES):
            y, history = _row(number).y + 3, self._histories.get(game)
            pen.text(TITLES[game], 10, y)
            if history is None:
                if behind := self.shell.games.results(game).behind:
                    pen.text(f"adding up: {behind:,} to go", 309, y + 1, c.SKY, SMALL, RIGHT)
                continue
            figures = _figures(game, history.tally(EVERY_LEVEL, self._assisted))
            if len(history.levels) > 1:
                figures[2:] = ["", "", ""]
                pen.text("click for each level", 309, y + 1, c.SKY, SMALL, RIGHT)
            _draw_figures(pen, figures, y)
