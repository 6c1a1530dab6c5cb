"""What a coach has to say, in a form that any screen or command can show."""

from collections.abc import Mapping
from enum import StrEnum
from typing import NamedTuple

from retro.cards import Card, Cards


class Remark(NamedTuple):
    sentences: tuple[str, ...]  # A card is written as its label, such as 10♥.
    cards: Cards = ()  # These are the cards to light up.

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


class Hint(NamedTuple):
    """A move of Calculation, with the plan behind it."""

    move: str
    remark: Remark
    marks: Mapping[Card, str]  # Each waste card has one, and so does a card that is being laid.


class Blame(StrEnum):
    MISTAKE = "mistake"  # What was on show at the time told against the move.
    BAD_LUCK = "bad luck"  # Only the order of the unseen cards did.
    NONE = "none"  # No move lost the game, or none could be found.


class Loss(NamedTuple):
    """Where a game of patience was lost. The board to show is the one after `kept` moves."""

    kept: int
    blame: Blame
    heading: str  # It has a few words, such as "Move 23 was a mistake".
    verdict: Remark  # It tells what was played, and which cards block each other.
    move: str  # This is the better move, if there is one.
    advice: Remark  # It gives the better move and its reason.
    marks: Mapping[Card, str]  # This is the plan behind the better move, to play on with.
    can_go_on: bool = True
    block_marks: Mapping[Card, str] = {}  # Under these, the move that was played blocks.

    @property
    def shown_marks(self) -> Mapping[Card, str]:
        return self.block_marks or self.marks
