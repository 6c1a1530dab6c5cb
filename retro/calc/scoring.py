"""The scoring box, which ends every game."""

from collections.abc import Callable, Mapping

from retro.calc import art, table_words
from retro.calc.attempt import Attempt
from retro.calc.page import Page
from retro.calc.screen import ANY_KEY, BACK_KEYS, MENU_KEYS, UNDO_KEYS, Screen, Shell, centred
from retro.calc.solving import GoOn, Reviewing
from retro.calc.words import figure_words, plain, sentences
from retro.games.calculation import WINNING_SCORE
from retro.machines.bitmap import Rect
from retro.machines.events import ARROWS
from retro.machines.reading import Section
from retro.play import coaching, endings
from retro.play.categories import CALC
from retro.support.words import figure, plural

# After a game that ends by itself, keys are dropped until they have stopped for a moment.
QUIET_FRAMES, MAX_INPUT_LOCK_FRAMES = 45, 150
_BOX = Rect(9, 7, 62, 16)  # below the foundations, which show how far the game got
_GAUGE = 31  # cells
_KEY_BAR = [("Q", "Exit", "exit"), ("R", "Replay", "replay"), ("Other keys", "New deal", ANY_KEY)]
_PAD_BAR = [("↑↓←→", "Pick", ""), ("A", "Choose", "")]
_ROW, _GAP = 55, 3  # cells in a row of buttons, and between two of them


