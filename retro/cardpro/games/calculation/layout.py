"""Where Calculation's cards lie: as the manual has them, or with the discard piles fanned."""

from abc import ABC, abstractmethod

from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, card_rect, palette as c
from retro.cardpro.graphics.deck import Deck
from retro.cardpro.graphics.pen import CENTRE
from retro.cardpro.graphics.scenes import draw_scenery
from retro.cardpro.graphics.widgets import caption, counter, paper
from retro.cardpro.table.stage import Place, Point
from retro.cards import Cards, rank_label, rank_word
from retro.games.calculation import FOUNDATIONS, HAND, SEQUENCES, WASTEPILES, View
from retro.support.words import plural

STEPS = ("ones", "twos", "threes", "fours")


class Layout(ABC):
    pack: Point
    corners: dict[str, Point]  # of each pile's first card

    def area(self, pile: str) -> Rect:
        """All that answers to a click."""
        return card_rect(*self.corners[pile])

    def top(self, view: View, pile: str) -> Point:
        return self.corners[pile]

    def covered_words(self, cards: Cards) -> list[str]:
        """What can be seen of a discard pile under its top card, from the top down."""
        return []

    @abstractmethod
    def discards(self, pile: str, cards: Cards, being_covered: bool) -> list[Place]: ...
    @abstractmethod
    def draw(self, pen: Pen, deck: Deck, view: View) -> None: ...


class Hidden(Layout):
    pack = (20, 32)
    corners = {  # noqa: RUF012
        HAND: (20, 136),
        **{pile: (86 + 60 * column, 136) for column, pile in enumerate(WASTEPILES)},
        **{pile: (86 + 60 * column, 32) for column, pile in enumerate(FOUNDATIONS)},
    }

    def discards(self, pile: str, cards: Cards, being_covered: bool) -> list[Place]:
        """Only the top card may be seen, apart from one that is being covered."""
        return [
            Place(card, card if being_covered or card == cards[-1] else None, *self.corners[pile])
            for card in cards[-2:]
        ]

    def draw(self, pen: Pen, deck: Deck, view: View) -> None:
        draw_scenery(pen, "hidden-piles")  # Fanned piles leave no room for it.
        for at in self.corners.values():
            pen.inset(card_rect(*at))
        deck.draw_pack(pen, view.unturned, *self.pack)
        caption(pen, f"Pack: {view.unturned}", 36, 22)
        caption(pen, "Hand", 36, 126)
        counter(pen, Rect(14, 84, 44, 30), "Placed", view.placed)
        for index, pile in enumerate(FOUNDATIONS):
            self._draw_foundation(pen, view, index, pile)
        for pile, cards in zip(WASTEPILES, view.wastepiles, strict=True):
            x, y = self.corners[pile]
            caption(pen, f"Pile {pile}", x + 16, y - 10)
            size = plural(len(cards), "card") if cards else ""
            caption(pen, size, x + 16, y + 49, pen.theme.label)

    def _draw_foundation(self, pen: Pen, view: View, index: int, pile: str) -> None:
        x, y = self.corners[pile]
        caption(pen, f"{pile}: by {STEPS[index]}", x + 16, y - 10)
        box = Rect(x - 12, 84, 56, 30)
        pen.inset(box)
        coming = [rank_label(r) for r in SEQUENCES[index][len(view.foundations[index]) :]]
        if not coming:
            pen.art("marks", "tick", *box.centre)
            return
        pen.text("needs", box.x + 5, box.y + 6, pen.theme.label, SMALL)
        pen.text(coming[0], box.right - 7, box.y + 5, c.GOLD, align=RIGHT)
        later = " ".join(["then", *coming[1:4]]) if coming[1:] else ""
        caption(pen, later, x + 16, box.y + 19, c.SILVER)


