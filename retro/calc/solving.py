"""The boxes that ask a solver: for a winnable deal, and for where a game was lost."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic

from retro.bots.thinking import Answer, Thinking, ThinkingTask
from retro.calc.coach import SLICES_A_FRAME, described
from retro.calc.page import Page, wrapped
from retro.calc.screen import BACK_KEYS, Screen, Shell, centred
from retro.calc.table_words import move_words
from retro.games import calculation
from retro.machines.reading import Section
from retro.match import Match
from retro.play import coaching
from retro.support.words import sentence

if TYPE_CHECKING:
    from retro.bots.solvers import Review

GoOn = Callable[["Review"], None]  # from the last position that can be won

_SPINNER = "|/-\\"
_FRAMES_A_TURN = 8


class _BusyBox(Screen, Generic[Answer]):
    keys = BACK_KEYS

    def __init__(self, shell: Shell, doing: str, thinking: Thinking[Answer]) -> None:
        super().__init__(shell)
        self.focus = "back"
        self._doing = doing
        self._task = ThinkingTask(thinking, SLICES_A_FRAME)
        self._frames = 0

    def tick(self) -> None:
        self._frames += 1
        if self._task.step():
            self.shell.back()
            self.on_answer(self._task.answer)
        elif self._frames % _FRAMES_A_TURN == 0:
            self.shell.repaint()

    @abstractmethod
    def on_answer(self, answer: Answer) -> None: ...
    def paint(self, page: Page) -> None:
        box = centred(44, 7)
        spinner = _SPINNER[self._frames // _FRAMES_A_TURN % len(_SPINNER)]
        page.panel(box, "Please wait", "box")
        page.centre(box.y + 2, f"{self._doing}  [{spinner}]", "box")
        page.button(box.centre[0] - 7, box.y + 4, 14, "Cancel", "back")
        self.choice_bar(page)

    def tell(self, page: Page) -> list[Section]:
        return [Section("Now", [f"{self._doing}."])]


class FindingDeal(_BusyBox[int]):
    def __init__(self, shell: Shell, search: Thinking[int]) -> None:
        super().__init__(shell, "Finding a deal that can be won", search)

    def on_answer(self, answer: int) -> None:
        self.shell.deal(answer)


class Reviewing(_BusyBox["Review | None"]):
    def __init__(self, shell: Shell, match: Match, go_on: GoOn) -> None:
        super().__init__(shell, "Looking back over the game", coaching.find_loss(match))
        self._match, self._go_on = match, go_on

    def on_answer(self, answer: "Review | None") -> None:
        self.shell.show(ReviewBox(self.shell, self._match, self._go_on, answer))


class ReviewBox(Screen):
    keys = BACK_KEYS

    def __init__(self, shell: Shell, match: Match, go_on: GoOn, review: "Review | None") -> None:
        super().__init__(shell)
        self.focus = "go-on" if review else "back"
        self._match, self._go_on, self._review = match, go_on, review

    def do(self, command: str) -> None:
        if command == "go-on" and self._review:
            self._go_on(self._review)
        else:
            super().do(command)

    def _findings(self, describe: coaching.Describe) -> tuple[str, str]:
        """The verdict, and the better move if one was found."""
        match, review = self._match, self._review
        verdict = coaching.verdict(match, review, describe)
        if not review:
            return verdict, ""
        better = describe(calculation.view(match.states[review.kept]), review.moves[0])
        when = "next" if match.history[review.kept] == "resign" else "instead"
        return verdict, f"{better} {when} leads to a win, if you know the order of the hand."

    def tell(self, page: Page) -> list[Section]:
        findings = filter(None, self._findings(move_words))
        return [Section("Review", [*map(sentence, findings)])]

    def paint(self, page: Page) -> None:
        verdict, advice = self._findings(described)
        lines = [f"*{line}*" for line in wrapped(verdict, 48)]
        if advice:
            lines += ["", *wrapped(advice, 48)]
        box = centred(56, len(lines) + 6)
        page.panel(box, "Where did I lose it?", "box")
        for down, line in enumerate(lines, 2):
            page.say(box.x + 4, box.y + down, line, "box")
        if self._review:
            page.button(box.x + 4, box.bottom - 3, 24, "Go on from there", "go-on")
        page.button(box.right - 19, box.bottom - 3, 14, "Back", "back")
        self.choice_bar(page)
