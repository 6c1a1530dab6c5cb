"""The boxes that ask a solver: for a winnable deal, and for where a game was lost."""

from abc import abstractmethod
from collections.abc import Callable
from typing import TYPE_CHECKING, Generic

from retro.bots.thinking import Answer, Thinking, ThinkingTask
from retro.calc.coach import SLICES_A_FRAME
from retro.calc.page import Page
from retro.calc.screen import BACK_KEYS, Screen, Shell, centred
from retro.machines.reading import Section
from retro.match import Match

if TYPE_CHECKING:
    from retro.bots.remarks import Loss

GoOn = Callable[["Loss"], None]  # from the position before the move that lost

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


class Reviewing(_BusyBox["Loss"]):
    def __init__(self, shell: Shell, match: Match, go_on: GoOn) -> None:
        from retro.play import losses

        super().__init__(shell, "Looking back over the game", losses.explain(match))
        self._match, self._go_on = match, go_on

    def on_answer(self, answer: "Loss") -> None:
        from retro.calc.review import Review

        self.shell.show(Review(self.shell, self._match, answer, self._go_on))
