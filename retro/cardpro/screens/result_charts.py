"""The charts of one level of a game: its recent form, and the spread of its scores."""

from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, charts, palette as c
from retro.play import progress
from retro.play.categories import scale_of
from retro.play.history import History
from retro.store.tally import FORM

_WHOLE, _LEFT, _RIGHT = Rect(8, 75, 303, 33), Rect(10, 75, 154, 33), Rect(170, 75, 138, 33)
_BANDS = 15


class ResultCharts:
    """Each appears only when it has something to show, and one that is alone takes the width."""

    def __init__(self, game: str, history: History, level: str, assisted: bool) -> None:
        self._game, self._tally = game, history.tally(level, assisted)
        scores, room = progress.are_scores_comparable(history, level), _WHOLE.h - charts.MARGIN
        self._scores = scores
        self._form = progress.form(game, self._tally, room, scores)
        self._spread = progress.spread(game, self._tally, _BANDS, room) if scores else None

    @property
    def any(self) -> bool:
        return bool(self._form or self._spread)

    def tell(self) -> list[str]:
        told = [progress.form_words(self._game, self._tally, self._scores)] if self._form else []
        return [*told, progress.spread_words(self._tally)] if self._spread else told

    def draw(self, pen: Pen) -> None:
        if self._form:
            self._draw_form(pen, _LEFT if self._spread else _WHOLE)
        if self._spread:
            self._draw_spread(pen, _RIGHT if self._form else _WHOLE, self._spread)

    def _draw_form(self, pen: Pen, box: Rect) -> None:
        if progress.has_losses(self._game):
            shades = [charts.GREEN if mark.won else charts.RED for mark in self._tally.form]
            legend = "wins are green; the latest is last"
        else:
            shades, legend = [charts.GOLD] * len(self._form), "the latest is last"
        pen.text("Recent form", box.x, box.y - 9, c.GOLD, SMALL)
        charts.bar_chart(pen, box, list(zip(self._form, shades, strict=True)), FORM)
        pen.centred(legend, box.centre[0], box.bottom + 3, c.SILVER, SMALL)

    def _draw_spread(self, pen: Pen, box: Rect, spread: progress.Spread) -> None:
        bars, y = [(height, charts.BLUE) for height in spread.heights], box.bottom + 3
        pen.text("Spread of scores", box.x, box.y - 9, c.GOLD, SMALL)
        charts.bar_chart(pen, box, bars, len(bars))
        pen.text(str(spread.low), box.x + 1, y, c.WHITE, SMALL)
        pen.centred(scale_of(self._game).unit, box.centre[0], y, c.SILVER, SMALL)
        pen.text(str(spread.high), box.right - 1, y, c.WHITE, SMALL, RIGHT)
