"""The three fonts, and how text is measured and wrapped."""

from collections.abc import Callable
from functools import cache, lru_cache

from retro.machines.bitmap import Bitmap
from retro.support import assets

INK = 1  # the register that a glyph is drawn in, before it is coloured

_BITS = bytes.maketrans(b"01.w", b"\0\1\0\1")


class Font:
    def __init__(self, height: int, spacing: int, glyph: Callable[[str], Bitmap]) -> None:
        self.height = height
        self.spacing = spacing
        self.glyph = lru_cache(maxsize=512)(glyph)
        self.width = lru_cache(maxsize=1024)(self._width)
        self.wrapped = lru_cache(maxsize=64)(self._wrapped)

    def _width(self, text: str) -> int:
        return sum(self.glyph(letter).width + self.spacing for letter in text) - self.spacing

    def _wrapped(self, text: str, width: int) -> list[str]:
        lines: list[str] = []
        for word in text.split(" "):
            if lines and self.width(f"{lines[-1]} {word}") <= width:
                lines[-1] += f" {word}"
                continue
            while self.width(word) > width:
                fits = len(self._start_of(word, width))
                lines.append(word[:fits])
                word = word[fits:]
            lines.append(word)
        return lines

    def shortened(self, text: str, width: int) -> str:
        if self.width(text) <= width:
            return text
        return self._start_of(text, width - self.width("...") - self.spacing) + "..."

    def _start_of(self, text: str, width: int) -> str:
        for length, letter in enumerate(text):
            width -= self.glyph(letter).width + self.spacing
            if width < -self.spacing:
                return text[: max(1, length)]
        return text


@cache
def _unscii() -> dict[str, str]:
    return dict(line.split(":") for line in assets.read_text("fonts/unscii-8.hex").split())


def _system_glyph(letter: str) -> Bitmap:
    rows = _unscii().get(f"{ord(letter):04X}") or _unscii()["003F"]
    return Bitmap(8, 8, f"{int(rows, 16):064b}".encode().translate(_BITS))


def _large_glyph(letter: str) -> Bitmap:
    widened = (bytes(bit for bit in row for _ in range(2)) for row in _system_glyph(letter).rows())
    return Bitmap(16, 16, b"".join(row * 2 for row in widened))


def _small_glyph(letter: str) -> Bitmap:
    grids = assets.sections("fonts/small.txt")
    rows = (grids.get(f"{ord(letter):04X}") or grids["003F"]).split()
    return Bitmap(len(rows[0]), len(rows), "".join(rows).encode().translate(_BITS))


SYSTEM = Font(8, 0, _system_glyph)
LARGE = Font(16, -1, _large_glyph)
SMALL = Font(7, 1, _small_glyph)


def fitting(text: str, width: int) -> Font:
    """The system font if the text fits in it, or else the small one."""
    return SYSTEM if SYSTEM.width(text) <= width else SMALL
