"""Hints and the demo. The players in retro.bots are imported only when first asked."""

from typing import TYPE_CHECKING

from retro.calc import art
from retro.games.calculation import HAND, View

if TYPE_CHECKING:
    from retro.bots.thinking import Advice, Thought
    from retro.calc.table import Table

SLICES_A_FRAME = 2  # the CGA's frame is shorter than the Amiga's
DEMO_PAUSE = 45  # frames in which to read a move before it is made


def described(view: View, move: str) -> str:
    """Such as 'K♠ to 8', or 'K♠ from 8 to 1'."""
    card = view.top(move[0])
    assert card, "a legal move has a card to move"
    source = "" if move[0] == HAND else f" from {move[0]}"
    return f"{art.name_of(card)}{source} to {move[1]}"


class Coach:
    def __init__(self, table: "Table") -> None:
        self.playing = False  # the demo is on
        self._table = table
        self._thought: Thought[Advice] | None = None
        self._next_move = ""
        self._pause = 0

    def start(self, playing: bool) -> None:
        from retro import bots
        from retro.bots.thinking import Thought

        attempt = self._table.attempt
        attempt.session.assist()
        self.playing = playing
        self._thought = Thought(bots.think("calculation", attempt.view), SLICES_A_FRAME)
        self._table.tell(f"*{self._name}*", "Thinking...")

    def drop_thought(self) -> None:
        self._thought = None

    def stop(self) -> None:
        self.playing, self._thought, self._table.target = False, None, None
        self._table.calc.swallow_key()
        self._table.tell("*Demo stopped*", "The game is yours again.")

    def tick(self) -> None:
        if self._thought:
            if self._thought.step():
                self._show(self._thought.answer)
        elif self.playing:
            self._pause -= 1
            if self._pause <= 0:
                self._table.target = None
                self._table.move(self._next_move)
                if self.playing:
                    self.start(playing=True)

    @property
    def thinking(self) -> bool:
        return self._thought is not None

    @property
    def _name(self) -> str:
        return "Demo" if self.playing else "Hint"

    def _show(self, advice: "Advice") -> None:
        """The card becomes current and its pile the target, so that Enter takes the hint."""
        table, move = self._table, advice.move
        self._thought, self._next_move, self._pause = None, move, DEMO_PAUSE
        table.attempt.current, table.target = move[0], move[1]
        table.tell(
            f"*{self._name}:* [{described(table.attempt.view, move)}]",
            advice.reason and f"{advice.reason}.",
        )
