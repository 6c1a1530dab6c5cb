"""Hints and the demo."""

from collections.abc import Callable
from typing import TYPE_CHECKING

from retro.bots.thinking import ThinkingTask
from retro.calc import art
from retro.games.calculation import HAND, View
from retro.play import coaching
from retro.play.session import Session

if TYPE_CHECKING:
    from retro.bots.remarks import Hint

SLICES_A_FRAME = 2  # the CGA's frame is shorter than the Amiga's
DEMO_PAUSE = 45  # frames in which to read a move before it is made
_FRAMES_A_LETTER = 2  # A long remark stays for longer.
FINISH_PAUSE = 6


def described(view: View, move: str) -> str:
    """Such as 'K♠ to 8', or 'K♠ from 8 to 1'."""
    card = view.top(move[0])
    assert card, "a legal move has a card to move"
    source = "" if move[0] == HAND else f" from {move[0]}"
    return f"{art.name_of(card)}{source} to {move[1]}"


class Coach:
    """Thinks for a few slices a frame, then gives its advice; in the demo it plays it too."""

    def __init__(self, advise: Callable[["Hint"], None], play: Callable[[str], None]) -> None:
        self.playing = False  # the demo is on
        self._advise, self._play = advise, play
        self._task: ThinkingTask[Hint] | None = None
        self.is_accepted = False  # The hint that is on its way is to be played when it comes.
        self._pause = 0

    @property
    def thinking(self) -> bool:
        return self._task is not None

    def start(self, session: Session, playing: bool) -> None:
        self.playing, self.is_accepted = playing, False
        self._task = ThinkingTask(coaching.explained_hint(session), SLICES_A_FRAME)

    def cancel_hint(self) -> None:
        self._task = None

    def stop(self) -> None:
        self.playing, self._task = False, None

    def tick(self) -> None:
        if self._task:
            if self._task.step():
                self._advice, self._task = self._task.answer, None
                self._pause = max(DEMO_PAUSE, _FRAMES_A_LETTER * len(self._advice.remark.text))
                self._advise(self._advice)
                if self.is_accepted:
                    self._play(self._advice.move)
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
