"""The statistics of every game ever finished, and where their records are."""

from retro.calc.attempt import CATEGORY
from retro.calc.page import ABOVE_BAR, Page, wrapped
from retro.calc.scoring import figure
from retro.calc.screen import ANY_KEY, Screen, Shell
from retro.machines.bitmap import Rect
from retro.store import Store, Tally

_LABELS = ("Played", "Won", "Share won", "Streak", "Best streak", "Best score", "Average")


def _column(tally: Tally) -> list[str]:
    share = figure(100 * tally.won / tally.played) + "%" if tally.played else "-"
    best = "-" if tally.best is None else tally.best
    average = "-" if tally.average is None else figure(tally.average)
    return list(
        map(str, (tally.played, tally.won, share, tally.streak, tally.best_streak, best, average))
    )


class StatisticsBox(Screen):
    def __init__(self, shell: Shell, store: Store) -> None:
        super().__init__(shell)
        self._statistics = store.statistics(CATEGORY)
        self._recent = store.recent(CATEGORY, len(_LABELS))
        self._place = wrapped(store.place(CATEGORY), 66)[:6]

    def do(self, command: str) -> None:
        self.shell.back()

    def paint(self, page: Page) -> None:
        height = 16 + len(self._place)
        box = Rect(3, (23 - height) // 2, 73, height)
        page.panel(box, "Statistics", "box")
        self._paint_tallies(page, box.x + 3, box.y + 2)
        self._paint_recent(page, box.x + 33, box.y + 2)
        page.rule(box, box.y + 12, "box", "Records of finished games are kept in")
        for y, line in enumerate(self._place, box.y + 14):
            page.write(box.x + (box.w - len(self._place[0])) // 2, y, line, "box.bright")
        page.spot(ANY_KEY, ABOVE_BAR)
        self.key_bar(page, [("Any key", "Go back", ANY_KEY)])

    def _paint_tallies(self, page: Page, x: int, y: int) -> None:
        page.say(x, y, f"{{{'Unaided':>18}{'Assisted':>10}}}", "box")
        page.write(x, y + 1, "─" * 28, "box")
        rows = zip(_LABELS, *map(_column, self._statistics), strict=True)
        for down, (label, plain, assisted) in enumerate(rows, 2):
            page.say(x, y + down, f"{label:<11}*{plain:>7}{assisted:>10}*", "box")

    def _paint_recent(self, page: Page, x: int, y: int) -> None:
        page.write(x, y, f"{'Latest':<10}{'Deal':>10}{'Score':>6}", "box.head")
        page.write(x, y + 1, "─" * 37, "box")
        for down, game in enumerate(self._recent, 2):
            remark = " ".join(["quit"] * game.resigned + ["aided"] * game.assisted)
            page.say(
                x, y + down, f"{game.date:<10}{game.deal:>10}*{game.score:>6}* {remark}", "box"
            )
        if not self._recent:
            page.write(x, y + 2, "No game is finished yet.", "box")
