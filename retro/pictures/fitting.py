"""Makes any picture a given size, in a given palette."""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import pairwise
from math import ceil, dist, floor, hypot

from retro.pictures.picture import Colour, Picture, Size, central_box
from retro.support.steps import Steps

Shade = tuple[float, float, float]  # in Oklab, where distance is how different colours look

# Full error diffusion turns so small a picture into confetti, and none leaves flat bands.
DITHER = 0.5
# A wrong hue stands out among so few colours, so it weighs more than Oklab makes it.
HUE_WEIGHT = 1.5
GREYISH = 0.04  # grey pixels get only paints with less chroma than this
FLAT = 0.04  # a colour that fills this much of the picture is not dithered
_NEIGHBOURS = ((1, 0, 7 / 16), (-1, 1, 3 / 16), (0, 1, 5 / 16), (1, 1, 1 / 16))


def fitted(picture: Picture, size: Size, paints: Mapping[int, Colour]) -> Steps[bytes]:
    """The paint for each pixel. A picture that already fits comes back unchanged."""
    return _painted((yield from scaled(picture, size)), size[0], paints)


def scaled(picture: Picture, size: Size) -> Steps[list[Colour]]:
    """The middle of the picture, each pixel the average of the area that it covers."""
    width, height = size
    pixel_shape = 1 if (picture.width, picture.height) == size else picture.pixel_shape
    shape = width / height / pixel_shape
    left, top, right, bottom = central_box(picture.width, picture.height, shape)
    columns = _spans(left, right, width)
    shares: dict[int, list[tuple[int, float]]] = {}
    for y, (start, end) in enumerate(_spans(top, bottom, height)):
        for source in range(floor(start), ceil(end)):
            overlap = min(end, source + 1) - max(start, source)
            shares.setdefault(source, []).append((y, overlap / (end - start)))
    totals = [[0.0] * (3 * width) for _ in range(height)]
    for source, row in enumerate(picture.rows):
        yield source / picture.height
        if source in shares:
            channels = row[0::3], row[1::3], row[2::3]
            means = [_mean(levels, *column) for column in columns for levels in channels]
            for y, share in shares[source]:
                totals[y] = [old + share * new for old, new in zip(totals[y], means, strict=True)]
    levels = [round(level) for line in totals for level in line]
    return list(zip(levels[0::3], levels[1::3], levels[2::3], strict=True))


def _spans(start: float, end: float, count: int) -> list[tuple[float, float]]:
    edges = [min(end, start + (end - start) * index / count) for index in range(count + 1)]
    return list(pairwise(edges))


def _mean(levels: bytes, start: float, end: float) -> float:
    first, last = floor(start), ceil(end) - 1
    outside = levels[first] * (start - first) + levels[last] * (last + 1 - end)
    return (sum(levels[first : last + 1]) - outside) / (end - start)


def _painted(pixels: list[Colour], width: int, paints: Mapping[int, Colour]) -> bytes:
    shades = {paint: _shade(colour) for paint, colour in paints.items()}
    greys = {paint: shade for paint, shade in shades.items() if _chroma(shade) < GREYISH}
    # A drawing's flat areas stay flat, and a colour that is a paint stays that paint.
    common = (colour for colour, area in Counter(pixels).items() if area > FLAT * len(pixels))
    plain = {colour: _nearest(_shade(colour), shades) for colour in common}
    plain |= {colour: paint for paint, colour in paints.items()}
    wanted = [list(_shade(colour)) for colour in pixels]
    is_grey = [_chroma(shade) < GREYISH / 4 for shade in wanted]
    height, chosen = len(pixels) // width, bytearray(len(pixels))
    for y in range(height):
        forward = -1 if y % 2 else 1  # to and fro, or the errors drift into diagonal streaks
        for x in range(width)[::forward]:
            at = y * width + x
            if pixels[at] in plain:
                chosen[at] = plain[pixels[at]]
                continue
            chosen[at] = _nearest(wanted[at], greys if greys and is_grey[at] else shades)
            for across, down, share in _NEIGHBOURS:
                if 0 <= x + forward * across < width and y + down < height:
                    neighbour = wanted[at + down * width + forward * across]
                    for axis, got in enumerate(shades[chosen[at]]):
                        neighbour[axis] += DITHER * share * (wanted[at][axis] - got)
    return bytes(chosen)


def _nearest(wanted: Sequence[float], shades: Mapping[int, Shade]) -> int:
    return min(shades, key=lambda paint: dist(wanted, shades[paint]))


def _chroma(shade: Sequence[float]) -> float:
    return hypot(shade[1], shade[2]) / HUE_WEIGHT


def _shade(colour: Colour) -> Shade:
    red, green, blue = (
        level / 255 / 12.92 if level <= 10 else ((level / 255 + 0.055) / 1.055) ** 2.4
        for level in colour
    )
    long = (0.4122 * red + 0.5363 * green + 0.0515 * blue) ** (1 / 3)
    medium = (0.2119 * red + 0.6807 * green + 0.1074 * blue) ** (1 / 3)
    short = (0.0883 * red + 0.2817 * green + 0.6300 * blue) ** (1 / 3)
    return (
        0.2105 * long + 0.7936 * medium - 0.0041 * short,
        HUE_WEIGHT * (1.9780 * long - 2.4286 * medium + 0.4506 * short),
        HUE_WEIGHT * (0.0259 * long + 0.7828 * medium - 0.8087 * short),
    )
