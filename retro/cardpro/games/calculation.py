"""Calculation, by drag and drop."""

from functools import partial
from typing import NamedTuple

from retro.bots.calculation.ending import certain_win
from retro.bots.thinking import ThinkingTask
from retro.cardpro.games.calculation_layout import Fanned, Hidden, Layout
from retro.cardpro.graphics import Pen, card_rect
from retro.cardpro.table.flow import Flow, pause
from retro.cardpro.table.stage import Place, Point
from retro.cardpro.table.table import Table
from retro.cardpro.ui.spots import Spot, button
from retro.games.calculation import FOUNDATIONS, HAND, WASTEPILES, View, only_build
from retro.match import IllegalMove
from retro.play import settings

_FINISH_FRAMES = 5  # a move
_CLICK_SLACK = 4  # pixels that a pointer may wander before a click becomes a drag


class _Grab(NamedTuple):
    pile: str
    at: Point
    dragged: bool = False


class Calculation(Table[View]):
    gives_hints = allows_undo = True
    _grab: _Grab | None = None
    _lifted = False  # a waste card has been picked up since the last move

    _first_click: tuple[str, View] | None = None  # one that made no move

    def prepare(self) -> None:
        self._layout = self._chosen_layout()
        self._searched: View | None = None
        self._search: ThinkingTask[tuple[str, ...]] | None = None
        self._win: tuple[str, ...] = ()

    def _chosen_layout(self) -> Layout:
        store = self.shell.store
        fanned = settings.FANNED.get(store) and not settings.AS_MANUAL.get(store)
        return Fanned() if fanned else Hidden()

    def settings_changed(self) -> None:
        if type(layout := self._chosen_layout()) is not type(self._layout):
            self._layout = layout
            self.arrange(frames=0)

    def places(self) -> list[Place]:
        view, layout = self.view, self._layout
        # A card that a move uncovers was there all along.
        origin = None if self.match.history or self.match.undone else layout.pack
        places = [
            Place(card, card, *layout.corners[pile], origin)
            for pile, cards in zip(FOUNDATIONS, view.foundations, strict=True)
            for card in cards[-2:]
        ]
        covering = "" if self._lifted else (view.last_move or " ")[-1]
        for pile, cards in zip(WASTEPILES, view.wastepiles, strict=True):
            places += layout.discards(pile, cards, pile == covering)
        turned = [Place(view.card, view.card, *layout.corners[HAND], layout.pack)]
        return places + turned * bool(view.card)

    def card_spots(self) -> list[Spot]:
        return [
            Spot(pile, self._layout.area(pile), partial(self._click, pile), doubles=True)
            for pile in self._layout.corners
        ]

    def step(self) -> None:
        if self._searched is not self.view:
            self._searched, self._win = self.view, ()
            self._search = None if self.view.card else ThinkingTask(certain_win(self.view), 1)
        elif self._search and self._search.step():
            self._win, self._search = self._search.answer, None

    def actions(self) -> list[Spot]:
        offered = self._win and self._searched is self.view and not self.match.forfeit
        return [button("Finish", lambda: self.flows.start(self._finish()), "F")] * bool(offered)

    def _finish(self) -> Flow:
        for move in self._win:
            yield from self.apply_move(move)
            yield from pause(self.shell.pace.frames(_FINISH_FRAMES))

    def _send_home(self, pile: str) -> None:
        try:
            self.play(only_build(self.view, pile))
        except IllegalMove as refusal:
            self.feedback.selected = pile
            self.refuse(str(refusal))

    def double_click(self, x: int, y: int) -> None:
        """Unless its first click made a move: then the second is a slip."""
        pile = self._pile_at((x, y))
        if pile and self._can_lift(pile) and self._first_click == (pile, self.view):
            self._send_home(pile)

    def shortcut(self) -> None:
        cursor = self.shell.cursor
        pile = self._pile_at(cursor.focus.centre) if cursor.by_keys and cursor.focus else None
        if pile and self._can_lift(pile):
            self._send_home(pile)

    def _can_lift(self, pile: str) -> bool:
        return pile not in FOUNDATIONS and self.view.top(pile) is not None

    def _click(self, pile: str) -> None:
        source, self.feedback.selected = self.feedback.selected, None
        self._first_click = pile, self.view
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
            name in self._layout.corners
            and name != HAND
            and not (repeated or self.flows.input_locked or self.over)
        ):
            self.play((self.feedback.selected or HAND) + name)
            return True
        return False

    def _pile_at(self, point: Point | None) -> str | None:
        layout = self._layout
        return next((p for p in layout.corners if point and layout.area(p).holds(*point)), None)

    def press(self, x: int, y: int, right: bool) -> bool:
        self._let_go()
        if self.flows.input_locked or self.over:
            return False
        if right:
            pile = self._pile_at((x, y))
            if pile and self._can_lift(pile):
                self._send_home(pile)
                return True
            return False
        for point in ((x, y), self.shell.cursor.just_left()):
            if point and (pile := self._pile_at(point)):
                if self._can_lift(pile):
                    self._grab = _Grab(pile, point)
                    left, top = self._layout.top(self.view, pile)
                    self.stage.carry(self.view.top(pile), left, top - 2)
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
        left, top = self._layout.top(self.view, grab.pile)
        if not card_rect(left, top).holds(*grab.at):  # a fan was taken by a covered card
            return x - 16, y - 22
        return left + x - grab.at[0], top + y - grab.at[1]

    def release(self, x: int, y: int, right: bool) -> None:
        self.pointer_moved(x, y)
        grab, self._grab = self._grab, None
        if grab and not grab.dragged:
            self.arrange(frames=2)
            self._click(grab.pile)
        elif grab:
            target = self._pile_at((x, y)) or _most_covered(
                self._layout, *self._carried_to(grab, x, y)
            )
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
        if self._win and not settings.AS_MANUAL.get(self.shell.store):
            return "The game is won: Finish plays it out."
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
        self._layout.draw(pen, self.deck, self.view)


def _most_covered(layout: Layout, x: int, y: int) -> str | None:
    """The pile that a card held here covers most, if it covers a fair part of any."""

    def covered(pile: str) -> int:
        card, area = card_rect(x, y), layout.area(pile)
        across = min(card.right, area.right) - max(x, area.x)
        return max(0, across) * max(0, card.h - abs(y - area.y))

    pile = max(layout.corners, key=covered)
    return pile if covered(pile) > 200 else None
