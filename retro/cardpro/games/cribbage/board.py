"""The peg board: two rows of sixty holes for each player, the skunk lines and the game hole."""

from functools import cache

from retro.cardpro.graphics import LEFT, RIGHT, SMALL, Pen, Rect, palette as c
from retro.games.cribbage import GAME, SKUNK_LINES
from retro.machines.images import Image, Images

BOARD = Rect(3, 16, 314, 36)
PEG_COLOURS = ((c.RED, c.PINK), (c.BLUE, c.SKY))

STREET = 30  # holes
_ROW = 60
_LANES = (c.SKIN, c.SILVER)


def hole(seat: int, score: int) -> tuple[int, int]:
    """Within the board. Pegs go out along the top row, and come home along the bottom."""
    if score >= GAME:
        return 12, 27
    if score <= 0:
        return 15 + 5 * score, 5 + 5 * seat
    along = score - 1 if score <= _ROW else 2 * _ROW - score
    x = 25 + 4 * along + 4 * (along // 5)
    return x, 5 + 5 * seat if score <= _ROW else 29 - 5 * seat


@cache
def _board_image(images: Images) -> Image:
    image = images.new(BOARD.w, BOARD.h)
    image.cls(c.BLACK)
    image.rect(1, 1, BOARD.w - 2, BOARD.h - 2, c.UMBER)
    image.rect(1, 1, BOARD.w - 3, BOARD.h - 3, c.BRONZE)
    image.rect(2, 2, BOARD.w - 4, BOARD.h - 4, c.BROWN)
    for seat, inlay in enumerate(_LANES):
        for first, last in ((-1, 0), *((n, n + 4) for n in range(1, GAME, 5))):
            x, y = min(hole(seat, first), hole(seat, last))
            image.rect(x - 2, y - 2, 22 if first > 0 else 11, 6, inlay)
    for seat in (0, 1):
        for score in range(-1, GAME):
            image.rect(*hole(seat, score), 2, 2, c.UMBER)
    x, y = hole(0, GAME)
    image.rect(x - 3, y - 3, 8, 8, c.GOLD)
    image.rect(x, y, 2, 2, c.UMBER)
    return image


def _draw_numbers(pen: Pen) -> None:
    """The last hole of each street has its number, and an arrowhead that points to its row."""
    y = BOARD.y + 14
    for score in range(STREET, GAME, STREET):
        x, is_top = BOARD.x + hole(0, score)[0], score <= _ROW
        for step in range(3):
            row = y + 1 + step if is_top else y + 6 - step
            pen.fill(Rect(x - step, row, 2 + 2 * step, 1), c.GOLD)
        beside, align = (x - 4, RIGHT) if is_top else (x + 6, LEFT)
        pen.text(str(score), beside, y + 1, c.WHITE, SMALL, align, shadow=False)


def _draw_skunk_lines(pen: Pen, numbered: bool) -> None:
    """Their names make room for the numbers."""
    room, y = (18, BOARD.y + 15) if numbered else (0, BOARD.y + 14)
    line = BOARD.x + (hole(0, SKUNK_LINES[0])[0] + hole(0, SKUNK_LINES[0] - 1)[0]) // 2
    pen.fill(Rect(line, BOARD.y + 14, 2, 19), c.RED)
    pen.text("skunk", line + 5 + room, y, c.CREAM, SMALL, shadow=False)
    corner = BOARD.x + hole(0, _ROW)[0]
    pen.fill(Rect(corner - 2, BOARD.y + (19 if numbered else 17), 7, 2), c.RED)
    pen.text("double", corner - 5 - room, y, c.CREAM, SMALL, RIGHT, shadow=False)


class Board:
    """Each player's pegs leapfrog: the back one is lifted, and counted on from the front one."""

    def __init__(self) -> None:
        self.front = [0, 0]
        self.back = [-1, -1]
        self._to_peg: list[tuple[int, int, int]] = []  # a seat, its back peg and its front peg
        self._rest = 0

    @property
    def moving(self) -> bool:
        return bool(self._to_peg or self._rest)

    def show(self, scores: tuple[int, ...], back_pegs: tuple[int, ...]) -> None:
        if not self.moving:
            self.front = list(scores)
            self.back = [b if s else -1 for b, s in zip(back_pegs, scores, strict=True)]

    def at_rest(self, seat: int) -> tuple[int, int]:
        """Where a seat's back and front pegs will stand when they have moved."""
        to_come = [(back, front) for who, back, front in self._to_peg if who == seat]
        return to_come[-1] if to_come else (self.back[seat], self.front[seat])

    def peg(self, seat: int, score: int) -> None:
        _, start = self.at_rest(seat)
        self._to_peg += [(seat, start, to) for to in range(start + 1, score + 1)]

    def step(self, frames_a_hole: int) -> bool:
        """True if a peg has moved."""
        self._rest = max(0, self._rest - 1)
        if self._rest or not self._to_peg:
            return False
        seat, back, front = self._to_peg.pop(0)
        self.back[seat], self.front[seat], self._rest = back, front, frames_a_hole
        return True

    def draw(self, pen: Pen, skunk_lines: bool, numbered: bool) -> None:
        pen.stamp(_board_image(pen.images), *BOARD)
        if skunk_lines:
            _draw_skunk_lines(pen, numbered)
        if numbered:
            _draw_numbers(pen)
        for seat, (body, shine) in enumerate(PEG_COLOURS):
            for score in (self.back[seat], self.front[seat]):
                x, y = hole(seat, score)
                peg = Rect(BOARD.x + x - 1, BOARD.y + y - 1, 4, 4)
                pen.outline(peg.grown(1), c.BLACK)
                pen.fill(peg, body)
                pen.dot(peg.x, peg.y, c.WHITE if score == self.front[seat] else shine, 2)
