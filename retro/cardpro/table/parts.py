"""The state that a game's table, its coach and its screen share."""

from typing import NamedTuple

from retro.cardpro.graphics import palette as c
from retro.cardpro.table.flow import Flow, FlowRunner
from retro.cardpro.table.stage import Stage
from retro.cardpro.ui import Shell
from retro.cardpro.ui.aloud import aloud
from retro.cards import Cards
from retro.play.announcer import Announcer
from retro.play.playback import Playback
from retro.play.session import Session


class Explanation(NamedTuple):
    """A few sentences about some cards, which are lit. It outlasts a choice and a refusal."""

    text: str
    colour: int
    words: str
    cards: Cards


class Feedback:
    """The answer to what the player did last. A move clears it."""

    def __init__(self, announcer: Announcer) -> None:
        self._announcer = announcer
        self.explanation: Explanation | None
        self.clear()

    def say(self, text: str, colour: int = c.WHITE, words: str = "", urgent: bool = False) -> None:
        """Show the text, and announce it. `words` are for where it would be unclear by ear."""
        self.show(text, colour, words or aloud(text))
        self._announcer.say(self.words, urgent=urgent)

    def show(self, text: str, colour: int = c.WHITE, words: str = "") -> None:
        """For what has been announced already, as a part of the move."""
        self.message, self.colour, self.words = text, colour, words

    def line(self, otherwise: str, colour: int = c.WHITE) -> tuple[str, int]:
        if self.message:
            return self.message, self.colour
        return self.explanation[:2] if self.explanation else (otherwise, colour)

    def explain(self, explanation: Explanation) -> None:
        self.explanation = explanation
        self.show("")

    @property
    def lit(self) -> Cards:
        return self.explanation.cards if self.explanation else ()

    @property
    def told(self) -> str:
        """What `line` shows, in words."""
        return self.words or (self.explanation.words if self.explanation else "")

    def clear(self) -> None:
        self.selected: str | None = None  # the spot chosen by the first of two clicks
        self.hinted: list[str] = []  # the spots that are lit up
        self.explanation = None
        self.show("")


class Autoplay:
    """Whether the player's moves are made for them: by the demo, or from a record."""

    def __init__(self, playback: Playback | None) -> None:
        self.demo = False
        self.playback = playback  # It is dropped if the player takes over from the record.
        self.from_record = playback is not None  # Such a game is neither saved nor counted.
        self.paused = False
        self._pause_at: int | None = None  # Pause when this many moves are left.

    @property
    def recorded(self) -> list[str]:
        """The moves still to come."""
        return self.playback.remaining if self.playback else []

    @property
    def active(self) -> bool:
        return self.demo or bool(self.recorded)

    @property
    def unattended(self) -> bool:
        """Nobody is there to click: a record goes on to its ending after its last move."""
        return self.demo or self.playback is not None

    def pause(self) -> None:
        self.paused, self._pause_at = True, None

    def resume(self, one_move: bool = False) -> None:
        self.paused = False
        self._pause_at = len(self.recorded) - 1 if one_move else None

    def between_moves(self) -> Flow:
        """Where a step of a record ends."""
        if self._pause_at is not None and 0 < len(self.recorded) <= self._pause_at:
            self.pause()
            yield


class Parts(NamedTuple):
    shell: Shell
    session: Session
    stage: Stage
    flows: FlowRunner
    feedback: Feedback
    autoplay: Autoplay
