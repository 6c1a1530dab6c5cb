"""Hints and the demo."""

from collections.abc import Callable

from retro.bots.thinking import Advice, ThinkingTask
from retro.calc import art
from retro.games.calculation import HAND, View
from retro.play import coaching
from retro.play.session import Session

SLICES_A_FRAME = 2  # the CGA's frame is shorter than the Amiga's
DEMO_PAUSE = 45  # frames in which to read a move before it is made
FINISH_PAUSE = 6


def described(view: View, move: str) -> str:
    """Such as 'K♠ to 8', or 'K♠ from 8 to 1'."""
    card = view.top(move[0])
    assert card, "a legal move has a card to move"
    source = "" if move[0] == HAND else f" from {move[0]}"
    return f"{art.name_of(card)}{source} to {move[1]}"


class Coach:
    """Thinks for a few slices a frame, then gives its advice; in the demo it plays it too."""

    def __init__(self, advise: Callable[[Advice], None], play: Callable[[str], None]) -> None:
        self.playing = False  # the demo is on
        self._advise, self._play = advise, play
        self._task: ThinkingTask[Advice] | None = None
        self._pause = 0

    @property
    def thinking(self) -> bool:
        return self._task is not None

    def start(self, session: Session, playing: bool) -> None:
        self.playing = playing
        self._task = ThinkingTask(coaching.hint(session), SLICES_A_FRAME)

    def cancel_hint(self) -> None:
        self._task = None

    def stop(self) -> None:
        self.playing, self._task = False, None

    def tick(self) -> None:
        if self._task:
            if self._task.step():
                self._advice, self._task, self._pause = self._task.answer, None, DEMO_PAUSE
                self._advise(self._advice)
        elif self.playing:
            self._pause -= 1
            if self._pause <= 0:
                self._play(self._advice.move)


class Finisher:
    """Looks for a certain win once the hand is empty, and plays it out when told to."""

    def __init__(self, play: Callable[[str], None]) -> None:
        self.win: tuple[str, ...] = ()
        self.playing = False
        self._play = play
        self._search: ThinkingTask[tuple[str, ...]] | None = None
        self._pause = 0

    def position_changed(self, view: View) -> None:
        if self.playing:
            return
        self.win, self._search = (), None
        if view.card is None:
            from retro.bots.calculation.ending import certain_win

            self._search = ThinkingTask(certain_win(view), 1)

    def tick(self) -> bool:
        """Whether the screen has changed."""
        if self._search and self._search.step():
            self.win, self._search = self._search.answer, None
            return True
        self._pause -= 1
        if not self.playing or self._pause > 0:
            return False
        move, self.win, self._pause = self.win[0], self.win[1:], FINISH_PAUSE
        self._play(move)
        self.playing = bool(self.win)
        return True
