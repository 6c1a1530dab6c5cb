"""Pictures and the shapes that are painted on them. A picture is one colour register a cell."""

from collections.abc import Iterable
from math import isqrt
from typing import NamedTuple

from retro.store.pictures import HEIGHT, WIDTH

Cell = tuple[int, int]
Span = tuple[int, int, int]  # a row, and its first and last column: far fewer than the cells


class Mirrors(NamedTuple):
    x: bool = False  # left and right
    y: bool = False  # top and bottom

    def spans(self, shape: Iterable[Span]) -> list[Span]:
        """The shape and its reflections."""
        spans = list(shape)
        if self.x:
            spans += [(y, WIDTH - 1 - last, WIDTH - 1 - first) for y, first, last in spans]
        if self.y:
            spans += [(HEIGHT - 1 - y, first, last) for y, first, last in spans]
        return spans

    def cells(self, cell: Cell) -> list[Cell]:
        """The cell, and then its reflections."""
        return [(x, y) for y, x, _ in self.spans(line(cell, cell))]


def plain(colour: int) -> bytes:
    return bytes([colour]) * (WIDTH * HEIGHT)


def colour_at(picture: bytes, cell: Cell) -> int:
    return picture[cell[1] * WIDTH + cell[0]]


def nearest(cell: Cell, margin: int = 0) -> Cell:
    """The nearest cell of the picture, or of a margin round it."""
    x, y = cell
    return max(-margin, min(x, WIDTH - 1 + margin)), max(-margin, min(y, HEIGHT - 1 + margin))


def painted(picture: bytes, shape: Iterable[Span], colour: int) -> bytes:
    """Whatever lies outside the picture is left out."""
    cells, paint = bytearray(picture), bytearray([colour])
    for y, first, last in shape:
        if not (0 <= y < HEIGHT and first < WIDTH and last >= 0):
            continue
        if first == last:  # most spans, and several times quicker
            cells[y * WIDTH + first] = colour
        else:
            start, end = first if first > 0 else 0, last + 1 if last < WIDTH else WIDTH
            cells[y * WIDTH + start : y * WIDTH + end] = paint * (end - start)
    return bytes(cells)


def line(start: Cell, end: Cell) -> list[Span]:
    """The same cells from whichever end it is drawn, so that going back over a line erases it."""
    (x, y), (end_x, end_y) = sorted((start, end))
    dx, dy = end_x - x, end_y - y
    steps = max(dx, abs(dy), 1)
    spans = []
    for step in range(steps + 1):
        column = x + (2 * dx * step + steps) // (2 * steps)
        spans.append((y + (2 * dy * step + steps) // (2 * steps), column, column))
    return spans


def filled_box(corner: Cell, opposite: Cell) -> list[Span]:
    (left, right), (top, bottom) = map(sorted, zip(corner, opposite, strict=True))
    return [(y, left, right) for y in range(top, bottom + 1)]


def filled_ellipse(corner: Cell, opposite: Cell) -> list[Span]:
    """The ellipse that touches all four sides of a box."""
    rows = filled_box(corner, opposite)
    top, left, right = rows[0]
    width, height = right - left + 1, len(rows)
    # In quarters of a cell. Radii a quarter short of the box keep small circles round.
    across, down = 2 * width - 1, 2 * height - 1
    spans = []
    for y, _, _ in rows:
        from_middle = abs(4 * (y - top) - 2 * (height - 1))
        reach = isqrt(across**2 * (down**2 - from_middle**2)) // down
        inset = 0 if from_middle <= 2 else min((2 * width + 1 - reach) // 4, (width - 1) // 2)
        spans.append((y, left + inset, right - inset))
    return spans


def box(corner: Cell, opposite: Cell) -> list[Span]:
    return _outline(filled_box(corner, opposite))


def ellipse(corner: Cell, opposite: Cell) -> list[Span]:
    return _outline(filled_ellipse(corner, opposite))


def _outline(rows: list[Span]) -> list[Span]:
    """The cells of a solid shape that lie on its edge."""
    edge = [rows[0], rows[-1]]
    for above, (y, first, last), below in zip(rows, rows[1:], rows[2:], strict=False):
        edge.append((y, first, max(first, above[1] - 1, below[1] - 1)))
        edge.append((y, min(last, above[2] + 1, below[2] + 1), last))
    return edge


def region(picture: bytes, seed: Cell) -> list[Span]:
    """The cells of the seed's colour that join it side to side, so outlines do not leak."""
    colour = colour_at(picture, seed)
    unvisited = [cell == colour for cell in picture]
    spans, seeds = [], [seed]
    while seeds:
        first, y = seeds.pop()
        row, last = y * WIDTH, first
        if not unvisited[row + first]:
            continue
        while first > 0 and unvisited[row + first - 1]:
            first -= 1
        while last < WIDTH - 1 and unvisited[row + last + 1]:
            last += 1
        unvisited[row + first : row + last + 1] = [False] * (last + 1 - first)
        spans.append((y, first, last))
        for beside in (y - 1, y + 1):
            if 0 <= beside < HEIGHT:
                columns = range(first, last + 1)
                seeds += [(x, beside) for x in columns if unvisited[beside * WIDTH + x]]
    return spans
