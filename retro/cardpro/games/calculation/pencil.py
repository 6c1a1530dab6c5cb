"""A table's pencil marks and guide, worked out when the game changes and not for each frame."""

from collections.abc import Mapping
from typing import TYPE_CHECKING

from retro.cards import Card, rank_name
from retro.games.calculation import RULES
from retro.play.school import marks
from retro.play.school.marks import Mark
from retro.play.session import Session

if TYPE_CHECKING:
    from retro.play.school.guide import Guide


class Pencil:
    def __init__(self, session: Session) -> None:
        self.session = session
        self.guided = False  # The guide is assistance, so it is never on as a table opens.
        self.guide: Guide | None = None
        self._marks: dict[Card, Mark] = {}
        self._read_at: object = None
        self._consulted_at: object = None
        self._has_waited = False

    def _moment(self) -> object:
        return self.session.match.state, self.session.notes.marks

    @property
    def marks(self) -> Mapping[Card, Mark]:
        if self._read_at != (now := self._moment()):
            self._read_at, self._marks = now, marks.shown(marks.marks_of(self.session))
        return self._marks

    def mark(self, changes: Mapping[Card, str | None]) -> None:
        marks.set_marks(self.session, changes)

    def holder(self, card: Card, foundation: str) -> Card | None:
        """Another card that is marked for the place that this one would take."""
        place = Mark(foundation, marks.step_of(card, foundation))
        return next((c for c, mark in self.marks.items() if mark == place and c != card), None)

    def _open_foundations(self, card: Card) -> list[str]:
        return marks.open_foundations(self.session.match.of(RULES).view(), card)

    def free_marks(self, card: Card) -> list[Mark]:
        free = (name for name in self._open_foundations(card) if not self.holder(card, name))
        return [Mark(name, marks.step_of(card, name)) for name in free]

    def refusal(self, card: Card, foundation: str, *, spare_others: bool) -> str:
        rank = rank_name(card.rank)
        if foundation not in self._open_foundations(card):
            return f"Foundation {foundation} already has its {rank}."
        if spare_others and (holder := self.holder(card, foundation)):
            return f"{holder.label} is already marked as foundation {foundation}'s {rank}."
        return ""

    def update_guide(self) -> bool:
        """Call once a frame. True if this frame was spent on the guide."""
        if not self.guided or self.session.match.turn is None:
            self.guide = self._consulted_at = None
            return False
        if self._consulted_at == self._moment():
            return False
        self._has_waited = not self._has_waited
        if self._has_waited:  # The frame of a change has saved, so it does not also think.
            return False
        from retro.play.school.guide import consult

        self.guide = consult(self.session)
        self._consulted_at = self._moment()
        return True
