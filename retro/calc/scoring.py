"""The scoring box, which ends every game."""

from collections.abc import Callable

from retro.calc import art
from retro.calc.attempt import Attempt
from retro.calc.page import Page
from retro.calc.screen import ANY_KEY, MENU_KEYS, UNDO_KEYS, Screen, Shell
from retro.calc.solving import GoOn, Reviewing
from retro.games.calculation import WINNING_SCORE
from retro.machines.bitmap import Rect
from retro.machines.events import ARROWS
from retro.play import coaching, progress
from retro.play.categories import CALC
from retro.support.words import figure, plural

# After a game that ends by itself, keys are dropped until they have stopped for a moment.
QUIET_FRAMES, MAX_INPUT_LOCK_FRAMES = 45, 150
_BOX = Rect(9, 7, 62, 17)  # below the foundations, which show how far the game got
_GAUGE = 31  # cells
_KEY_BAR = [("Q", "Exit", "exit"), ("R", "Replay", "replay"), ("Other keys", "New deal", ANY_KEY)]
_PAD_BAR = [("↑↓←→", "Pick", ""), ("A", "Choose", "")]


class ScoringBox(Screen):
    keys = MENU_KEYS | {"Q": "exit", "R": "replay", "F5": "review", "F7": "undo", "UNDO": "undo"}
    keys |= {"PAD_Y": "review", "PAD_L": "undo", "PAD_B": "menu", "PAD_X": "help"}
    is_ending = True

    def __init__(
        self, shell: Shell, attempt: Attempt, undo: Callable[[], None], go_on: GoOn
    ) -> None:
        super().__init__(shell)
        self._attempt, self._undo, self._go_on = attempt, undo, go_on
        self._won = attempt.score == WINNING_SCORE
        self._resigned = bool(attempt.match.forfeit)
        self._age = 0
        self._locked_until = 0 if self._resigned else QUIET_FRAMES
        self._facts = self._how_it_went()
        self._follow_device()
        if not self._resigned:
            shell.sound("win" if self._won else "dead-end")

    @property
    def accepts_input(self) -> bool:
        return self._age >= self._locked_until

    def tick(self) -> None:
        self._age += 1
        hints = self._attempt.hints
        # The first frame is skipped, since it is busy saving the game.
        spare = self._age > 1 and not self.shell.options["as-manual"]
        if spare and hints.step() and hints.played:
            self.shell.repaint()

    def _how_it_went(self) -> str:
        facts = progress.ending(self._attempt.session)
        return "  ·  ".join(f"[{fact}]" if "!" in fact else f"*{fact}*" for fact in facts if fact)

    def _follow_device(self) -> None:
        """A gamepad's cross picks a button. On the keyboard, an arrow is a key like any other."""
        self.focus = (self.focus or ANY_KEY) if self.shell.on_gamepad else None

    def key(self, name: str, repeated: bool) -> None:
        may_undo = not (self._resigned or self.shell.options["as-manual"])
        if name in UNDO_KEYS and may_undo and not repeated:
            self.do("undo")
            return
        if not self.accepts_input:
            self._locked_until = min(self._age + QUIET_FRAMES, MAX_INPUT_LOCK_FRAMES)
            return
        if name not in ARROWS:
            self._follow_device()
        super().key(name, repeated)

    def do(self, command: str) -> None:
        shell, attempt = self.shell, self._attempt
        if command == ANY_KEY:
            shell.new_game()
        elif command == "replay":
            shell.deal(attempt.match.deal, attempt.replays + 1)
        elif command == "exit":
            shell.run_command("closing")
        elif command == "review" and not self._won:
            shell.show(Reviewing(shell, attempt.match, self._go_on))
        elif command == "undo" and not self._resigned:
            shell.back()
            self._undo()

    def paint(self, page: Page) -> None:
        attempt = self._attempt
        top, height = (_BOX.y + 1, _BOX.h - 4) if page.as_manual else (_BOX.y, _BOX.h)
        page.panel(_BOX._replace(h=height), "Scoring", "box")
        page.centre(top + 1, self._announcement(), "box")
        if (first := self.shell.average.scores[attempt.session.notes.id]) != attempt.score:
            page.centre(top + 2, f"The average keeps its first score, {first}.", "box")
        elif attempt.session.uncounted:
            page.centre(top + 2, attempt.session.uncounted, "box")
        self._paint_figures(page, _BOX.x + 3, top + 3)
        if not page.as_manual:
            page.centre(top + 9, self._facts, "box")
            page.centre(top + 10, coaching.hints_words(CALC, attempt.hints.played), "box")
        self._paint_choices(page, _BOX.x + 3, top + (9 if page.as_manual else 12))
        keys = _PAD_BAR if self.shell.on_gamepad else _KEY_BAR
        self.key_bar(page, keys, [("F9", "Deal", "deal")])

    def _announcement(self) -> str:
        if self._won:
            return "[♥] ♣ [♦] ♠  *You win!*  ♠ [♦] ♣ [♥]"
        return "*You quit this game.*" if self._resigned else "*Dead end: no card can be played.*"

    def _paint_figures(self, page: Page, x: int, y: int) -> None:
        attempt, average = self._attempt, self.shell.average
        display = Rect(x, y, 22, 5)
        page.fill(display, "field")
        page.centre(display.bottom - 1, "points", "field", display)
        art.lettering(page, y, list(str(attempt.score)), display, shadow=False)
        share = average.score / WINNING_SCORE
        figures = {
            "This game, assisted" if attempt.session.assisted else "This game": str(attempt.score),
            f"Average of {plural(len(average.scores), 'game')}": figure(average.score),
            f"Percentage of {WINNING_SCORE}": figure(100 * share) + "%",
            "Replays": str(attempt.replays),
        }
        for down, (label, value) in enumerate(figures.items()):
            leader = f"{label} ".ljust(30 - len(value), "·")
            page.say(display.right + 2, y + down, f"{leader} *{value}*", "box")
        page.write(display.right + 2, y + 4, "·" * _GAUGE, "gauge.empty")
        page.write(display.right + 2, y + 4, "■" * round(_GAUGE * share), "gauge")

    def _paint_choices(self, page: Page, x: int, y: int) -> None:
        pad = self.shell.on_gamepad
        leave, replay, deal = ("", "", "") if pad else ("[Q] ", "[R] ", "[Space] ")
        review, undo, menu = ("Y", "L", "B") if pad else ("F5", "F7", "F10")
        page.button(x, y, 12, f"{leave}Exit", "exit")
        page.button(x + 15, y, 13, f"{replay}Replay", "replay")
        page.button(x + 31, y, 24, f"{deal}New deal", ANY_KEY)
        if page.as_manual:
            return
        page.button(x, y + 2, 28, f"[{review}] Where did I lose it?", "review", not self._won)
        page.button(x + 31, y + 2, 10, f"[{undo}] Undo", "undo", not self._resigned)
        page.button(x + 43, y + 2, 12, f"[{menu}] Menu", "menu")
