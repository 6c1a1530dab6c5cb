"""One try at a deal, with its current card."""

from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING

from retro.bots.replay import HintsReplay
from retro.games.calculation import FOUNDATIONS, HAND, RULES, WASTEPILES, View, moves
from retro.play.school import marks
from retro.play.session import Session

if TYPE_CHECKING:
    from retro.play.school.guide import Guide

_SOURCES = WASTEPILES + HAND  # This is their order on the screen, from the top.


class Press(Enum):
    """What a click on a pile does."""

    PICK = auto()  # Its card becomes current.
    PLAY = auto()  # The current card goes there, if it may.
    HAND_FIRST = auto()  # It was probably meant for the hand's card, which is not current.


class Attempt:
    def __init__(self, session: Session) -> None:
        self.session, self.match = session, session.match.of(RULES)
        self.replays = session.notes.replays
        self.guide: Guide | None = None  # It is turned on for one attempt, so never for a new game.
        self._guided: object = None  # the position and the marks that the guide was made for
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

    def press_on(self, pile: str, is_aimed_at: bool) -> Press:
        """A wastepile takes the hand card, unless the click more likely means its own card.

        While a waste card is current, a wastepile with nothing to play is not worth picking.
        """
        is_idle = pile in WASTEPILES and pile != self.current and not self.fits(pile)
        if is_idle and self.current != HAND and self.fits(HAND):
            return Press.HAND_FIRST
        if pile in FOUNDATIONS or not self.view.top(pile):
            return Press.PLAY
        picks = pile == HAND or self.current != HAND or (self.fits(pile) and not is_aimed_at)
        return Press.PICK if picks else Press.PLAY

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

    def follow_marks(self) -> None:
        """A waste card that only another's foundation needs gives way to the hand's card."""
        view = self.view
        if view.card and (card := view.top(self.current)):
            mark = marks.marks_of(self.session).get(card)
            if mark and mark not in view.takers(self.current):
                self.current = HAND

    @property
    def is_guide_outdated(self) -> bool:
        position = self.match.state, self.session.notes.marks
        return self.guide is not None and self._guided != position and not self.is_over

    def consult_guide(self) -> None:
        from retro.play.school import guide

        self.guide = guide.consult(self.session)
        self._guided = self.match.state, self.session.notes.marks
