"""The peg board: two streets of sixty holes for each player, and the game hole."""

from functools import cache

from retro.cardpro.graphics import Pen, Rect
from retro.cardpro.graphics import palette as c
from retro.games.cribbage import GAME
from retro.machines.images import Image, Images

BOARD = Rect(3, 16, 314, 36)
PEG_COLOURS = ((c.RED, c.PINK), (c.BLUE, c.SKY))

_STREET = 60


def hole(seat: int, score: int) -> tuple[int, int]:
    """Within the board. Pegs go out along the top street, and come home along the bottom."""
    if score >= GAME:
        return 12, 26
    if score <= 0:
        return 15 + 5 * score, 6 + 6 * seat
    along = score - 1 if score <= _STREET else 2 * _STREET - score
    x = 25 + 4 * along + 4 * (along // 5)
    return x, 6 + 6 * seat if score <= _STREET else 29 - 6 * seat


@cache
def _board_image(images: Images) -> Image:
    image = images.new(BOARD.w, BOARD.h)
    image.cls(c.BLACK)
    image.rect(1, 1, BOARD.w - 2, BOARD.h - 2, c.UMBER)
    image.rect(1, 1, BOARD.w - 3, BOARD.h - 3, c.SKIN)
    image.rect(2, 2, BOARD.w - 4, BOARD.h - 4, c.BRONZE)
    image.rect(22, 18, BOARD.w - 26, 1, c.BROWN)
    for seat in (0, 1):
        for score in range(-1, GAME + 1):
            image.rect(*hole(seat, score), 2, 2, c.UMBER)
    for score in range(10, 2 * _STREET, 10):
        if score != _STREET:
            x = (hole(0, score)[0] + hole(0, score + 1)[0]) // 2
            image.rect(x, 4 if score < _STREET else 21, 1, 12, c.BROWN if score % 30 else c.CREAM)
    return image


class Board:
    """Each player's pegs leapfrog: the back one is lifted, and counted on from the front one."""

    def __init__(self) -> None:
        self.front = [0, 0]
        self.back = [-1, -1]

    def draw(self, pen: Pen) -> None:
        pen.image(_board_image(pen.images), *BOARD)
        for seat, (body, shine) in enumerate(PEG_COLOURS):
            for score in (self.back[seat], self.front[seat]):
                x, y = hole(seat, score)
                peg = Rect(BOARD.x + x - 1, BOARD.y + y - 1, 4, 4)
                pen.outline(peg.grown(1), c.BLACK)
                pen.fill(peg, body)
                pen.dot(peg.x, peg.y, c.WHITE if score == self.front[seat] else shine, 2)
