"""The scoring box, which ends every game."""

from typing import TYPE_CHECKING

from retro.calc import art
from retro.calc.page import BarItem, Page
from retro.calc.reading import Closing
from retro.calc.screen import ANY_KEY, Screen, centred
from retro.calc.solving import Reviewing
from retro.games.calculation import WINNING_SCORE
from retro.hardware.bitmap import Rect
from retro.hardware.events import ARROWS

if TYPE_CHECKING:
    from retro.calc.program import Calc
    from retro.calc.table import Table

# After a game that ends by itself, keys are dropped until they have stopped for a moment.
QUIET_FRAMES, LONGEST_DEAFNESS = 45, 150
_BOX = centred(58, 18)
_KEYS = {
    **{"Q": "exit", "R": "replay", "F1": "help", "F9": "deal", "F10": "menu"},
    **{"F5": "review", "F7": "undo", "UNDO": "undo"},
    **{"PAD_Y": "review", "PAD_L": "undo", "PAD_START": "menu", "PAD_B": "menu"},
    **{"PAD_X": "help", "PAD_R": "redo"},
}


class ScoringBox(Screen):
    keys = _KEYS

    def __init__(self, calc: "Calc", table: "Table") -> None:
        super().__init__(calc)
        self._table = table
        self._attempt = table.attempt
        self._won = self._attempt.score == WINNING_SCORE
        self._resigned = bool(self._attempt.match.forfeit)
        self._age = 0
        self._deaf_until = 0 if self._resigned else QUIET_FRAMES
        self._follow_device()
        if not self._resigned:
            calc.sound("win" if self._won else "dead-end")

    @property
    def listening(self) -> bool:
        return self._age >= self._deaf_until

    def tick(self) -> None:
        self._age += 1

    def _follow_device(self) -> None:
        """A gamepad's cross picks a button. On the keyboard, an arrow is a key like any other."""
        self.focus = (self.focus or ANY_KEY) if self.calc.on_gamepad else None

    def key(self, name: str, repeated: bool) -> None:
        if not self.listening:
            self._deaf_until = min(self._age + QUIET_FRAMES, LONGEST_DEAFNESS)
            return
        if name not in ARROWS:
            self._follow_device()
        super().key(name, repeated)

    def do(self, command: str) -> None:
        calc, attempt = self.calc, self._attempt
        if command == ANY_KEY:
            calc.new_game()
        elif command == "replay":
            calc.deal(attempt.match.deal, attempt.replays + 1)
        elif command == "exit":
            calc.show(Closing(calc), alone=True)
        elif command == "review" and not self._won:
            calc.show(Reviewing(calc, self._table))
        elif command == "undo" and not self._resigned:
            calc.back()
            self._table.do("undo")

    def paint(self, page: Page) -> None:
        box, attempt = _BOX, self._attempt
        page.panel(box, "Scoring", "box")
        page.centre(box.y + 2, self._announcement(), "box")
        self._paint_figures(page, box.x + 26, box.y + 4)
        page.button(box.x + 3, box.y + 11, 10, "[Q] Exit", "exit")
        page.button(box.x + 16, box.y + 11, 12, "[R] Replay", "replay")
        page.button(box.x + 31, box.y + 11, 23, "[Any key] New deal", ANY_KEY)
        page.rule(box, box.y + 13, "box")
        pad = self.calc.on_gamepad
        review, undo = ("Y", "L") if pad else ("F5", "F7")
        page.button(
            box.x + 3, box.y + 15, 25, f"[{review}] Where did I lose it?", "review", not self._won
        )
        page.button(box.x + 31, box.y + 15, 10, f"[{undo}] Undo", "undo", not self._resigned)
        page.button(box.x + 44, box.y + 15, 10, "[B] Menu" if pad else "[F10] Menu", "menu")
        if attempt.counted != attempt.score:
            page.centre(box.y + 3, f"The average keeps its first score, {attempt.counted}.", "box")
        keys: list[BarItem] = [
            ("Q", "Exit", ""),
            ("R", "Replay", ""),
            ("Other keys", "New deal", ""),
        ]
        if pad:
            keys = [("↑↓←→", "Pick", ""), ("A", "Choose", "")]
        self.key_bar(page, keys, [("F9", "Deal", "deal")])

    def _announcement(self) -> str:
        if self._won:
            return "[♥] ♣ [♦] ♠  *You win!*  ♠ [♦] ♣ [♥]"
        return "*You quit this game.*" if self._resigned else "*Dead end: no card can be played.*"

    def _paint_figures(self, page: Page, x: int, y: int) -> None:
        attempt, average = self._attempt, self.calc.average
        display = Rect(_BOX.x + 3, y, 22, 4)
        page.fill(display, "field")
        art.lettering(page, y, list(str(attempt.score)), display, shadow=False)
        filled = round((_BOX.w - 7) * average.score / WINNING_SCORE)
        page.write(display.x, y + 5, "■" * (_BOX.w - 7), "gauge.empty")
        page.write(display.x, y + 5, "■" * filled, "gauge")
        games = f"{average.games} game{'s' * (average.games != 1)}"
        figures = {
            "This game" + ", assisted" * attempt.session.assisted: str(attempt.score),
            f"Average of {games}": figure(average.score),
            "Percentage of 300": figure(100 * average.score / WINNING_SCORE) + "%",
            "Replays": str(attempt.replays),
        }
        for down, (label, value) in enumerate(figures.items()):
            page.say(
                x + 1, y + down, f"{label} ".ljust(27 - len(value), "·") + f" *{value}*", "box"
            )


def figure(value: float) -> str:
    """To one decimal place, if it has one."""
    return f"{value:.1f}".removesuffix(".0")
