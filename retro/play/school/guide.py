"""The guide: what the method looks at before it lays the turned card. It is assistance."""

from typing import NamedTuple

from retro.bots.calculation import method
from retro.bots.calculation.position import Choice, Place, Position
from retro.bots.calculation.reasons import place_words
from retro.cards import Card
from retro.games.calculation import RULES, WASTEPILES
from retro.play.school import marks
from retro.play.session import Session
from retro.support.words import listed


class PileGuide(NamedTuple):
    choice: Choice  # It has the turned card's own mark, or else the one that suits this pile best.
    blocked: Card | None  # This card of the pile must go up before the turned card.

    def words(self) -> str:
        choice = self.choice
        start = f"On pile {choice.pile}, for foundation {choice.place.foundation}, it"
        if self.blocked:
            return f"{start} blocks {self.blocked.label}."
        said = f"{start} has a gap of {choice.gap}, and shuts out {_named(choice.shuts_out)}."
        if choice.leaves_homeless:
            said += f" That leaves no home for {_named(choice.leaves_homeless)}."
        return said


class Guide(NamedTuple):
    piles: dict[str, PileGuide]  # This is empty once the hand is.
    homeless: tuple[Place, ...]  # No pile can take these cards, which are still to come.

    def words(self) -> list[str]:
        said = [pile.words() for pile in self.piles.values()]
        if self.homeless:
            return [*said, f"No home is left for {_named(self.homeless)}."]
        return [*said, "Every card to come has a home."] if said else []


def _named(places: tuple[Place, ...]) -> str:
    return listed(map(place_words, places))


def consult(session: Session) -> Guide:
    """It marks any waste card that has no mark, since it must know what each is meant for."""
    session.assist()
    view, own = session.match.of(RULES).view(), marks.marks_of(session)
    position = Position(view, own)
    marks.set_marks(session, position.marks)
    choices = method.ranked(position)
    mark = own.get(view.card) if view.card else None
    choices = [each for each in choices if each.place.foundation == mark] or choices
    piles = {}
    for pile in WASTEPILES if choices else ():
        choice = next(each for each in choices if each.pile == pile)
        chain = position.chain(choice.place, pile)
        piles[pile] = PileGuide(choice, chain[-1] if chain else None)
    return Guide(piles, position.homeless())
