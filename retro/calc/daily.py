"""The calendar of daily deals, with the streak that both programs share."""

from collections.abc import Mapping
from datetime import date, timedelta

from retro.calc.page import Page
from retro.calc.screen import BACK_KEYS, CONFIRM_KEYS, Screen, Shell
from retro.calc.words import full_date
from retro.machines.bitmap import Rect
from retro.machines.reading import Section
from retro.play import daily, playback
from retro.play.categories import CALC
from retro.play.history import Day
from retro.play.today import Streak, attempt_at
from retro.store import dates
from retro.store.log import BEGUN, WON
from retro.support.words import capitalised

_BOX = Rect(11, 0, 58, 23)
_STEPS = {"LEFT": -1, "RIGHT": 1, "UP": -7, "DOWN": 7}
_LEGEND = "[♥] won  [+] won with help  [x] lost  [?] begun  [▀] on its day"


def _look(entry: Day | None) -> tuple[str, str]:
    """A day's mark, and its style."""
    if entry is None:
        return " ", "day"
    if entry.outcome == WON:
        return ("+", "day.played") if entry.assisted else ("♥", "day.won")
    return "?" if entry.outcome == BEGUN else "x", "day.played"


class DailyBox(Screen):
    keys = BACK_KEYS | dict.fromkeys(CONFIRM_KEYS, "play")
    keys |= {"PAGEUP": "earlier", "PAD_L": "earlier", "PAGEDOWN": "later", "PAD_R": "later"}
    keys |= dict.fromkeys(("S", "PAD_Y"), "share-day")
    repeating = ("earlier", "later")
    default = "play"
    labels: Mapping[str, str] = {"share-day": "Share this day's result"}

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._results = shell.games.results(CALC)
        self._picked = dates.today()
        self._streak = Streak(shell.games)
        self._load()

    def _load(self) -> None:
        self._calendar = daily.Calendar({} if self._results.work() else self._results.history.days)

    def tick(self) -> None:
        is_new_day = dates.today() != self._calendar.today
        if is_new_day:
            self._streak = Streak(self.shell.games)
        if self._results.behind or self._streak.step() or is_new_day:
            self._load()
            self._picked = self._calendar.today if is_new_day else self._picked
            self.shell.repaint()

    def _pick(self, day: date) -> None:
        self._picked = max(daily.FIRST_SHOWN, min(day, self._calendar.last_day))

    def _is_open(self, day: date) -> bool:
        return day <= self._calendar.last_day

    @property
    def _can_share(self) -> bool:
        entry = self._calendar.days.get(self._picked)
        return entry is not None and entry.outcome != BEGUN

    def _share(self) -> None:
        from retro.calc.share import ShareBox
        from retro.play.share_text import past_game

        attempt = attempt_at(self.shell.games, CALC, self._picked)
        if attempt and (session := past_game(self.shell.games, *attempt)):
            self.shell.show(ShareBox(self.shell, session))
        else:
            self.shell.notify(playback.MISSING)

    def key(self, name: str, repeated: bool) -> None:
        if name in _STEPS:
            self._pick(self._picked + timedelta(_STEPS[name]))
        else:
            super().key(name, repeated)

    def do(self, command: str) -> None:
        if command == "play" and self._is_open(self._picked):
            self.shell.daily(self._picked)
        elif command == "share-day" and self._can_share:
            self._share()
        elif command in self.repeating:
            self._pick(daily.month_after(self._picked, -1 if command == "earlier" else 1))
        elif command.startswith("day-"):
            self._pick(self._picked.replace(day=int(command[4:])))
        else:
            super().do(command)

    def paint(self, page: Page) -> None:
        x, y = _BOX.x + 5, _BOX.y + 1
        page.panel(_BOX, "Daily deal", "box")
        page.button(x, y, 6, "◄", "earlier")
        page.centre(y, f"*{self._picked:%B %Y}*", "box")
        page.button(x + 42, y, 6, "►", "later")
        for column, name in enumerate(daily.WEEKDAYS):
            page.write(x + 1 + 7 * column, y + 2, name, "box.head")
        for day, column, row in daily.month_grid(self._picked):
            self._paint_day(page, day, Rect(x + 7 * column, y + 3 + 2 * row, 6, 1))
        page.rule(_BOX, y + 15, "box", f"*{self._streak.words}*")
        page.centre(y + 16, capitalised(self._calendar.note(self._picked, "points")), "box")
        page.centre(y + 17, _LEGEND, "box")
        pad = self.shell.on_gamepad
        play, share, back = ("A", "Y", "B") if pad else ("Enter", "S", "Esc")
        entry = self._calendar.days.get(self._picked)
        label = (
            "Play this day" if not entry else "Go on" if entry.outcome == BEGUN else "Play again"
        )
        width = 20 if self._can_share else 27
        page.button(x, y + 19, width, f"[{play}] {label}", "play", self._is_open(self._picked))
        if self._can_share:
            page.button(x + 22, y + 19, 11, f"[{share}] Share", "share-day")
        page.button(x + 35, y + 19, 13, f"[{back}] Back", "back")
        month_keys = "L R" if pad else "PgUp PgDn"
        self.key_bar(page, [("↑↓←→", "Pick a day", ""), (month_keys, "Month", "")])

    def tell(self, page: Page) -> list[Section]:
        words = self._streak.words
        streak = f"Your streak is {words}." if self._streak.calendar else f"{words}."
        return [Section("Calendar", [self.asked(page), streak])]

    def asked(self, page: Page) -> str:
        note = self._calendar.note(self._picked, "points")
        return f"{self._picked:%A} {full_date(self._picked)} is picked: {note}"

    def label(self, spot: str) -> tuple[str, str] | None:
        if spot in self.repeating:
            return "Months", f"{spot.title()} month"
        if not spot.startswith("day-"):
            return None
        day = self._picked.replace(day=int(spot[4:]))
        parts = [f"{day:%A} {day.day}"] + (["today"] if day == self._calendar.today else [])
        if entry := self._calendar.days.get(day):
            parts.append(self._calendar.note(day).removesuffix("."))
            parts += [] if entry.zone is None else ["played on its day"]
        return f"Days of {day:%B %Y}", ", ".join(parts)

    def is_chosen(self, spot: str) -> bool:
        return spot == f"day-{self._picked.day}"

    def _paint_day(self, page: Page, day: date, cell: Rect) -> None:
        entry = self._calendar.days.get(day)
        mark, style = _look(entry)
        text = f" {day.day:2} {mark} "
        if day == self._picked:
            text, style = f"►{text[1:-1]}◄", "day.picked"
        page.write(cell.x, cell.y, text, style if self._is_open(day) else "day.future")
        if entry and entry.zone is not None:
            page.write(cell.x, cell.y + 1, "▀" * cell.w, "box.key")
        if self._is_open(day):
            page.spot(f"day-{day.day}", cell, above=8, below=8)
