"""The statistics of every game ever finished, with bar charts of block characters."""

from retro.calc.boxes import Question
from retro.calc.history import HistoryBox, result_line
from retro.calc.page import ABOVE_BAR, Page, wrapped
from retro.calc.screen import ANY_KEY, Screen, Shell
from retro.machines.bitmap import Rect
from retro.play import progress
from retro.play.categories import CALC
from retro.play.results import SLICES_WHILE_WAITING
from retro.store.tally import EVERY_LEVEL, FORM

_LATEST, _CHART_ROWS, _BANDS = 7, 5, 10


class StatisticsBox(Screen):
    keys = dict.fromkeys(("F5", "PAD_Y"), "history")
    keys |= dict.fromkeys(("F6", "PAD_R"), "assisted")
    keys |= dict.fromkeys(("F8", "PAD_L"), "clear")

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
        height = 19 + len(self._place)
        box = Rect(3, (24 - height) // 2, 73, height)
        page.panel(box, "Statistics", "box")
        if behind := self._results.behind:
            page.centre(box.y + 8, f"Adding up the records: *{behind:,}* to go", "box")
        else:
            self._paint_tallies(page, box.x + 3, box.y + 1)
            self._paint_recent(page, box.x + 33, box.y + 1)
            self._paint_charts(page, box, box.y + 9)
        page.rule(box, box.y + 17, "box", "Records of finished games are kept in")
        for y, line in enumerate(self._place, box.y + 18):
            page.write(box.x + (box.w - len(self._place[0])) // 2, y, line, "box.bright")
        page.spot(ANY_KEY, ABOVE_BAR)
        keys = "YRL" if self.shell.on_gamepad else ("F5", "F6", "F8")
        labels = "History", "Unaided" if self._assisted else "Assisted", "Clear"
        extras = list(zip(keys, labels, ("history", "assisted", "clear"), strict=True))
        self.key_bar(page, [("Any key", "Go back", ANY_KEY)], extras)

    def _paint_tallies(self, page: Page, x: int, y: int) -> None:
        page.say(x, y, f"{{{'Unaided':>18}{'Assisted':>10}}}", "box")
        tallies = (self._results.history.tally(EVERY_LEVEL, was) for was in (False, True))
        plain, assisted = (progress.figures(CALC, tally) for tally in tallies)
        for down, label in enumerate(plain, 1):
            page.say(x, y + down, f"{label:<11}*{plain[label]:>7}{assisted[label]:>10}*", "box")

    def _paint_recent(self, page: Page, x: int, y: int) -> None:
        page.write(x, y, f"{'Latest':<10}{'Deal':>10}{'Score':>6}", "box.head")
        latest = self._results.history.games[-_LATEST:]
        for down, game in enumerate(reversed(latest), 1):
            page.say(x, y + down, result_line(game), "box")
        if not latest:
            page.write(x, y + 1, "No game is finished yet.", "box")

    def _paint_charts(self, page: Page, box: Rect, y: int) -> None:
        tally, steps = self._results.history.tally(EVERY_LEVEL, self._assisted), 2 * _CHART_ROWS
        kind = "assisted" if self._assisted else "unaided"
        page.rule(box, y, "box")
        form, spread = Rect(box.x + 3, y + 1, FORM + 2, _CHART_ROWS + 1), box.x + 38
        page.say(form.x, y, f" {{Recent form, {kind}}} ", "box")
        heights = progress.form(CALC, tally, steps)
        styles = ["chart.won" if won else "chart" for won, _ in tally.form]
        blanks = [(0, "chart")] * (FORM - len(heights))
        _bars(page, form, [*blanks, *zip(heights, styles, strict=True)], 1)
        page.say(form.x, form.bottom, "older".ljust(form.w - 5) + "newer", "box")
        page.say(spread, y, f" {{Spread of scores, {kind}}} ", "box")
        low, high, heights = progress.spread(CALC, tally, _BANDS, steps)
        bars = [(height, "chart") for height in heights]
        _bars(page, form._replace(x=spread), bars, FORM // _BANDS)
        page.say(spread, form.bottom, f" {low:<14}{high // 2:<13}{high:>3}", "box")


def _bars(page: Page, area: Rect, bars: list[tuple[int, str]], width: int) -> None:
    """Heights are in half rows."""
    page.fill(area, "chart")
    for place, (height, style) in enumerate(bars):
        for row in range((height + 1) // 2):
            block = "█" if height >= 2 * row + 2 else "▄"
            cells = block * (width - 1) + (block if width == 1 else " ")
            page.write(area.x + 1 + width * place, area.bottom - 1 - row, cells, style)
