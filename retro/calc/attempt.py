"""One try at a deal, with its current card."""

from functools import cached_property

from retro.bots.replay import HintsReplay
from retro.games.calculation import HAND, RULES, WASTEPILES, View, moves
from retro.play.session import Session

_SOURCES = WASTEPILES + HAND  # This is their order on the screen, from the top.


class Attempt:
    def __init__(self, session: Session) -> None:
        self.session, self.match = session, session.match.of(RULES)
        self.replays = session.notes.replays
        self.current = HAND
        self.choose_current()

    @cached_property
    def hints(self) -> HintsReplay:
        return HintsReplay(self.match)

    @property
    def view(self) -> View:
        return self.match.view()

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

    def choose_current(self, source: str = HAND) -> None:
        """The current card stays while it can be played. After the hand, any that can be."""
        playable = (pile for pile in (source, HAND, *WASTEPILES) if self.fits(pile))
        self.current = next(playable, HAND)
