"""A picture as the readers hand it over, and what else they share."""

from collections.abc import Iterable
from typing import NamedTuple

Colour = tuple[int, int, int]
Size = tuple[int, int]

TRUNCATED = "the file is truncated"


class BadPicture(ValueError):
    """The message is the cause, in words for the player."""


class Picture(NamedTuple):
    width: int
    height: int
    rows: Iterable[bytes]  # R, G, B a pixel; decoded on demand, so it may raise BadPicture
    pixel_shape: float = 1.0  # a pixel's width over its height


def check_size(width: int, height: int, megapixels: int) -> None:
    if width * height > megapixels * 10**6:
        raise BadPicture(f"the picture is {width}x{height}; the limit is {megapixels} megapixels")


def central_box(width: int, height: int, shape: float) -> tuple[float, float, float, float]:
    """Left, top, right and bottom of the largest middle part whose width over height is shape."""
    spare_x, spare_y = max(0, width - height * shape) / 2, max(0, height - width / shape) / 2
    return spare_x, spare_y, width - spare_x, height - spare_y
