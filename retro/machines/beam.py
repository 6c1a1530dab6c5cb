"""How a tube lights its lines: the shades of a colour picture, and the glow of a mono one.

Each turns a machine's lines into codes, a byte a dot. A table for each row of a scan line turns
the codes into indices of a palette of at most 256 colours.
"""

from collections.abc import Sequence
from functools import cache, lru_cache

CORE, EDGE, GAP = range(3)  # the rows of a scan line
SURROUND = 255  # the palette's black, outside the tube
MAX_COLOURS = 127  # With more, the palette has no room for a second shade.
_GAIN = 1.1  # This makes up for the light that the gaps lose.
_AFTERGLOW = (0.42, 0.42, 0.24, 0.24, 0.12, 0.12)  # A dot keeps this much light, frame by frame.


def rows_of(pitch: int) -> list[int]:
    gaps, edges = max(1, pitch // 4), 1 if pitch >= 5 else 0
    return [EDGE] * edges + [CORE] * (pitch - gaps - 2 * edges) + [EDGE] * edges + [GAP] * gaps


def _packed(channels: Sequence[float]) -> int:
    return int.from_bytes(bytes(min(255, round(level)) for level in channels))


@lru_cache(maxsize=1024)
def _shade(colour: int, row: int) -> int:
    """A bright beam is wider, so it spills further into the gap."""
    channels = colour.to_bytes(3)
    share = (_GAIN, 0.97, 0.5 + 0.22 * sum(channels) / 765)[row]
    return _packed([level * share for level in channels])


class Beam:
    """The plain beam draws no lines and has no glow."""

    _tables: Sequence[bytes] = (bytes(range(256)),) * 3  # by CORE, EDGE and GAP

    def palette(self, colours: Sequence[int]) -> list[int]:
        return [*colours, *[0] * (256 - len(colours))]

    def codes(self, lines: list[bytes]) -> list[bytes]:
        return lines

    def looks(self, lines: int) -> list[int]:
        """For each line, which of the beam's sets of tables it takes."""
        return [0] * lines

    def tables(self, look: int) -> Sequence[bytes]:
        return self._tables

    def border(self, colour: int) -> int:
        return colour

    def is_fading(self) -> bool:
        return False


class ColourBeam(Beam):
    """Sixteen colours have room for three shades. The Amiga's many have room for two."""

    def __init__(self, few_colours: bool) -> None:
        self._starts = (0, 16, 32) if few_colours else (0, 0, 128)
        self._tables = [bytes((code + at) % 256 for code in range(256)) for at in self._starts]

    def palette(self, colours: Sequence[int]) -> list[int]:
        palette = [0] * 256
        for row in (EDGE, CORE, GAP):
            start = self._starts[row]
            palette[start : start + len(colours)] = [_shade(colour, row) for colour in colours]
        return palette


# A mono dot's code: its level, plus four times the light that falls on it from its neighbours.
_OFF, _NORMAL, _BRIGHT, _FADING = range(4)
_LEVELS = bytes([_OFF, *[_NORMAL] * 7, _OFF, *[_BRIGHT] * 7]).ljust(256, b"\0")
_SPREAD, _SPREAD_REACH = 4 * int.from_bytes(bytes([1, 2, 3, 2, 1])), 2
_MOST_LIGHT = 27  # from three whole lines of normal dots
_STEPS = 100  # of the palette, from dark to normal; as many again lead to bright
_GLASS, _GLOW = 0.045, 0.5  # the light of an unlit dot, and what its neighbours add
_MOST_GLOW = 0.12  # more would wash out dark letters on a lit card


@cache
def _mono_tables(afterglow: float, has_lines: bool) -> list[bytes]:
    def step(code: int, row: int) -> int:
        light, level = min(1, (code >> 2) / _MOST_LIGHT), code & 3
        halo = _GLASS + min(_GLOW * light, _MOST_GLOW)
        lit = (0, 1, 2, afterglow)[level]
        if has_lines:
            lit = 0.56 * lit**0.6 if row == GAP else lit + 0.1 * (lit == 1)
        return round(_STEPS * max(lit, halo * (0.75 if has_lines and row == GAP else 1)))

    return [bytes(step(code, row) for code in range(256)) for row in (CORE, EDGE, GAP)]


class MonoBeam(Beam):
    """A line is one long number here, so that all its dots are worked on at once."""

    def __init__(self, has_lines: bool, afterglow: bool) -> None:
        self._has_lines, self._afterglow = has_lines, afterglow
        self._lines: list[bytes] = []
        self._codes: list[bytes] = []
        self._lit: list[int] = []  # each dot's level
        self._ones = 0
        self._fading: dict[int, tuple[int, int]] = {}  # by line: the dots just put out, and since

    def palette(self, colours: Sequence[int]) -> list[int]:
        return _ramp(colours[7], colours[15])

    def border(self, colour: int) -> int:
        return _OFF

    def is_fading(self) -> bool:
        return bool(self._fading)

    def looks(self, lines: int) -> list[int]:
        return [self._fading[y][1] if y in self._fading else 0 for y in range(lines)]

    def tables(self, look: int) -> Sequence[bytes]:
        return _mono_tables(_AFTERGLOW[look], self._has_lines)

    def codes(self, lines: list[bytes]) -> list[bytes]:
        if not self._lines:
            self._lines, self._codes = [b""] * len(lines), [b""] * len(lines)
            self._ones = int.from_bytes(b"\1" * len(lines[0]))
            self._lit = [0] * (len(lines) + 1)  # the last is the dark beyond either edge
        stale = {y for y, (_, age) in self._fading.items() if age + 1 == len(_AFTERGLOW)}
        self._fading = {y: (d, age + 1) for y, (d, age) in self._fading.items() if y not in stale}
        changed = [y for y, line in enumerate(lines) if line != self._lines[y]]
        for y in changed:
            was, now = self._lit[y], int.from_bytes(lines[y].translate(_LEVELS))
            self._lit[y] = now
            dark = (now | now >> 1) & self._ones ^ self._ones
            if self._afterglow and (put_out := (was | was >> 1) & dark):
                self._fading[y] = put_out, 0
            else:
                self._fading.pop(y, None)
        stale |= {y + beside for beside in (-1, 0, 1) for y in changed} - {-1, len(lines)}
        self._lines = lines
        if stale or self._fading:
            self._codes = list(self._codes)
        for y in stale:
            self._codes[y] = self._coded(y)
        return self._codes

    def _coded(self, y: int) -> bytes:
        lit, line = self._lit, self._lines[y]
        light = (lit[y - 1] + lit[y] + lit[y + 1]) * _SPREAD
        levels = lit[y] + _FADING * self._fading[y][0] if y in self._fading else lit[y]
        codes = (light + (levels << 8 * _SPREAD_REACH)).to_bytes(len(line) + 2 * _SPREAD_REACH)
        return codes[_SPREAD_REACH:-_SPREAD_REACH]


@cache
def _ramp(normal: int, bright: int) -> list[int]:
    colours = []
    for start, end in ((0, normal), (normal, bright)):
        pairs = list(zip(start.to_bytes(3), end.to_bytes(3), strict=True))
        colours += [_packed([a + (b - a) * n / _STEPS for a, b in pairs]) for n in range(_STEPS)]
    return [*colours, bright, *[0] * (255 - len(colours))]
