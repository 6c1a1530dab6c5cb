"""The review's graph of the chance of winning, with its rounds and its marked decisions."""

from itertools import pairwise

from retro.bots.cribbage.decisions import Decision
from retro.bots.cribbage.review import Review, time_of
from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, palette as c
from retro.cardpro.graphics.pen import CENTRE

PLOT = Rect(28, 33, 285, 101)
MARK = 11  # pixels across
_MIDDLE = PLOT.y + PLOT.h // 2
_STEM = 9
_FEWEST_ROUNDS = 4  # A game that has just begun does not fill the width.
_AHEAD, _BEHIND = (0x4D6, 0x2A5, 0x063), (0x612, 0xB23, 0xF54)


def _y(chance: float) -> int:
    return PLOT.y + round((1 - chance) * (PLOT.h - 1))


def draw_mark(pen: Pen, box: Rect, number: int, pointed: bool) -> None:
    pen.plaque(box, c.WHITE if pointed else c.GOLD, c.CREAM, c.BRONZE)
    pen.text(str(number), box.x + MARK // 2, box.y + 2, c.BLACK, SMALL, CENTRE, shadow=False)


class Graph:
    """It is laid out once, from as much of the review as has been worked out."""

    def __init__(self, review: Review) -> None:
        self._span = len(review.rounds)
        if not review.is_played_out:
            self._span = max(self._span, _FEWEST_ROUNDS)
        self._area: list[Rect] = []
        self._line: list[Rect] = []
        self._trace([(self._x(time), _y(chance)) for time, chance in review.line()])
        edges = [self._x(number) for number in range(len(review.rounds) + 1)]
        self.rounds = [Rect(a, PLOT.bottom + 2, b - a, 12) for a, b in pairwise(edges)]
        self.marks: list[Rect] = []
        self._drops: list[tuple[Rect, Rect]] = []  # a mistake's fall, and the stem of its mark
        for decision in review.costliest:
            self._mark(decision)

    def _x(self, time: float) -> int:
        return PLOT.x + round(time * (PLOT.w - 1) / self._span)

    def _trace(self, points: list[tuple[int, int]]) -> None:
        """Each column has a piece of the line, and a strip from there to the even chance."""
        for (left, start), (right, end) in pairwise(points):
            steps = max(1, right - left)
            for step in range(steps):
                a, b = (start + round((end - start) * n / steps) for n in (step, step + 1))
                self._line.append(Rect(left + step, min(a, b), 1, abs(a - b) + 1))
                self._area.append(Rect(left + step, min(b, _MIDDLE), 1, abs(b - _MIDDLE) + 1))

    def _mark(self, decision: Decision) -> None:
        """A mark stands on a stem, as near as it can without touching another."""
        x, top, bottom = (
            self._x(time_of(decision)),
            _y(decision.best.chance),
            _y(decision.made.chance),
        )
        left = max(PLOT.x, min(x - MARK // 2, PLOT.right - MARK))
        places: list[int] = []
        for stem in range(_STEM, PLOT.h, 4):
            above, below = top - stem - MARK, bottom + stem
            places += (above, below) if top < _MIDDLE else (below, above)
        free = (
            y
            for y in places
            if PLOT.y <= y <= PLOT.bottom - MARK
            and all(max(abs(m.x - left), abs(m.y - y)) > MARK for m in self.marks)
        )
        y = next(
            free, _MIDDLE + (MARK + 1) * (len(self.marks) - 1)
        )  # The fall is the whole height.
        self.marks.append(Rect(left, y, MARK, MARK))
        fall = Rect(x - 1, top, 3, bottom - top + 1)
        self._drops.append((fall, Rect(x, min(y, top), 1, abs(y - top))))

    def draw(self, pen: Pen, pointed_round: int | None) -> None:
        pen.bevel(PLOT.grown(2), c.INK, c.BLACK, c.BLUE)
        for number, (x, _, width, _) in enumerate(self.rounds):
            if number == pointed_round or number % 2:
                shade = c.INDIGO if number == pointed_round else c.NAVY
                pen.fill(Rect(x, PLOT.y, width, PLOT.h), shade)
        for chance in (0.25, 0.75):
            for x in range(PLOT.x, PLOT.right, 6):
                pen.dot(x, _y(chance), c.SLATE)
        pen.gradient(c.SHINE, PLOT.y, _MIDDLE - PLOT.y, *_AHEAD)
        pen.gradient(c.SHINE, _MIDDLE, PLOT.bottom - _MIDDLE, *_BEHIND)
        for strip in self._area:
            pen.fill(strip, c.SHINE)
        pen.fill(Rect(PLOT.x, _MIDDLE, PLOT.w, 1), c.GREY)
        for piece in self._line:
            pen.fill(piece, c.WHITE)
        for fall, stem in self._drops:
            pen.fill(stem, c.BRONZE)
            pen.fill(fall, c.GOLD)
        for label, y in (("100%", PLOT.y - 1), ("50%", _MIDDLE - 3), ("0%", PLOT.bottom - 6)):
            pen.text(label, PLOT.x - 4, y, c.SILVER, SMALL, RIGHT)
