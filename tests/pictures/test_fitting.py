import pytest

from retro.pictures.fitting import fitted, scaled
from retro.pictures.picture import Picture
from retro.support.steps import run_to_end

PAINTS = {1: (0, 0, 0), 2: (255, 255, 255), 3: (221, 17, 34), 4: (17, 136, 68)}


def greys(rows, pixel_shape=1):
    lines = [bytes(level for level in row for _ in range(3)) for row in rows]
    return Picture(len(rows[0]), len(rows), lines, pixel_shape)


def levels(picture, size):
    return [red for red, _, _ in run_to_end(scaled(picture, size))]


def test_a_pixel_is_the_average_of_the_area_that_it_covers():
    assert levels(greys([[0, 90, 180]] * 3), (2, 2)) == [30, 150, 30, 150]


def test_the_middle_is_kept():
    assert levels(greys([[1, 2, 3, 4]] * 2), (2, 2)) == [2, 3, 2, 3]
    assert levels(greys([[1], [2], [3]]), (2, 2)) == [2] * 4


def test_narrow_pixels_are_not_stretched():
    assert levels(greys([[10, 20, 30, 40]] * 2, pixel_shape=0.5), (2, 2)) == [15, 35, 15, 35]


@pytest.mark.parametrize(("width", "height"), [(1, 1), (1, 999), (999, 1), (33, 43), (97, 131)])
def test_a_flat_colour_stays_flat_at_any_size(width, height):
    picture = Picture(width, height, [b"\xff\x30\0" * width] * height)
    assert run_to_end(fitted(picture, (32, 44), PAINTS)) == bytes([3]) * (32 * 44)


def test_a_grey_ramp_is_dithered_without_colour():
    result = run_to_end(fitted(greys([range(0, 256, 8)] * 44), (32, 44), PAINTS))
    whites = [result[x::32].count(2) for x in range(32)]
    assert set(result) == {1, 2}
    assert (whites[0], whites[-1]) == (0, 44)
    assert sum(0 < count < 44 for count in whites) >= 8
