"""Turns drags, clicks and keys at Calculation's table into moves."""

from typing import NamedTuple

from retro.cardpro.games.calculation.layout import Layout
from retro.cardpro.graphics import card_rect
from retro.cardpro.table import Table
from retro.cardpro.table.stage import Point
from retro.cardpro.table.table import NOTHING_CHOSEN
from retro.cardpro.ui.screen import InputHandler
from retro.games.calculation import FOUNDATIONS, HAND, WASTEPILES, View, only_build
from retro.match import IllegalMove

_CLICK_SLACK = 4  # pixels that a pointer may wander before a click becomes a drag


class _Grab(NamedTuple):
    pile: str
    at: Point
    dragged: bool = False


class Gestures(InputHandler):
    def __init__(self, table: Table[View], layout: Layout) -> None:
        self._table, self._feedback, self._cursor = table, table.feedback, table.shell.cursor
        self.layout = layout
        self.has_lifted = False  # A waste card has been picked up since the last move.
        self.marking = False  # A foundation may be chosen with no card, to mark the turned one.
        self._grab: _Grab | None = None
        self._first_click: tuple[str, View] | None = None  # This click made no move.

    @property
    def _locked(self) -> bool:
        return self._table.flows.input_locked or self._table.over

    def _send_home(self, pile: str) -> None:
        try:
            self._table.play(only_build(self._table.view, pile))
        except IllegalMove as refusal:
            self._feedback.selected = pile
            self._table.refuse(str(refusal))

    def double_click(self, x: int, y: int) -> None:
        """Unless its first click made a move: then the second is a slip."""
        pile = self._source_at((x, y))
        if pile and self._first_click == (pile, self._table.view):
            self._send_home(pile)

    def send_focused_home(self) -> None:
        cursor = self._cursor
        if cursor.by_keys and cursor.focus and (pile := self._source_at(cursor.focus.centre)):
            self._send_home(pile)

    def _can_lift(self, pile: str) -> bool:
        return pile not in FOUNDATIONS and self._table.view.top(pile) is not None

    def click(self, pile: str) -> None:
        source, self._feedback.selected = self._feedback.selected, None
        self._first_click = pile, self._table.view
        if source == pile:
            self._table.shell.announcer.say(NOTHING_CHOSEN)
            return
        if not source and self.marking and pile in FOUNDATIONS and self._table.view.card:
            source = HAND
        if source and (pile in FOUNDATIONS or (source == HAND and pile in WASTEPILES)):
            self._table.play(source + pile)
        elif self._can_lift(pile):
            self._feedback.selected = pile
            self._feedback.say("")
            self._table.sound("click")
        elif source and pile != HAND:
            self._table.play(source + pile)
        else:
            self._table.refuse("first pick the card to move")

    def key(self, name: str, repeated: bool) -> bool:
        if self._grab:
            self.let_go()
            return name == "ESCAPE"
        if name in self.layout.corners and name != HAND and not (repeated or self._locked):
            self._table.play((self._feedback.selected or HAND) + name)
            return True
        return False

    def _pile_at(self, point: Point) -> str | None:
        return next((p for p in self.layout.corners if self.layout.area(p).holds(*point)), None)

    def _source_at(self, point: Point) -> str | None:
        """The pile there, if a card can be lifted from it."""
        pile = self._pile_at(point)
        return pile if pile and self._can_lift(pile) else None

    def press(self, x: int, y: int, right: bool) -> bool:
        self.let_go()
        if self._locked:
            return False
        if right:
            if pile := self._source_at((x, y)):
                self._send_home(pile)
            return pile is not None
        for point in ((x, y), self._cursor.just_left()):
            if point and (pile := self._pile_at(point)):
                if self._can_lift(pile):
                    self._grab = _Grab(pile, point)
                    left, top = self.layout.top(self._table.view, pile)
                    self._table.stage.carry(self._table.view.top(pile), left, top - 2)
                    self.pointer_moved(x, y)
                return self._grab is not None
        return False

    def pointer_moved(self, x: int, y: int) -> None:
        if not (grab := self._grab):
            return
        if grab.dragged or abs(x - grab.at[0]) + abs(y - grab.at[1]) > _CLICK_SLACK:
            if not grab.dragged and grab.pile != HAND:
                self.has_lifted = True
                self._table.arrange(frames=0)
            self._grab, self._feedback.selected = grab._replace(dragged=True), None
            left, top = self._carried_to(grab, x, y)
            self._table.stage.carry(self._table.view.top(grab.pile), left, max(14, min(top, 182)))

    def _carried_to(self, grab: _Grab, x: int, y: int) -> Point:
        left, top = self.layout.top(self._table.view, grab.pile)
        if not card_rect(left, top).holds(*grab.at):  # a fan was taken by a covered card
            return x - 16, y - 22
        return left + x - grab.at[0], top + y - grab.at[1]

    def release(self, x: int, y: int, right: bool) -> None:
        self.pointer_moved(x, y)
        grab, self._grab = self._grab, None
        if grab and not grab.dragged:
            self._table.arrange(frames=2)
            self.click(grab.pile)
        elif grab:
            target = self._pile_at((x, y)) or self._most_covered(*self._carried_to(grab, x, y))
            if target in (None, HAND, grab.pile) or not self._table.play(f"{grab.pile}{target}"):
                self._table.arrange()

    def let_go(self) -> None:
        if self._grab:
            self._grab = None
            self._table.arrange()

    def _most_covered(self, x: int, y: int) -> str | None:
        """The pile that a card held here covers most, if it covers a fair part of any."""

        def covered(pile: str) -> int:
            card, area = card_rect(x, y), self.layout.area(pile)
            across = min(card.right, area.right) - max(x, area.x)
            return max(0, across) * max(0, card.h - abs(y - area.y))

        pile = max(self.layout.corners, key=covered)
        return pile if covered(pile) > 200 else None