class ScoringBox(Screen):
    keys = MENU_KEYS | {"Q": "exit", "R": "replay", "F5": "review", "F7": "undo", "UNDO": "undo"}
    keys |= {"F6": "more", "PAD_Y": "review", "PAD_L": "undo", "PAD_B": "menu", "PAD_X": "help"}
    keys |= {"F8": "share", "PAD_R": "share"}
    is_ending = True
    labels: Mapping[str, str] = {"replay": "Replay this deal", "more": "More about this game"}

    def __init__(
        self, shell: Shell, attempt: Attempt, undo: Callable[[], None], go_on: GoOn
    ) -> None:
        super().__init__(shell)
        self._attempt, self._undo, self._go_on = attempt, undo, go_on
        self._won = attempt.score == WINNING_SCORE
        self._resigned = bool(attempt.match.forfeit)
        self._age = 0
        self._locked_until = 0 if self._resigned else QUIET_FRAMES
        # A review would give away the first move of a daily deal that is still to be played.
        is_still_to_play = attempt.session.notes.daily and not attempt.session.begun
        self._can_review = not (self._won or is_still_to_play)
        if attempt.session.notes.challenge:
            self.keys = self.keys | {"C": "compare"}
        self._adding = endings.Figures(shell.games, attempt.session)
        self._figures = self._adding.shown
        self._follow_device()
        shell.announcer.say(self._result(), urgent=True)
        if not self._resigned:
            shell.sound("win" if self._won else "dead-end")

    @property
    def accepts_input(self) -> bool:
        return self._age >= self._locked_until

    def tick(self) -> None:
        self._age += 1
        if self._adding.step():
            self.shell.repaint()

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
        elif command == "review" and self._can_review:
            shell.show(Reviewing(shell, attempt.match, self._go_on))
        elif command == "undo" and not self._resigned:
            shell.back()
            self._undo()
        elif command == "more":
            shell.show(MoreBox(shell, attempt, self._figures))

    def paint(self, page: Page) -> None:
        top, height = (_BOX.y + 1, _BOX.h - 3) if page.as_manual else (_BOX.y, _BOX.h)
        page.panel(_BOX._replace(h=height), "Scoring", "box")
        page.centre(top + 1, self._announcement(), "box")
        self._paint_figures(page, _BOX.x + 3, top + 3)
        if not page.as_manual:
            page.prose(top + 9, [self._added_line()])
        self._paint_choices(page, _BOX.x + 3, top + (9 if page.as_manual else 11))
        keys = _PAD_BAR if self.shell.on_gamepad else _KEY_BAR
        menu = "B" if self.shell.on_gamepad else "F10"
        self.key_bar(page, keys, [("F9", "Deal", "deal"), (menu, "Menu", "menu")])

    def _added_line(self) -> str:
        """One figure, or why there is none."""
        session = self._attempt.session
        if (first := self.shell.average.scores[session.notes.id]) != self._attempt.score:
            return f"The average keeps its first score, {first}."
        label = endings.DAYS if session.notes.daily else endings.WINS
        count = self._figures.get(label, "0")
        return session.uncounted or ("" if count == "0" else f"{label}: *{count}*")

    def _announcement(self) -> str:
        if self._won:
            return "[♥] ♣ [♦] ♠  *You win!*  ♠ [♦] ♣ [♥]"
        return "*You quit this game.*" if self._resigned else "*Dead end: no card can be played.*"

    def _result(self) -> str:
        return f"{plain(self._announcement())} You scored {self._attempt.score} points."

    def tell(self, page: Page) -> list[Section]:
        figures = figure_words(self._shown_figures()) + sentences(page.lines)
        foundations = table_words.foundations(self._attempt.view)
        return [Section("Result", [self._result()]), Section("Figures", figures), foundations]

    def asked(self, page: Page) -> str:
        return "Choose a new deal, replay this one, or exit." if self.accepts_input else ""

    def _shown_figures(self) -> dict[str, str]:
        attempt, average = self._attempt, self.shell.average
        return {
            "This game, assisted" if attempt.session.assisted else "This game": str(attempt.score),
            f"Average of {plural(len(average.scores), 'game')}": figure(average.score),
            f"Percentage of {WINNING_SCORE}": figure(100 * (average.score / WINNING_SCORE)) + "%",
            "Replays": str(attempt.replays),
        }

    def _paint_figures(self, page: Page, x: int, y: int) -> None:
        display = Rect(x, y, 22, 5)
        page.fill(display, "field")
        page.centre(display.bottom - 1, "points", "field", display)
        art.lettering(page, y, list(str(self._attempt.score)), display, shadow=False)
        share = self.shell.average.score / WINNING_SCORE
        for down, (label, value) in enumerate(self._shown_figures().items()):
            page.say(display.right + 2, y + down, _with_leader(label, value), "box")
        page.write(display.right + 2, y + 4, "·" * _GAUGE, "gauge.empty")
        page.write(display.right + 2, y + 4, "■" * round(_GAUGE * share), "gauge")

    def _paint_choices(self, page: Page, x: int, y: int) -> None:
        pad = self.shell.on_gamepad
        leave, replay, deal = ("", "", "") if pad else ("[Q] ", "[R] ", "[Space] ")
        review, undo, more = ("[Y] ", "[L] ", "") if pad else ("[F5] ", "[F7] ", "[F6] ")
        page.button(x, y, 12, f"{leave}Exit", "exit")
        if self._attempt.session.notes.challenge:  # The key bar still has Replay.
            page.button(x + 15, y, 13, "Compare" if pad else "[C] Compare", "compare")
        else:
            page.button(x + 15, y, 13, f"{replay}Replay", "replay")
        page.button(x + 31, y, 24, f"{deal}New deal", ANY_KEY)
        if page.as_manual:
            return
        added = [(27, f"{review}Where did I lose it?", "review")] if self._can_review else []
        added += [] if self._resigned else [(11, f"{undo}Undo", "undo")]
        added += [(11, f"{more}More", "more")]
        if self._attempt.session.begun:
            added += [(12, f"{'[R] ' if pad else '[F8] '}Share", "share")]
        if len(added) == 4:
            added[0] = 13, f"{review}Review", "review"
        x += (_ROW - sum(width + _GAP for width, _, _ in added) + _GAP) // 2
        for width, label, name in added:
            page.button(x, y + 2, width, label, name)
            x += width + _GAP


def _with_leader(label: str, value: str) -> str:
    return f"{label} ".ljust(30 - len(value), "·") + f" *{value}*"


class MoreBox(Screen):
    """All that can be said of a game that has ended."""

    keys = BACK_KEYS

    def __init__(self, shell: Shell, attempt: Attempt, figures: dict[str, str]) -> None:
        super().__init__(shell)
        self.focus = "back"
        self._hints, self._figures = attempt.hints, figures

    def tick(self) -> None:
        if self._hints.step():
            self.shell.repaint()

    def paint(self, page: Page) -> None:
        box = centred(56, 8 + len(self._figures))
        page.panel(box, "This game", "box")
        for y, (label, value) in enumerate(self._figures.items(), box.y + 2):
            page.centre(y, _with_leader(label, value), "box")
        page.prose(box.bottom - 5, [coaching.hints_words(CALC, self._hints.played)])
        page.button(box.centre[0] - 7, box.bottom - 3, 14, "Back", "back")
        self.choice_bar(page)

    def tell(self, page: Page) -> list[Section]:
        return [Section("Figures", figure_words(self._figures) + sentences(page.lines))]

    def asked(self, page: Page) -> str:
        return " ".join(sentences(page.lines))
