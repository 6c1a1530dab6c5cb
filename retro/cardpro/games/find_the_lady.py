"""Find the Lady, at the pace of the chosen processor."""

from functools import partial

from retro.cardpro.graphics import SMALL, Pen, Rect, card_rect, palette as c
from retro.cardpro.graphics.widgets import caption, number_tag, ring
from retro.cardpro.table import Flow, Offers, Place, Table, pause, spots_on
from retro.cardpro.ui import Spot, button
from retro.games.find_the_lady import LADY, SWAPS, View

_Y, _ARC = 86, 28
_SLOWEST, _FASTEST = 40, 10  # frames on the 030


def swap_frames(swap: int) -> int:
    """On the 030, each swap is shorter than the last: 500 frames in all."""
    return round(_SLOWEST - (_SLOWEST - _FASTEST) * swap / (SWAPS - 1))


def _x(place: int) -> int:
    return 36 + 54 * place


class FindTheLady(Table[View]):
    offers = Offers(instructions=False)
    _started = False
    _swaps = 0

    def places(self) -> list[Place]:
        ended = self.match.turn is None
        face_up = ended or not self._started
        return [
            Place(card, card if face_up else None, _x(place), _Y, (144, -44))
            for place, card in enumerate(self.view.row_after(SWAPS if ended else self._swaps))
        ]

    def card_spots(self) -> list[Spot]:
        if not self._started:
            start = button("Start", self._start, "S", rect=Rect(116, 194, 88, 24))
            return [start, *spots_on(self.places(), lambda _: self.refuse("click Start first"))]
        return [
            Spot(move, card_rect(_x(place), _Y), partial(self.play, move), key=move)
            for place, move in enumerate(self.match.rules.moves(self.view))
        ]

    def default_spot(self) -> str | None:
        return None if self._started else "start"

    def _start(self) -> None:
        self.flows.start(self.prepare_move(""))

    def prepare_move(self, move: str) -> Flow:
        if self._started:
            return
        self._started = True
        if self.session.begun:  # the shuffle has been watched before
            self.session.assist()
        self.session.begin()
        self.feedback.say("")
        self.sound("flip")
        self.arrange(frames=8)
        yield from self.stage.wait(8)
        for swap in range(SWAPS):
            self._swaps, frames = swap + 1, self.shell.pace.profile.frames(swap_frames(swap))
            self.sound("swish")
            self.stage.show(self.places(), frames, arc=_ARC)
            yield from pause(frames)

    def animate(self, before: View, move: str) -> Flow:
        self.sound("flip")
        self.arrange(stagger=3)
        yield from ()

    def step(self) -> None:
        if self.match.forfeit and not self.over:  # show where she went
            self.arrange()

    def describe(self, view: View, move: str) -> str:
        return f"Card {move}"

    def prompt(self) -> str:
        if not self._started and self.session.begun and not self.session.assisted:
            return "Watching again counts as assisted."
        if not self._started:
            return "Keep your eye on the queen."
        if self.flows.input_locked:
            return f"Move {self._swaps} of {SWAPS}"
        return "Where is she? Click a card."

    def verdict(self) -> str:
        return "Not there"

    def summary(self) -> str:
        return f"The lady was at number {self.view.row_after().index(LADY) + 1}."

    def draw_under(self, pen: Pen) -> None:
        caption(pen, SMALL.shortened(self.shell.pace.profile.name, 200), 160, 21, pen.theme.label)
        for place in range(5):
            pen.outline(card_rect(_x(place), _Y).grown(2), c.BRONZE)
            number_tag(pen, place + 1, _x(place), 153, lit=place == self.view.guess)
        for swap in range(SWAPS):
            pen.dot(100 + 6 * swap, 58, c.GOLD if swap < self._swaps else c.INDIGO, 4)

    def draw_over(self, pen: Pen) -> None:
        if self.view.guess is not None:
            ring(pen, card_rect(_x(self.view.guess), _Y), c.GOLD)
