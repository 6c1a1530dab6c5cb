import pytest
from hypothesis import given, settings, strategies as st
from PIL import Image, ImageDraw

from retro.cardpro.paint import picture
from retro.cardpro.paint.brush import SHAPES
from retro.cardpro.paint.picture import Mirrors
from tests.cardpro.paint.painter import CELLS, changes

seeded = settings(derandomize=True, deadline=None, max_examples=60, database=None)
inside = st.tuples(st.integers(0, 31), st.integers(0, 43))
anywhere = st.tuples(st.integers(-60, 90), st.integers(-60, 100))
SIDES = ((1, 0), (-1, 0), (0, 1), (0, -1))


def cells(spans):
    return {(x, y) for y, first, last in spans for x in range(first, last + 1)}


def drawing(spans):
    marked = cells(spans)
    width, height = (max(axis) + 1 for axis in zip(*marked, strict=True))
    return " ".join("".join(".#"[(x, y) in marked] for x in range(width)) for y in range(height))


@pytest.mark.parametrize(
    ("shape", "corner", "expected"),
    [
        ("line", (5, 2), "##.... ..##.. ....##"),
        ("box", (3, 2), "#### #..# ####"),
        ("filled-box", (2, 1), "### ###"),
        ("ellipse", (2, 2), ".#. #.# .#."),
        ("ellipse", (4, 4), ".###. #...# #...# #...# .###."),
        ("filled-ellipse", (3, 3), ".##. #### #### .##."),
    ],
)
def test_small_shapes(shape, corner, expected):
    assert drawing(SHAPES[shape]((0, 0), corner)) == expected


@seeded
@given(anywhere, anywhere)
def test_a_line_is_unbroken_thin_and_straight(start, end):
    path = [(x, y) for y, x, _ in picture.line(start, end)]
    dx, dy = end[0] - start[0], end[1] - start[1]
    length = max(abs(dx), abs(dy))
    assert {path[0], path[-1]} == {start, end}
    assert len(set(path)) == length + 1
    for (x, y), (next_x, next_y) in zip(path, path[1:], strict=False):  # noqa: RUF007
        assert max(abs(next_x - x), abs(next_y - y)) <= 1
        assert 2 * abs((x - start[0]) * dy - (y - start[1]) * dx) <= length


@seeded
@given(st.sampled_from(list(SHAPES.values())), inside, inside)
def test_a_shape_is_the_same_from_either_end(shape, start, end):
    assert cells(shape(start, end)) == cells(shape(end, start))


@pytest.mark.slow
def test_every_ellipse_is_symmetrical_touches_its_box_and_has_its_edge_as_outline():
    for right, bottom in CELLS:
        solid = cells(picture.filled_ellipse((0, 0), (right, bottom)))
        assert {x for x, _ in solid} == set(range(right + 1))
        assert {y for _, y in solid} == set(range(bottom + 1))
        assert solid == {(right - x, y) for x, y in solid} == {(x, bottom - y) for x, y in solid}
        inner = solid.intersection(*({(x + dx, y + dy) for x, y in solid} for dx, dy in SIDES))
        assert cells(picture.ellipse((0, 0), (right, bottom))) == solid - inner


@seeded
@given(st.integers(8, 32), st.integers(8, 44))
def test_an_ellipse_follows_its_equation(width, height):
    solid = cells(picture.filled_ellipse((0, 0), (width - 1, height - 1)))
    for x, y in CELLS:
        dx, dy = x - (width - 1) / 2, y - (height - 1) / 2
        if (dx / (width / 2 - 0.5)) ** 2 + (dy / (height / 2 - 0.5)) ** 2 <= 1:
            assert (x, y) in solid
        elif (dx / (width / 2 + 0.5)) ** 2 + (dy / (height / 2 + 0.5)) ** 2 > 1:
            assert (x, y) not in solid


@seeded
@given(inside, inside)
def test_boxes_agree_with_pillow(start, end):
    xs, ys = map(sorted, zip(start, end, strict=True))
    solid = Image.new("L", (32, 44), 1)
    ImageDraw.Draw(solid).rectangle((xs[0], ys[0], xs[1], ys[1]), fill=7)
    assert picture.painted(picture.plain(1), picture.filled_box(start, end), 7) == solid.tobytes()
    edge = {(x, y) for x, y in cells(picture.filled_box(start, end)) if x in xs or y in ys}
    assert cells(picture.box(start, end)) == edge


@seeded
@given(st.lists(st.tuples(st.sampled_from(list(SHAPES)), inside, inside), max_size=8), inside)
def test_a_fill_agrees_with_pillow(shapes, seed):
    scene = picture.plain(1)
    for number, (shape, start, end) in enumerate(shapes):
        scene = picture.painted(scene, SHAPES[shape](start, end), 1 + (number + 1) % 3)
    flooded = Image.frombytes("L", (32, 44), scene).copy()
    ImageDraw.floodfill(flooded, seed, 9)
    assert picture.painted(scene, picture.region(scene, seed), 9) == flooded.tobytes()


@seeded
@given(st.sampled_from(list(SHAPES.values())), anywhere, anywhere, st.booleans(), st.booleans())
def test_paint_lands_on_the_shape_and_its_reflections_and_never_wraps(shape, start, end, x, y):
    expected = cells(shape(start, end))
    expected |= {(31 - column, row) for column, row in expected if x}
    expected |= {(column, 43 - row) for column, row in expected if y}
    after = picture.painted(picture.plain(1), Mirrors(x, y).spans(shape(start, end)), 7)
    assert changes(picture.plain(1), after) == dict.fromkeys(expected & set(CELLS), 7)