class Fanned(Layout):
    """A row for each foundation with its sequence, and a discard pile beside it."""

    _ROOM, _WIDEST, _NARROWEST = 136, 12, 9  # for a pile's covered cards, and for each

    pack = (284, 28)
    corners = {  # noqa: RUF012
        HAND: (284, 156),
        **{pile: (110, 17 + 47 * row) for row, pile in enumerate(WASTEPILES)},
        **{pile: (3, 17 + 47 * row) for row, pile in enumerate(FOUNDATIONS)},
    }

    def area(self, pile: str) -> Rect:
        card = card_rect(*self.corners[pile])
        return card._replace(w=card.w + self._ROOM) if pile in WASTEPILES else card

    def _pitch(self, cards: Cards) -> int:
        """0 for a pile that is too long to fan. Its covered cards are listed instead."""
        pitch = min(self._WIDEST, self._ROOM // max(1, len(cards) - 1))
        return pitch if pitch >= self._NARROWEST else 0

    def covered_words(self, cards: Cards) -> list[str]:
        covered = cards[-2::-1]
        if self._pitch(cards):
            return [card.words for card in covered]
        return [f"{'red' if suit.is_red else 'black'} {rank_word(rank)}" for rank, suit in covered]

    def top(self, view: View, pile: str) -> Point:
        if pile in WASTEPILES and (cards := view.wastepiles[WASTEPILES.index(pile)]):
            return self.discards(pile, cards, being_covered=False)[-1][2:4]
        return self.corners[pile]

    def discards(self, pile: str, cards: Cards, being_covered: bool) -> list[Place]:
        (x, y), pitch = self.corners[pile], self._pitch(cards)
        if not pitch:
            return [Place(card, card, x + self._ROOM, y) for card in cards[-2:]]
        return [Place(card, card, x + pitch * depth, y) for depth, card in enumerate(cards)]

    def draw(self, pen: Pen, deck: Deck, view: View) -> None:
        for pile in self.corners:
            pen.inset(self.area(pile))
        deck.draw_pack(pen, view.unturned, *self.pack)
        self._draw_counts(pen, view)
        caption(pen, "Hand", 300, 146)
        for row, cards in enumerate(view.wastepiles):
            x, y = self.corners[WASTEPILES[row]]
            self._draw_sequence(pen, row, len(view.foundations[row]), y)
            caption(pen, WASTEPILES[row], x - 5, y + 18)
            if not self._pitch(cards):
                paper(pen, Rect(x, y, self._ROOM, 44))
                self._draw_list(pen, deck, WASTEPILES[row], cards)

    def _draw_counts(self, pen: Pen, view: View) -> None:
        caption(pen, "Pack", 300, 18)
        caption(pen, str(view.unturned), 300, 78)
        counter(pen, Rect(282, 98, 36, 30), "Placed", view.placed)

    def _draw_list(self, pen: Pen, deck: Deck, pile: str, cards: Cards) -> None:
        x, y = self.corners[pile]
        for depth, card in enumerate(cards[:-1]):
            place = x + 8 + 11 * (depth % 12), y + 4 + 10 * (depth // 12)
            label = rank_label(card.rank)
            pen.text(label, *place, deck.ink(card.suit), SMALL, CENTRE, shadow=False)

    def _heading_ink(self, pen: Pen, foundation: str) -> int:
        return pen.theme.label

    def _draw_sequence(self, pen: Pen, row: int, height: int, y: int) -> None:
        pen.inset(Rect(37, y, 62, 44))
        ink = self._heading_ink(pen, FOUNDATIONS[row])
        caption(pen, f"{row + 1}: by {STEPS[row]}", 68, y + 3, ink)
        for place, rank in enumerate(SEQUENCES[row][1:], 1):
            x, top = 47 + 14 * ((place - 1) % 4), y + 13 + 10 * ((place - 1) // 4)
            if place == height:
                pen.fill(Rect(x - 7, top - 1, 14, 9), c.GOLD)
            ink = c.BLACK if place == height else c.WHITE if place > height else c.SLATE
            pen.text(rank_label(rank), x, top, ink, SMALL, CENTRE, shadow=place > height)
