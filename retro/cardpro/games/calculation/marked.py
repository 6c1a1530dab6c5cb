"""The fanned layout with pencil marks, in which each foundation has a colour."""

from retro.cardpro.games.calculation import tags
from retro.cardpro.games.calculation.layout import Fanned
from retro.cardpro.games.calculation.pencil import Pencil
from retro.cardpro.graphics import SMALL, Pen, Rect, caption, card_rect, counter, palette as c
from retro.cardpro.graphics.deck import Deck
from retro.cardpro.graphics.pen import CENTRE
from retro.cardpro.table.parts import Feedback
from retro.cards import Card, Cards, rank_label
from retro.games.calculation import FOUNDATIONS, View
from retro.play.school.marks import Mark, step_of

_COLUMNS = 12  # of a pile that is too long to fan
_ROW_WITH_TAGS, _ROW_WITHOUT = 17, 8  # Either way, the list leaves room for the guide.


class Marked(Fanned):
    def __init__(self, pencil: Pencil, feedback: Feedback) -> None:
        self._pencil, self._feedback = pencil, feedback
        self.is_held = False  # The table keeps this layout, whatever the settings say.
        self._steps_for: object = None
        self._steps: list[tuple[Mark, bool]] = []

    def area(self, pile: str) -> Rect:
        """A foundation is chosen for most cards, so its sequence answers too."""
        area = super().area(pile)
        return area._replace(w=96) if pile in FOUNDATIONS else area

    def card_areas(self, pile: str, cards: Cards) -> dict[Card, Rect]:
        """What can be seen of each card of a discard pile."""
        (x, y), pitch = self.corners[pile], self._pitch(cards)
        row = _ROW_WITH_TAGS if len(cards) - 1 <= 2 * _COLUMNS else _ROW_WITHOUT
        areas = {
            card: Rect(x + pitch * depth, y, pitch, 44)
            if pitch
            else Rect(x + 2 + 11 * (depth % _COLUMNS), y + 2 + row * (depth // _COLUMNS), 11, row)
            for depth, card in enumerate(cards[:-1])
        }
        for place in self.discards(pile, cards, being_covered=False)[-1:]:
            areas[cards[-1]] = card_rect(place.x, place.y)
        return areas

    def tag_width(self, view: View, card: Card) -> int:
        """The tags of a fan make one band."""
        pitches = (self._pitch(cards) for cards in view.wastepiles if card in cards[:-1])
        return next(pitches, 0) or tags.WIDEST

    def _heading_ink(self, pen: Pen, foundation: str) -> int:
        return tags.COLOURS[foundation]

    def _draw_counts(self, pen: Pen, view: View) -> None:
        caption(pen, f"Pack {view.unturned}", 300, 18)
        counter(pen, Rect(282, 78, 36, 30), "Placed", view.placed)
        if view.card:
            caption(pen, "Steps", 300, 114)
            for column, (mark, is_free) in enumerate(self._steps_of(view.card)):
                pen.picture(tags.tag(mark, is_free=is_free), 280 + 10 * column, 123)

    def _steps_of(self, card: Card) -> list[tuple[Mark, bool]]:
        """The card's step in each foundation, and whether that place is free."""
        if self._steps_for != (now := (self._pencil.session.match.state, self._pencil.marks)):
            free = self._pencil.free_marks(card)
            every = (Mark(name, step_of(card, name)) for name in FOUNDATIONS)
            self._steps_for, self._steps = now, [(mark, mark in free) for mark in every]
        return self._steps

    def _draw_list(self, pen: Pen, deck: Deck, pile: str, cards: Cards) -> None:
        """With more than two rows of cards, a mark is only a colour."""
        areas = self.card_areas(pile, cards)
        for card in cards[:-1]:
            area, mark, ink = areas[card], self._pencil.marks.get(card), deck.ink(card.suit)
            if card in self._feedback.lit:
                pen.fill(area, c.GOLD)
            elif mark and area.h == _ROW_WITHOUT:
                pen.fill(area, tags.COLOURS[mark.foundation])
                ink = c.BLACK
            top = area.y + (area.h == _ROW_WITHOUT)
            pen.text(rank_label(card.rank), area.x + 5, top, ink, SMALL, CENTRE, shadow=False)
            if mark and area.h == _ROW_WITH_TAGS:
                pen.picture(tags.low_tag(mark), area.x + 1, area.y + 7)
