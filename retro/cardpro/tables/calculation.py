"""Calculation, by drag and drop."""

from functools import partial
from typing import NamedTuple

from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, caption, card_rect, counter
from retro.cardpro.graphics import palette as c
from retro.cardpro.table.flow import Flow
from retro.cardpro.table.stage import Place, Point
from retro.cardpro.table.table import Table
from retro.cardpro.ui.spots import Spot
from retro.cards import rank_label
from retro.games.calculation import FOUNDATIONS, HAND, SEQUENCES, WASTEPILES, View
from retro.words import plural

_PACK = (20, 32)
_PILES = {
    HAND: (20, 136),
    **{pile: (86 + 60 * column, 136) for column, pile in enumerate(WASTEPILES)},
    **{pile: (86 + 60 * column, 32) for column, pile in enumerate(FOUNDATIONS)},
}
_STEPS = ("ones", "twos", "threes", "fours")
_CLICK_SLACK = 4  # pixels that a pointer may wander before a click becomes a drag


class _Grab(NamedTuple):
    pile: str
    at: Point
    dragged: bool = False


class Calculation(Table[View]):
    gives_hints = allows_undo = True
    _grab: _Grab | None = None
    _lifted = False  # a waste card has been picked up since the last move

    def places(self) -> list[Place]:
        view = self.view
        piles = zip(FOUNDATIONS + WASTEPILES, view.foundations + view.wastepiles, strict=True)
        places = [
            Place(card, card, *_PILES[name], _PACK) for name, pile in piles for card in pile[-2:]
        ]
        # A card that a move uncovers was there all along.
        if self.match.history or self.match.undone:
            places = [place._replace(origin=None) for place in places]
        # Only the top of a discard pile may be view, apart from a card that is being covered.
        covering = "" if self._lifted else (view.last_move or " ")[-1]
        buried = [
            p[-2]
            for n, p in zip(WASTEPILES, view.wastepiles, strict=True)
            if p[1:] and n != covering
        ]
        places = [place._replace(card=None) if place.key in buried else place for place in places]
        return [*places, Place(view.card, view.card, *_PILES[HAND], _PACK)] if view.card else places

    def card_spots(self) -> list[Spot]:
        return [
            Spot(pile, card_rect(*at), partial(self._click, pile)) for pile, at in _PILES.items()
        ]

    def _can_lift(self, pile: str) -> bool:
        return pile not in FOUNDATIONS and self.view.top(pile) is not None

    def _click(self, pile: str) -> None:
        source, self.feedback.selected = self.feedback.selected, None
        if source == pile:
            return
        if source and (pile in FOUNDATIONS or (source == HAND and pile in WASTEPILES)):
            self.play(source + pile)
        elif self._can_lift(pile):
            self.feedback.selected = pile
            self.feedback.say("")
            self.sound("click")
        elif source and pile != HAND:
            self.play(source + pile)
        else:
            self.refuse("first pick the card to move")

    def key(self, name: str, repeated: bool) -> bool:
        if self._grab:
            self._let_go()
            return name == "ESCAPE"
        if (
            name in _PILES
            and name != HAND
            and not (repeated or self.flows.input_locked or self.over)
        ):
            self.play((self.feedback.selected or HAND) + name)
            return True
        return False

    def _pile_at(self, point: Point | None) -> str | None:
        return next((p for p, at in _PILES.items() if point and card_rect(*at).holds(*point)), None)

    def press(self, x: int, y: int, right: bool) -> bool:
        self._let_go()
        if right or self.flows.input_locked or self.over:
            return False
        for point in ((x, y), self.shell.cursor.just_left()):
            if point and (pile := self._pile_at(point)):
                if self._can_lift(pile):
                    self._grab = _Grab(pile, point)
                    self.stage.carry(self.view.top(pile), _PILES[pile][0], _PILES[pile][1] - 2)
                    self.pointer_moved(x, y)
                return self._grab is not None
        return False

    def pointer_moved(self, x: int, y: int) -> None:
        if not (grab := self._grab):
            return
        if grab.dragged or abs(x - grab.at[0]) + abs(y - grab.at[1]) > _CLICK_SLACK:
            if not grab.dragged and grab.pile != HAND:
                self._lifted = True
                self.arrange(frames=0)
            self._grab, self.feedback.selected = grab._replace(dragged=True), None
            left, top = self._carried_to(grab, x, y)
            self.stage.carry(self.view.top(grab.pile), left, max(14, min(top, 182)))

    def _carried_to(self, grab: _Grab, x: int, y: int) -> Point:
        left, top = _PILES[grab.pile]
        return left + x - grab.at[0], top + y - grab.at[1]

    def release(self, x: int, y: int, right: bool) -> None:
        self.pointer_moved(x, y)
        grab, self._grab = self._grab, None
        if grab and not grab.dragged:
            self.arrange(frames=2)
            self._click(grab.pile)
        elif grab:
            target = self._pile_at((x, y)) or _most_covered(*self._carried_to(grab, x, y))
            if target in (None, HAND, grab.pile) or not self.play(f"{grab.pile}{target}"):
                self.arrange()

    def _let_go(self) -> None:
        if self._grab:
            self._grab = None
            self.arrange()

    def opening(self) -> Flow:
        self.sound("shuffle")
        self.arrange(stagger=5)
        yield from ()

    def animate(self, before: View, move: str) -> Flow:
        self._lifted = False
        yield from super().animate(before, move)
        if move[1] in FOUNDATIONS:
            self.sound("score" if self.view.needs(move[1]) else "good")

    def describe(self, view: View, move: str) -> str:
        card = view.top(move[0])
        return f"{card.label if card else move[0]} to {move[1]}"

    def show_hint(self, move: str) -> list[str]:
        return list(move)

    def prompt(self) -> str:
        return "Now click where it goes." if self.feedback.selected else "Drag a card to a pile."

    def verdict(self) -> str:
        return "No more moves"

    def summary(self) -> str:
        placed = self.view.placed
        return (
            "Four foundations, four kings."
            if placed == 48
            else f"You placed {placed} of the 48 cards."
        )

    def draw_under(self, pen: Pen) -> None:
        view = self.view
        for at in _PILES.values():
            pen.inset(card_rect(*at))
        self.deck.draw_pack(pen, view.unturned, *_PACK)
        caption(pen, f"Pack: {view.unturned}", 36, 22)
        caption(pen, "Hand", 36, 126)
        counter(pen, Rect(10, 84, 52, 30), "Placed", view.placed)
        for index, pile in enumerate(FOUNDATIONS):
            self._draw_foundation(pen, index, pile)
        for pile, cards in zip(WASTEPILES, view.wastepiles, strict=True):
            x, y = _PILES[pile]
            caption(pen, f"Pile {pile}", x + 16, y - 10)
            caption(
                pen, plural(len(cards), "card") if cards else "", x + 16, y + 49, pen.theme.label
            )

    def _draw_foundation(self, pen: Pen, index: int, pile: str) -> None:
        x, y = _PILES[pile]
        caption(pen, f"{pile}: by {_STEPS[index]}", x + 16, y - 10)
        box = Rect(x - 12, 84, 56, 30)
        pen.inset(box)
        coming = [rank_label(r) for r in SEQUENCES[index][len(self.view.foundations[index]) :]]
        if not coming:
            pen.art("marks", "tick", *box.centre)
            return
        pen.text("needs", box.x + 5, box.y + 6, pen.theme.label, SMALL)
        pen.text(coming[0], box.right - 7, box.y + 5, c.GOLD, align=RIGHT)
        caption(
            pen,
            " ".join(["then", *coming[1:4]]) if coming[1:] else "",
            x + 16,
            box.y + 19,
            c.SILVER,
        )


def _most_covered(x: int, y: int) -> str | None:
    """The pile that a card held here covers most, if it covers a fair part of any."""

    def covered(pile: str) -> int:
        left, top = _PILES[pile]
        return max(0, 32 - abs(x - left)) * max(0, 44 - abs(y - top))

    pile = max(_PILES, key=covered)
    return pile if covered(pile) > 200 else None
