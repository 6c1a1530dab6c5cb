"""Picture files: read by their content, written by their ending."""

import stat
import sys
from collections.abc import Mapping, Sequence
from pathlib import Path

from retro.pictures import fitting, iff
from retro.pictures.picture import BadPicture, Colour, Picture, Size
from retro.support import outfile
from retro.support.steps import Steps

MAX_MEGABYTES = 100
_SIGNATURES = {
    **dict.fromkeys((b"FORM", b"CAT ", b"LIST"), "IFF"),
    b"\x89PNG": "PNG",
    b"GIF8": "GIF",
    b"\xff\xd8\xff": "JPEG",
    b"BM": "BMP",
}
# What a page makes of a picture that its browser can read: this, two bytes of width, then R, G, B.
_DECODED = b"retro-rgb"
_IFF_ENDINGS = (".iff", ".ilbm", ".lbm")


def load(path: Path, size: Size, paints: Mapping[int, Colour]) -> Steps[bytes]:
    """A file's picture, cropped, scaled and fitted to the paints. Raises BadPicture or OSError."""
    if not stat.S_ISREG(path.stat().st_mode):
        raise BadPicture("this is a folder" if path.is_dir() else "this is not an ordinary file")
    if path.stat().st_size > MAX_MEGABYTES * 10**6:
        raise BadPicture(f"the file is larger than {MAX_MEGABYTES} MB")
    picture = yield from decode(path.read_bytes(), size)
    return (yield from fitting.fitted(picture, size, paints))


def decode(data: bytes, wanted: Size) -> Steps[Picture]:
    if data.startswith(_DECODED) and sys.platform == "emscripten":
        start = len(_DECODED) + 2
        stride = 3 * max(1, int.from_bytes(data[len(_DECODED) : start]))
        if rows := [data[at : at + stride] for at in range(start, len(data) - stride + 1, stride)]:
            return Picture(stride // 3, len(rows), rows)
    kind = next((kind for start, kind in _SIGNATURES.items() if data.startswith(start)), None)
    if not data:
        raise BadPicture("the file is empty")
    if kind is None:
        raise BadPicture("this is not an IFF, PNG, GIF, JPEG or BMP picture")
    if kind == "IFF":
        return iff.read(data)
    try:
        from retro.pictures import modern
    except ImportError:
        raise _without_pillow(kind) from None
    return (yield from modern.read(data, kind, wanted))


def save(path: Path, indices: bytes, size: Size, palette: Sequence[Colour]) -> None:
    """Raises BadPicture or OSError, and then leaves a file of that name as it was."""
    data = encode(path, indices, size, palette)
    outfile.write(path, iff.sealed(data) if _is_iff(path) else outfile.sealed_png(data))


def encode(path: Path, indices: bytes, size: Size, palette: Sequence[Colour]) -> bytes:
    """In the format that the path's ending names. Raises BadPicture."""
    if _is_iff(path):
        return iff.write(indices, size, palette)
    if path.suffix.lower() != ".png":
        raise BadPicture("the name must end in .png, .iff, .ilbm or .lbm")
    try:
        from retro.pictures import modern
    except ImportError:
        raise _without_pillow("PNG") from None
    return modern.write_png(indices, size, palette)


def _is_iff(path: Path) -> bool:
    return path.suffix.lower() in _IFF_ENDINGS


def _without_pillow(kind: str) -> BadPicture:
    if sys.platform == "emscripten":
        return BadPicture(f"the {kind} is damaged, or too large for this browser")
    return BadPicture(f"{kind} needs the Pillow package, which is not installed")
