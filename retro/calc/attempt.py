"""One try at a deal, and the average of all the tries since the program started."""

from functools import cached_property
from typing import TYPE_CHECKING

from retro.games.calculation import HAND, WASTEPILES, View, moves
from retro.store import Session
from retro.store.session import REPLAYS

if TYPE_CHECKING:
    from retro.bots.replay import HintsReplay

CATEGORY = "calc"  # where the store keeps these games
_SOURCES = WASTEPILES + HAND  # top to bottom, as on the screen


class Average:
    def __init__(self) -> None:
        self.games = 0
        self._total = 0

    def add(self, score: int) -> None:
        self.games += 1
        self._total += score

    @property
    def score(self) -> float:
        return self._total / self.games if self.games else 0.0


class Attempt:
    """A saved game, with its current card."""

    def __init__(self, session: Session, average: Average) -> None:
        self.session = session
        self.match = session.match
        replays = session.notes.get(REPLAYS, "")
        self.replays = int(replays) if replays.isdecimal() and len(replays) < 7 else 0
        self.counted: int | None = None  # the score that went into the average
        self.current = HAND
        self.average = average
        self.choose_current()
        self._count()

    @cached_property
    def hints(self) -> "HintsReplay":
        from retro.bots.replay import HintsReplay

        return HintsReplay(self.match)

    @property
    def view(self) -> View:
        view: View = self.match.view()
        return view

    @property
    def score(self) -> int:
        return self.match.scores[0]

    @property
    def is_over(self) -> bool:
        return self.match.turn is None

    def fits(self, pile: str) -> bool:
        """Whether the top card of a wastepile, or the hand card, has anywhere to go."""
        return any(move[0] == pile for move in moves(self.view))

    def pick(self, step: int) -> None:
        """Make the next card up (-1) or down (1) the current one."""
        view = self.view
        piles = [pile for pile in _SOURCES if view.top(pile)]
        self.current = piles[(piles.index(self.current) + step) % len(piles)]

    def play(self, move: str) -> None:
        self.session.play(move)
        self.choose_current(self.current if move == "resign" else move[0])
        self._count()

    def _count(self) -> None:
        if self.is_over and self.counted is None:
            self.counted = self.score
            self.average.add(self.score)

    def choose_current(self, source: str = HAND) -> None:
        """The current card stays while it can be played. After the hand, any that can be."""
        playable = (pile for pile in (source, HAND, *WASTEPILES) if self.fits(pile))
        self.current = next(playable, HAND)
