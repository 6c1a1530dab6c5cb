"""A challenge: the result to beat, and then the two results side by side."""

from collections.abc import Callable, Mapping

from retro.calc.history import Watching
from retro.calc.page import DOUBLE, SINGLE, Page, wrapped
from retro.calc.screen import BACK_KEYS, HELP_KEYS, Screen, Shell, centred
from retro.machines.bitmap import Rect
from retro.machines.cga import CODE_PAGE
from retro.machines.reading import Section
from retro.play.answering import Answer
from retro.play.challenge_words import Column, Summary
from retro.play.session import Session

_WIDTH, _COLUMN_WIDTH = 66, 26


class ChallengeBox(Screen):
    labels: Mapping[str, str] = {
        "answer": "Answer with your own result",
        "watch": "Watch your friend's play",
    }

    def __init__(
        self,
        shell: Shell,
        answer: Answer,
        share: Callable[[Session], None],
        play: Callable[[Session], None] | None,  # None at the end of a game, which has Replay.
    ) -> None:
        super().__init__(shell)
        self._answer, self._share, self._play = answer, share, play
        self._summary = Summary(answer, CODE_PAGE.__contains__)
        self._buttons = {"play": ("P", self._summary.play_words)} if play else {}
        if answer.finished:
            self._buttons = {"answer": ("A", "Answer"), "watch": ("W", "Watch"), **self._buttons}
        self._buttons["back"] = "Esc", "Close" if answer.finished else "Not now"
        self.keys = BACK_KEYS | HELP_KEYS | {key: name for name, (key, _) in self._buttons.items()}
        self.focus = next(iter(self._buttons))
        self.is_ending = play is None

    def do(self, command: str) -> None:
        if command == "play" and self._play:
            self._play(self._answer.start())
        elif command == "answer" and self._answer.finished:
            self._share(self._answer.finished)
        elif command == "watch" and self._answer.finished:
            self.shell.show(Watching(self.shell, self._answer.challenge.play.match))
        else:
            super().do(command)

    def paint(self, page: Page) -> None:
        summary = self._summary
        height = 3 + max(len(column.lines) for column in summary.columns)
        box = centred(_WIDTH, height + 9)._replace(y=7)  # It is below the foundations.
        page.panel(box, "Challenge", "box")
        page.centre(box.y + 1, summary.terms, "box")
        _plain_line(page, box, box.y + 3, summary.headline, "box.bright")
        left = box.centre[0] + 1 - (_COLUMN_WIDTH + 2) * len(summary.columns) // 2
        for place, column in enumerate(summary.columns):
            x = left + (_COLUMN_WIDTH + 2) * place
            _paint_column(page, Rect(x, box.y + 5, _COLUMN_WIDTH, height), column)
        self._paint_buttons(page, box)
        self.choice_bar(page, ("X" if self.shell.on_gamepad else "H", "Help", "help"))

    def _paint_buttons(self, page: Page, box: Rect) -> None:
        padding = 4 if len(self._buttons) > 3 else 6
        widths = [len(key) + 1 + len(label) + padding for key, label in self._buttons.values()]
        x = box.centre[0] + 1 - (sum(widths) + 2 * len(widths)) // 2
        for width, (name, (key, label)) in zip(widths, self._buttons.items(), strict=True):
            page.button(x, box.bottom - 3, width, f"[{key}] {label}", name)
            x += width + 2

    def tell(self, page: Page) -> list[Section]:
        return self._summary.tell()


def _plain_line(page: Page, within: Rect, y: int, text: str, style: str) -> None:
    """A name may hold stars and brackets, which must not be taken for marks."""
    page.write(within.x + (within.w - len(text)) // 2, y, text, style)


def _paint_column(page: Page, area: Rect, column: Column) -> None:
    page.frame(area, "field", DOUBLE if column.is_better else SINGLE)
    _plain_line(page, area, area.y, f" {column.name} ", "field")
    for y, line in enumerate([column.outcome, *column.lines], area.y + 1):
        _plain_line(page, area, y, line, "field")


class Refusal(Screen):
    """Why a link's challenge cannot be played."""

    keys = BACK_KEYS

    def __init__(self, shell: Shell, why: str) -> None:
        super().__init__(shell)
        self.focus, self._lines = "back", wrapped(why, 48)

    def paint(self, page: Page) -> None:
        box = centred(54, 6 + len(self._lines))
        page.panel(box, "Challenge", "box")
        page.prose(box.y + 2, self._lines)
        page.button(box.centre[0] - 7, box.bottom - 3, 14, "Close", "back")
        self.choice_bar(page)
