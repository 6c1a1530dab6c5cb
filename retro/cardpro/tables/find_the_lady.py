"""Find the Lady, at the pace of the chosen processor."""

from functools import partial

from retro.cardpro import palette as c
from retro.cardpro.deck import card_rect
from retro.cardpro.fittings import caption, number_tag, ring, wooden_frame
from retro.cardpro.font import SMALL
from retro.cardpro.pen import Pen
from retro.cardpro.screen import Flow, pause
from retro.cardpro.spots import Spot, button
from retro.cardpro.stage import Place
from retro.cardpro.table import Table
from retro.games.find_the_lady import LADY, SWAPS, View
from retro.hardware.bitmap import Rect

_MAT = Rect(16, 40, 288, 140)
_Y, _ARC = 86, 28
_SLOWEST, _FASTEST = 40, 10  # frames on the 030


def swap_frames(swap: int) -> int:
    """On the 030, each swap is shorter than the last: 500 frames in all."""
    return round(_SLOWEST - (_SLOWEST - _FASTEST) * swap / (SWAPS - 1))


def _x(place: int) -> int:
    return 36 + 54 * place


class FindTheLady(Table[View]):
    asks_about_instructions = False
    _started = False
    _swaps = 0

    def places(self) -> list[Place]:
        face_up = not self._started or self.seen.guess is not None
        return [
            Place(card, card if face_up else None, _x(place), _Y, (144, -44))
            for place, card in enumerate(self.seen.row_after(self._swaps))
        ]

    def card_spots(self) -> list[Spot]:
        if not self._started:
            start = button("Start", self._start, "S", rect=Rect(116, 194, 88, 24))
            return [
                start,
                *self.spots_on(self.places(), lambda _: self.refuse("click Start first")),
            ]
        return [
            Spot(move, card_rect(_x(place), _Y), partial(self.play, move), key=move)
            for place, move in enumerate(self.match.rules.moves(self.seen))
        ]

    @property
    def default(self) -> str | None:
        return super().default if self._started or self.over else "start"

    def _start(self) -> None:
        self.take_over(self.rehearse(""))

    def rehearse(self, move: str) -> Flow:
        if self._started:
            return
        self._started = True
        self.session.begin()
        self.say("")
        self.app.sound("flip")
        self.arrange(frames=8)
        yield from self.linger(8)
        for swap in range(SWAPS):
            self._swaps, frames = swap + 1, self.app.profile.frames(swap_frames(swap))
            self.app.sound("swish")
            self.stage.show(self.places(), frames, arc=_ARC)
            yield from pause(frames)

    def animate(self, before: View, move: str) -> Flow:
        self.app.sound("flip")
        self.arrange(stagger=3)
        yield from ()

    def describe(self, move: str) -> str:
        return f"Card {move}"

    def prompt(self) -> str:
        if not self._started:
            return "Keep your eye on the queen."
        return f"Move {self._swaps} of {SWAPS}" if self.refusing else "Where is she? Click a card."

    def verdict(self) -> str:
        return "Not there"

    def summary(self) -> str:
        return f"The lady was at number {self.seen.row_after().index(LADY) + 1}."

    def draw_under(self, pen: Pen) -> None:
        wooden_frame(pen, _MAT, c.NAVY)
        pen.outline(_MAT.grown(-4), c.BRONZE)
        caption(pen, SMALL.shortened(self.app.profile.name, 280), 160, 23, c.LIME)
        for place in range(5):
            pen.outline(card_rect(_x(place), _Y).grown(2), c.BRONZE)
            number_tag(pen, place + 1, _x(place), _MAT.bottom - 19, lit=place == self.seen.guess)
        for swap in range(SWAPS):
            pen.dot(100 + 6 * swap, _MAT.y + 9, c.GOLD if swap < self._swaps else c.INDIGO, 4)

    def draw_over(self, pen: Pen) -> None:
        if self.seen.guess is not None:
            ring(pen, card_rect(_x(self.seen.guess), _Y), c.GOLD)


TABLE = FindTheLady
