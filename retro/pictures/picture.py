"""A picture as the readers hand it over, and the limits that they share."""

from collections.abc import Callable, Generator, Iterable
from typing import NamedTuple, TypeVar

Outcome = TypeVar("Outcome")
Steps = Generator[float, None, Outcome]  # long work, which yields the share that is done
Colour = tuple[int, int, int]
Size = tuple[int, int]

MAX_MEGABYTES = 100
MAX_MEGAPIXELS = 64
MAX_JPEG_MEGAPIXELS = 210  # a JPEG can be decoded at an eighth of its size
# IFF is decoded in Python, and these keep the slowest under ten seconds.
MAX_IFF_MEGABYTES, MAX_IFF_MEGAPIXELS = 16, 5
TRUNCATED = "the file is truncated"


class BadPicture(ValueError):
    """The message is the cause, in words for the player."""


class Picture(NamedTuple):
    width: int
    height: int
    rows: Iterable[bytes]  # R, G, B a pixel; decoded on demand, so it may raise BadPicture
    pixel_shape: float = 1.0  # a pixel's width over its height


def check_size(width: int, height: int, megapixels: int = MAX_MEGAPIXELS) -> None:
    if width * height > megapixels * 10**6:
        raise BadPicture(f"the picture is {width}x{height}; the limit is {megapixels} megapixels")


def central_box(width: int, height: int, shape: float) -> tuple[float, float, float, float]:
    """Left, top, right and bottom of the largest middle part whose width over height is shape."""
    spare_x, spare_y = max(0, width - height * shape) / 2, max(0, height - width / shape) / 2
    return spare_x, spare_y, width - spare_x, height - spare_y


def finished(
    steps: Steps[Outcome], progress: Callable[[float], object] = lambda _: None
) -> Outcome:
    while True:
        try:
            progress(next(steps))
        except StopIteration as stop:
            outcome: Outcome = stop.value
            return outcome
