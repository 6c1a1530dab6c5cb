"""The statistics of every game ever finished, with bar charts of block characters."""

from collections import Counter
from collections.abc import Mapping
from itertools import islice

from retro.calc.boxes import Question
from retro.calc.history import HistoryBox, outcome, result_words
from retro.calc.page import ABOVE_BAR, Page, wrapped
from retro.calc.screen import ANY_KEY, Screen, Shell
from retro.calc.words import figure_words, listed, plain
from retro.machines.bitmap import Rect
from retro.machines.reading import Section
from retro.play import progress
from retro.play.categories import CALC
from retro.play.results import SLICES_WHILE_WAITING
from retro.store.log import Event
from retro.store.tally import EVERY_LEVEL, FORM
from retro.support.words import plural

_LATEST, _CHART_ROWS, _BANDS = 6, 5, 10
_FIGURES_HEIGHT, _CHARTS_HEIGHT = 8, 8
_KEPT_IN = "Records of finished games are kept in"


class StatisticsBox(Screen):
    keys = dict.fromkeys(("F5", "PAD_Y"), "history")
    keys |= dict.fromkeys(("F6", "PAD_R"), "assisted")
    keys |= dict.fromkeys(("F8", "PAD_L"), "clear")
    labels: Mapping[str, str] = {"clear": "Clear the statistics"}

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._results, self._assisted = shell.games.results(CALC), False
        self._place = wrapped(self._results.files.place, 69)[:4]
        self._results.work()

    def tick(self) -> None:
        if self._results.behind:
            self._results.work(SLICES_WHILE_WAITING)
            self.shell.repaint()

    def do(self, command: str) -> None:
        if command in ("history", "clear") and self._results.behind:
            return
        if command == "history":
            self.shell.show(HistoryBox(self.shell))
        elif command == "assisted":
            self._assisted = not self._assisted
        elif command == "clear":
            asked = ["Clear the figures and the history?", "Saved games and the calendar stay."]
            self.shell.show(Question(self.shell, "Clear", asked, "Keep them", self._results.clear))
        else:
            self.shell.back()

    def paint(self, page: Page) -> None:
        form, spread = self._charts()
        place = _FIGURES_HEIGHT + (_CHARTS_HEIGHT if form or spread else 0)
        height = place + len(self._place) + 2
        box = Rect(3, (24 - height) // 2, 73, height)
        page.panel(box, "Statistics", "box")
        if behind := self._results.behind:
            page.prose(box.y + 4, [f"Adding up the records: *{behind:,}* to go"])
        elif not self._results.history.played():
            page.prose(box.y + 4, ["No game is finished yet."])
        else:
            self._paint_tallies(page, box.x + 3, box.y + 1)
            self._paint_recent(page, box.x + 38, box.y + 1)
        if form or spread:
            self._paint_charts(page, box, form, spread)
        page.rule(box, box.y + place, "box", _KEPT_IN)
        for y, line in enumerate(self._place, box.y + place + 1):
            page.write(box.x + (box.w - len(self._place[0])) // 2, y, line, "box.bright")
        page.spot(ANY_KEY, ABOVE_BAR)
        keys = "YRL" if self.shell.on_gamepad else ("F5", "F6", "F8")
        labels = "History", "Unaided" if self._assisted else "Assisted", "Clear"
        extras = list(zip(keys, labels, ("history", "assisted", "clear"), strict=True))
        self.key_bar(page, [("Any key", "Go back", ANY_KEY)], extras)

    @property
    def _kind(self) -> str:
        return "assisted" if self._assisted else "unaided"

    def _latest(self) -> list[Event]:
        games = reversed(self._results.history.games)
        return list(islice((g for g in games if g.details.assisted == self._assisted), _LATEST))

    def _charts(self) -> tuple[list[int], progress.Spread | None]:
        if self._results.behind:
            return [], None
        tally, steps = self._results.history.tally(EVERY_LEVEL, self._assisted), 2 * _CHART_ROWS
        return progress.form(CALC, tally, steps), progress.spread(CALC, tally, _BANDS, steps)

    def _paint_tallies(self, page: Page, x: int, y: int) -> None:
        page.say(x, y, f"{{{'Unaided':>18}{'Assisted':>10}}}", "box")
        tallies = (self._results.history.tally(EVERY_LEVEL, was) for was in (False, True))
        unaided, assisted = (progress.figures(CALC, tally) for tally in tallies)
        for down, label in enumerate(unaided, 1):
            page.say(x, y + down, f"{label:<11}*{unaided[label]:>7}{assisted[label]:>10}*", "box")

    def _paint_recent(self, page: Page, x: int, y: int) -> None:
        for down in range(_LATEST + 1):
            page.write(x - 3, y + down, "│", "box.frame")
        page.write(x, y, f"{'Latest, ' + self._kind:<17}{'Score':>6}", "box.head")
        latest = self._latest()
        for down, game in enumerate(latest, 1):
            line = f"{game.day:<17}*{game.details.score:>6}*  {outcome(game)}"
            page.say(x, y + down, line, "box")
        if not latest:
            page.write(x, y + 1, "None yet.", "box")

    def _paint_charts(
        self, page: Page, box: Rect, form: list[int], spread: progress.Spread | None
    ) -> None:
        kind, y = self._kind, box.y + _FIGURES_HEIGHT
        page.rule(box, y, "box")
        area = Rect(box.x + (3 if form and spread else 20), y + 1, FORM + 2, _CHART_ROWS + 1)
        if form:
            marks = self._results.history.tally(EVERY_LEVEL, self._assisted).form
            styles = ["chart.won" if mark.won else "chart" for mark in marks]
            blanks = [(0, "chart")] * (FORM - len(form))
            page.say(area.x, y, f" {{Recent form, {kind}}} ", "box")
            _bars(page, area, [*blanks, *zip(form, styles, strict=True)], 1)
            page.say(area.x, area.bottom, "older".ljust(area.w - 5) + "newer", "box")
            area = area._replace(x=box.x + 38)
        if spread:
            low, high, heights = spread
            page.say(area.x, y, f" {{Spread of scores, {kind}}} ", "box")
            _bars(page, area, [(height, "chart") for height in heights], FORM // _BANDS)
            page.say(area.x, area.bottom, f" {low:<14}{high // 2:<13}{high:>3}", "box")

    # In plain words

    def tell(self, page: Page) -> list[Section]:
        place = Section("Records", [f"{_KEPT_IN} {self._results.files.place}."])
        if page.lines:  # There are no figures yet.
            return [*super().tell(page), place]
        kind = self._kind
        games = enumerate(self._latest(), 1)
        latest = [f"Recent {kind} game {number}: {result_words(game)}." for number, game in games]
        return [
            *(self._tell_tally(assisted) for assisted in (False, True)),
            Section(f"Latest {kind} games", latest or [f"There is no recent {kind} game."]),
            Section("Charts", self._tell_charts()),
            place,
        ]

    def _tell_tally(self, assisted: bool) -> Section:
        tally = self._results.history.tally(EVERY_LEVEL, assisted)
        kind, figures = "Assisted" if assisted else "Unaided", progress.figures(CALC, tally)
        named = {f"{kind}, {label.lower()}": value for label, value in figures.items()}
        told = figure_words(named) if tally.played else [f"No {kind.lower()} game is finished."]
        return Section(f"{kind} games", told)

    def _tell_charts(self) -> list[str]:
        (form, spread), told = self._charts(), []
        tally = self._results.history.tally(EVERY_LEVEL, self._assisted)
        if form:
            scores = listed(str(mark.score or 0) for mark in tally.form)
            told.append(f"Recent {self._kind} scores, from the oldest: {scores}.")
        if spread:
            low, size, bands = spread.low, spread.high - spread.low + 1, len(spread.heights)
            games = Counter[int]()
            for score, count in tally.spread.items():
                games[(score - low) * bands // size] += count
            for band, count in sorted(games.items()):
                first, beyond = (low - (-edge * size // bands) for edge in (band, band + 1))
                scored = f"scored from {first} to {beyond - 1}"
                told.append(f"{plural(count, f'{self._kind} game')} {scored}.")
        return told

    def asked(self, page: Page) -> str:
        if self._results.behind:
            return "Adding up the records."
        return plain(page.lines[0]) if page.lines else f"Statistics, with {self._kind} games shown."

    def label(self, spot: str) -> tuple[str, str] | None:
        other = "unaided" if self._assisted else "assisted"
        return ("Commands", f"Show {other} games") if spot == "assisted" else None


def _bars(page: Page, area: Rect, bars: list[tuple[int, str]], width: int) -> None:
    """Heights are in half rows."""
    page.fill(area, "chart")
    for place, (height, style) in enumerate(bars):
        for row in range((height + 1) // 2):
            block = "█" if height >= 2 * row + 2 else "▄"
            cells = block * (width - 1) + (block if width == 1 else " ")
            page.write(area.x + 1 + width * place, area.bottom - 1 - row, cells, style)
