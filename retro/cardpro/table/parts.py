"""The state that a game's table, its coach and its screen share."""

from typing import NamedTuple

from retro.cardpro.graphics import palette as c
from retro.cardpro.table.flow import Flow, FlowRunner
from retro.cardpro.table.stage import Stage
from retro.cardpro.ui.screen import Shell
from retro.store import Session


class Feedback:
    """The answer to what the player did last. A move clears it."""

    def __init__(self) -> None:
        self.clear()

    def say(self, text: str, colour: int = c.WHITE) -> None:
        self.message, self.colour = text, colour

    def clear(self) -> None:
        self.selected: str | None = None  # the spot chosen by the first of two clicks
        self.hinted: list[str] = []  # the spots that are lit up
        self.say("")


class Autoplay:
    """Whether the player's moves are made for them: by the demo, or from a record."""

    def __init__(self, to_watch: list[str] | None = None, ticks: int = 0) -> None:
        self.demo = False
        self.ticks = ticks  # on the record's clock at its end
        self.from_record = to_watch is not None  # such a game is neither saved nor counted
        self.to_watch = to_watch  # the moves still to come of a record on show
        self.paused = False
        self._pause_at: int | None = None  # the number of moves to come

    @property
    def active(self) -> bool:
        return self.demo or bool(self.to_watch)

    @property
    def unattended(self) -> bool:
        """Nobody is there to click: a record goes on to its ending after its last move."""
        return self.demo or self.to_watch is not None

    def pause(self) -> None:
        self.paused, self._pause_at = True, None

    def resume(self, one_move: bool = False) -> None:
        self.paused = False
        self._pause_at = len(self.to_watch or ()) - 1 if one_move else None

    def between_moves(self) -> Flow:
        """Where a step of a record ends."""
        if self.to_watch and self._pause_at is not None and len(self.to_watch) <= self._pause_at:
            self.pause()
            yield

    def recorded_move(self) -> str | None:
        return self.to_watch.pop(0) if self.to_watch else None


class Parts(NamedTuple):
    shell: Shell
    session: Session
    stage: Stage
    flows: FlowRunner
    feedback: Feedback
    autoplay: Autoplay
