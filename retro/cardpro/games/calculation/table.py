"""A game of Calculation, with Finish and the ways to the school."""

from retro.bots.calculation.ending import certain_win
from retro.bots.thinking import ThinkingTask
from retro.cardpro.games.calculation.base import BaseTable
from retro.cardpro.table import Flow, Parts, pause
from retro.cardpro.ui import Spot, button
from retro.games.calculation import View

_FINISH_FRAMES = 5  # a move
_WON = "The game is won: Finish plays it out."


class Calculation(BaseTable):
    button_words = {"learn": "Learn the method", "mark": "Change pencil marks"}  # noqa: RUF012

    def __init__(self, parts: Parts) -> None:
        super().__init__(parts)
        self._searched: View | None = None
        self._search: ThinkingTask[tuple[str, ...]] | None = None
        self._win: tuple[str, ...] = ()

    def step(self) -> None:
        super().step()
        if self._searched is not self.view:
            self._searched, self._win = self.view, ()
            self._search = None if self.view.card else ThinkingTask(certain_win(self.view), 1)
        elif self._search:
            self.thinking = True
            if self._search.step():
                self._win, self._search = self._search.answer, None

    def actions(self) -> list[Spot]:
        if self._win and self._searched is self.view and not self.match.forfeit:
            return [button("Finish", lambda: self.flows.start(self._finish()), "F")]
        if self.over or self._as_manual:
            return []
        learn = button("Learn", self._open_school, "L")
        return [learn, button("Mark", self._open_marker, "K")] if self.marking else [learn]

    def _open_school(self) -> None:
        from retro.cardpro.games.calculation.school import School

        self.deselect()
        self.shell.push(School(self.shell, self.pencil))

    def _open_marker(self) -> None:
        from retro.cardpro.games.calculation.marker import Marker

        self.feedback.clear()
        self.arrange(frames=0)
        self.shell.push(Marker(self))

    def _finish(self) -> Flow:
        for move in self._win:
            yield from self.apply_move(move)
            yield from pause(self.shell.pace.frames(_FINISH_FRAMES))

    @property
    def _offers_finish(self) -> bool:
        return bool(self._win) and not self._as_manual

    def prompt(self) -> str:
        return _WON if self._offers_finish else super().prompt()

    def tell_prompt(self) -> str:
        won = f"{_WON} " if self._offers_finish and not self.feedback.selected else ""
        return won + super().tell_prompt()
