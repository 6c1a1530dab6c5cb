"""The statistics of all the games, a line each."""

from functools import partial

from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, fitting, palette as c
from retro.cardpro.screens.results import Results, draw_list
from retro.cardpro.ui import Screen, Shell, Spot, button, in_a_row
from retro.cardpro.ui.aloud import aloud
from retro.games import TITLES
from retro.machines.reading import Section
from retro.play import progress
from retro.play.history import History
from retro.play.results import SLICES_AT_ONCE, SLICES_WHILE_WAITING
from retro.store.tally import EVERY_LEVEL

_PLAYED_X, _WON_X, _HEADLINE_X = 162, 194, 202
_HEADLINE_WIDTH = 107
_ASSISTED = "Assisted: with a hint, an undo or the demo, or a deal played again."
_ADVICE = "Click a game for its progress and its history."


def _row(number: int) -> Rect:
    return Rect(7, 47 + 14 * number, 304, 14)


def _draw_figures(pen: Pen, game: str, history: History, assisted: bool, y: int) -> None:
    if not (tally := history.tally(EVERY_LEVEL, assisted)).played:
        return
    shown = progress.figures(game, tally)
    for label, x in (("Played", _PLAYED_X), ("Won", _WON_X)):
        figure = shown.get(label, "")
        pen.text(figure, x, y, c.CREAM, fitting(figure, 24), RIGHT)
    headline = SMALL.shortened(progress.headline(game, history, assisted), _HEADLINE_WIDTH)
    pen.text(headline, _HEADLINE_X, y + 1, c.SKY, SMALL)


class Statistics(Screen):
    title = "Statistics"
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

    def state(self) -> list[str]:
        return [f"These are your {'assisted' if self._assisted else 'unaided'} games."]

    def tell(self) -> list[Section]:
        return [Section("Now", [*self.state(), aloud(_ADVICE), _ASSISTED])]

    def label(self, spot: Spot) -> tuple[str, str]:
        if spot.name in TITLES:
            return "Games", f"{TITLES[spot.name]}: {self._figures_words(spot.name)}"
        return super().label(spot) if spot.name == "done" else ("Kinds", f"{spot.label} games")

    def _figures_words(self, game: str) -> str:
        if not (history := self._histories.get(game)):
            return "adding up"
        if not (tally := history.tally(EVERY_LEVEL, self._assisted)).played:
            other = history.tally(EVERY_LEVEL, not self._assisted).played
            kind = "unaided" if self._assisted else "assisted"
            return f"only {kind} games" if other else "none played"
        shown = progress.figures(game, tally)
        counts = {label: value for label, value in shown.items() if label in ("Played", "Won")}
        headline = progress.headline(game, history, self._assisted)
        return ". ".join(filter(None, (progress.figures_words(counts), headline)))

    def _show(self, assisted: bool) -> None:
        self._assisted = assisted

    def _open(self, game: str) -> None:
        self.shell.push(Results(self.shell, game, self._assisted))

    def draw(self, pen: Pen) -> None:
        draw_list(self, pen, self.title, _ASSISTED if self._assisted else _ADVICE)
        pen.text("Played", _PLAYED_X, 38, c.GOLD, SMALL, RIGHT)
        pen.text("Won", _WON_X, 38, c.GOLD, SMALL, RIGHT)
        for number, game in enumerate(TITLES):
            y = _row(number).y + 3
            pen.text(TITLES[game], 10, y)
            if history := self._histories.get(game):
                _draw_figures(pen, game, history, self._assisted, y)
            elif behind := self.shell.games.results(game).behind:
                pen.text(f"adding up: {behind:,} to go", 309, y + 1, c.SKY, SMALL, RIGHT)
