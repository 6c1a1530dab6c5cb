"""IFF pictures, as Deluxe Paint wrote them: ILBM on the Amiga and PBM on the PC. Also ACBM."""

import struct
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from retro.pictures import byterun
from retro.pictures.picture import TRUNCATED, BadPicture, Colour, Picture, Size, check_size
from retro.support import outfile

# IFF is decoded in Python, and these limits keep the slowest file under ten seconds.
MAX_MEGABYTES, MAX_MEGAPIXELS = 16, 5
HALF_BRITE, HOLD_AND_MODIFY = 0x80, 0x800  # in CAMG
HIGH_RESOLUTION, SUPER_HIGH_RESOLUTION, INTERLACE = 0x8000, 0x20, 0x4
_NAMES_A_MONITOR, _LAST_TELEVISION = 0x1000, 2  # the default, NTSC and PAL are monitors 0 to 2
HAS_MASK_PLANE = 1
# Chunks that change what the pixels mean, and which are not read.
_UNREAD = {
    **dict.fromkeys(
        (b"SHAM", b"CTBL", b"PCHG", b"BEAM", b"RAST", b"DYCP"),
        "a palette that changes from line to line",
    ),
    b"DCOL": "direct colour",
    b"CLUT": "colour look-up tables",
}
_CMYK_KINDS = (4, 5)  # in XBMI
FULL_COLOURS = 0x80  # in BMHD's flags: CMAP uses all eight bits
_HEADER = struct.Struct(">HHhhBBBBHBBhh")
_MAX_CHUNKS, _MAX_DEPTH = 10_000, 8
_PICTURES = (b"ILBM", b"PBM ", b"ACBM")
_COLLECTIONS = (b"CAT ", b"LIST")
_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")

_Shared = dict[bytes, dict[bytes, bytes]]  # chunks by name, for each kind of picture


class Header(NamedTuple):
    width: int
    height: int
    x: int = 0
    y: int = 0
    planes: int = 0
    masking: int = 0
    compression: int = 0
    flags: int = 0
    transparent: int = 0
    x_aspect: int = 1
    y_aspect: int = 1
    page_width: int = 320
    page_height: int = 256

    @property
    def row_size(self) -> int:
        """Bytes in one plane of one line."""
        return 2 * ((self.width + 15) // 16)

    @property
    def pixel_shape(self) -> float:
        """High resolution halves a pixel's width, interlace its height. 10:11 counts as square."""
        shape = self.x_aspect / self.y_aspect if self.x_aspect and self.y_aspect else 1
        return 0.5 if 0.35 < shape < 0.65 else 2.0 if 1.5 < shape < 2.5 else 1.0


def read(data: bytes) -> Picture:
    """A mask is skipped: Deluxe Paint keeps its stencil there, and shows the colours under it."""
    if len(data) > MAX_MEGABYTES * 10**6:
        raise BadPicture(f"an IFF file may not be larger than {MAX_MEGABYTES} MB")
    shared: dict[bytes, bytes] = {}
    if data[:4] in _COLLECTIONS:
        data, shared = _first_picture(data)
    chunks = shared | _chunks(data)
    header = _header(chunks)
    _refuse_unread(chunks)
    if data[8:12] == b"PBM ":
        lines = _lines(chunks[b"BODY"], header, header.width + header.width % 2)
        colours = _palette(chunks, header)
        rows: Iterable[bytes] = (_looked_up(line[: header.width], colours) for line in lines)
    elif data[8:12] == b"ACBM":
        rows = _planar_rows(_lines_from_whole_planes(chunks[b"BODY"], header), header, chunks)
    else:
        planes = header.planes + (header.masking == HAS_MASK_PLANE)
        lines = _lines(chunks[b"BODY"], header, planes * header.row_size)
        rows = _planar_rows(lines, header, chunks)
    return Picture(header.width, header.height, rows, _pixel_shape(header, chunks))


def _first_picture(collection: bytes) -> tuple[bytes, dict[bytes, bytes]]:
    """The first picture in a CAT or a LIST, and the chunks that a LIST's PROP shares with it."""
    for form, shared in _pictures_in(memoryview(collection), {}, _MAX_DEPTH):
        return bytes(form), shared.get(bytes(form[8:12]), {})
    if 8 + int.from_bytes(collection[4:8]) > len(collection) or len(collection) < 12:
        raise BadPicture(TRUNCATED)
    raise BadPicture(f"this IFF {collection[:4].decode().strip()} holds no ILBM or PBM picture")


def _pictures_in(
    group: memoryview, shared: _Shared, depth: int
) -> Iterator[tuple[memoryview, _Shared]]:
    at = 12
    for _ in range(_MAX_CHUNKS):
        if at + 12 > len(group):
            break
        size = int.from_bytes(group[at + 4 : at + 8])
        member = group[at : at + 8 + size]
        name, kind = bytes(member[:4]), bytes(member[8:12])
        if name == b"PROP" and kind in _PICTURES:
            shared = shared | {kind: shared.get(kind, {}) | _chunks(bytes(member))}
        elif name == b"FORM" and kind in _PICTURES:
            yield member, shared
        elif name in _COLLECTIONS and depth:
            yield from _pictures_in(member, shared, depth - 1)
        at += 8 + size + size % 2


def _chunks(data: bytes) -> dict[bytes, bytes]:
    if len(data) < 12:
        raise BadPicture(TRUNCATED)
    if data[8:12] not in _PICTURES:
        kind = "".join(filter(str.isalnum, data[8:12].decode("ascii", errors="ignore")))
        held = kind or "something else"
        raise BadPicture(f"this IFF file holds {held}, and no ILBM or PBM picture")
    chunks: dict[bytes, bytes] = {}
    at, end = 12, 8 + int.from_bytes(data[4:8])
    for _ in range(_MAX_CHUNKS):
        if at + 8 > end:
            break
        name = data[at : at + 4].replace(b"ABIT", b"BODY")  # ABIT is ACBM's name for it.
        size = int.from_bytes(data[at + 4 : at + 8])
        if at + 8 + size > len(data):
            if b"BODY" in chunks:  # real files misstate the FORM's length, and trail rubbish
                break
            raise BadPicture(TRUNCATED)
        if name not in chunks or b"BODY" not in chunks:
            chunks[name] = data[at + 8 : at + 8 + size]
        at += 8 + size + size % 2
    return chunks


def _header(chunks: dict[bytes, bytes]) -> Header:
    fields = chunks.get(b"BMHD", b"")[: _HEADER.size]
    header = Header(*_HEADER.unpack(fields)) if len(fields) == _HEADER.size else None
    if b"BODY" not in chunks or (header and not header.width * header.height * header.planes):
        only = "a palette and " if b"CMAP" in chunks else ""
        raise BadPicture(f"the file holds {only}no picture")
    if header is None:
        raise BadPicture("the picture's header (BMHD) is missing or damaged")
    check_size(header.width, header.height, MAX_MEGAPIXELS)
    if header.planes > 8 and header.planes not in (24, 32):
        raise BadPicture(f"the picture has {header.planes} planes; 1 to 8, 24 or 32 can be read")
    if header.compression > 1:
        raise BadPicture(f"the picture uses packing {header.compression}, not ByteRun1")
    return header


def _refuse_unread(chunks: dict[bytes, bytes]) -> None:
    for name, meaning in _UNREAD.items():
        if name in chunks:
            raise BadPicture(f"the picture has {meaning} ({name.decode()}), which cannot be read")
    inks_only = b"CMYK" in chunks and b"CMAP" not in chunks
    if inks_only or int.from_bytes(chunks.get(b"XBMI", b"")[:2]) in _CMYK_KINDS:
        raise BadPicture("the picture's colours are CMYK, which cannot be read")


def _pixel_shape(header: Header, chunks: dict[bytes, bytes]) -> float:
    """Many programs wrote 10:11 whatever the screen, so then the display mode decides."""
    mode = int.from_bytes(chunks.get(b"CAMG", b"")[:4])
    if header.pixel_shape != 1 or (mode & _NAMES_A_MONITOR and mode >> 16 > _LAST_TELEVISION):
        return header.pixel_shape
    across = (4 if mode & SUPER_HIGH_RESOLUTION else 2) if mode & HIGH_RESOLUTION else 1
    return (2 if mode & INTERLACE else 1) / across


def _lines_from_whole_planes(bits: bytes, header: Header) -> Iterable[bytes]:
    """ACBM keeps one plane after another, unpacked."""
    size, plane_size = header.row_size, header.row_size * header.height
    if len(bits) < plane_size * header.planes:
        raise BadPicture(TRUNCATED)
    planes = range(0, plane_size * header.planes, plane_size)
    lines = range(0, plane_size, size)
    return (b"".join(bits[p + y : p + y + size] for p in planes) for y in lines)


def _lines(body: bytes, header: Header, size: int) -> Iterable[bytes]:
    best_packing = byterun.LONGEST // 2 if header.compression else 1
    if len(body) * best_packing < size * header.height:
        raise BadPicture(TRUNCATED)
    if header.compression:
        return byterun.unpack(body, size, header.height)
    return (body[y * size : (y + 1) * size] for y in range(header.height))


def _planar_rows(
    lines: Iterable[bytes], header: Header, chunks: dict[bytes, bytes]
) -> Iterable[bytes]:
    if header.planes >= 24:
        return _deep_rows(lines, header)
    rows: Iterable[bytes] = (_chunky(line, header, range(header.planes)) for line in lines)
    colours, mode = _palette(chunks, header), int.from_bytes(chunks.get(b"CAMG", b"")[:4])
    if header.planes == 6 and b"CAMG" not in chunks:
        rows = list(rows)
        mode = HOLD_AND_MODIFY if _is_unmarked_ham(rows, len(chunks.get(b"CMAP", b"")) // 3) else 0
    if mode & HOLD_AND_MODIFY and header.planes >= 5:
        return (_held_and_modified(row, colours, 4 if header.planes <= 6 else 6) for row in rows)
    if mode & HALF_BRITE and header.planes == 6:
        # The Amiga had 32 registers, so the rest of a longer map says nothing about their depth.
        colours = _palette(chunks, header, 32)[:96]
        colours = (colours + bytes(level // 2 for level in colours)).ljust(768, b"\0")
    return (_looked_up(row, colours) for row in rows)


def _deep_rows(lines: Iterable[bytes], header: Header) -> Iterable[bytes]:
    """Transparency becomes white. An alpha of nothing but zeros was merely left unused."""
    has_alpha = False
    if header.planes == 32:
        lines, size = list(lines), header.row_size
        has_alpha = any(line[24 * size : 32 * size].strip(b"\0") for line in lines)
    for line in lines:
        channels = [_chunky(line, header, range(first, first + 8)) for first in (0, 8, 16)]
        if has_alpha and (alpha := _chunky(line, header, range(24, 32))).strip(b"\xff"):
            channels = [_on_white(channel, alpha) for channel in channels]
        yield _interleaved(channels)


def _on_white(levels: bytes, alpha: bytes) -> bytes:
    blends = _blends()
    return bytes([blends[cover][level] for level, cover in zip(levels, alpha, strict=True)])


@cache
def _blends() -> list[bytes]:
    return [bytes(255 - (255 - v) * cover // 255 for v in range(256)) for cover in range(256)]


def _is_unmarked_ham(rows: list[bytes], colours: int) -> bool:
    """With no CAMG, the ROM Kernel Manual says to take six planes for HAM.

    But a palette of a size that no Amiga had, which covers every pixel, is a plain one.
    """
    return colours in (16, 32) or (colours > 0 and any(max(row) >= colours for row in rows))


def _palette(chunks: dict[bytes, bytes], header: Header, registers: int = 256) -> bytes:
    """256 colours, three bytes each."""
    levels = chunks.get(b"CMAP", b"")[: 3 * registers]
    if not levels:
        top = 2 ** min(header.planes, 8) - 1
        levels = bytes(255 * (index // 3) // top for index in range(3 * top + 3))
    elif not header.flags & FULL_COLOURS and not any(level & 15 for level in levels):
        levels = bytes(level | level >> 4 for level in levels)
    return levels.ljust(768, b"\0")


def _chunky(line: bytes, header: Header, planes: range) -> bytes:
    """A byte a pixel, from up to eight planes. A whole row is one number, for speed."""
    size, pixels = header.row_size, 0
    for bit, plane in enumerate(planes):
        digits = f"{int.from_bytes(line[plane * size : (plane + 1) * size]):0{8 * size}b}"
        pixels |= int.from_bytes(digits.encode().translate(_DIGIT_VALUES)) << bit
    return pixels.to_bytes(8 * size)[: header.width]


def _interleaved(channels: Iterable[bytes]) -> bytes:
    red, green, blue = channels
    row = bytearray(3 * len(red))
    row[0::3], row[1::3], row[2::3] = red, green, blue
    return bytes(row)


def _looked_up(indices: bytes, colours: bytes) -> bytes:
    return _interleaved(indices.translate(colours[channel::3]) for channel in range(3))


def _held_and_modified(codes: bytes, colours: bytes, bits: int) -> bytes:
    """Each pixel is a register, or its left neighbour with the blue, red or green changed."""
    top = 2**bits - 1
    row, colour = bytearray(), bytearray(colours[:3])
    for code in codes:
        action, value = code >> bits, code & top
        if action:
            colour[(action + 1) % 3] = 255 * value // top
        else:
            colour[:] = colours[3 * value : 3 * value + 3]
        row += colour
    return bytes(row)


def write(indices: bytes, size: Size, palette: Sequence[Colour]) -> bytes:
    """A packed ILBM file."""
    planes = max(1, (len(palette) - 1).bit_length())
    header = Header(*size, planes=planes, compression=1, flags=FULL_COLOURS)
    body = bytearray()
    for start in range(0, len(indices), header.width):
        row = indices[start : start + header.width].ljust(8 * header.row_size, b"\0")
        for plane in range(planes):
            bits = int("".join(str(index >> plane & 1) for index in row), 2)
            body += byterun.pack(bits.to_bytes(header.row_size))
    chunks = [
        _chunk(b"BMHD", _HEADER.pack(*header)),
        _chunk(b"CMAP", b"".join(map(bytes, palette))),
        _chunk(b"CAMG", bytes(4)),
        _chunk(b"BODY", bytes(body)),
    ]
    return _chunk(b"FORM", b"ILBM" + b"".join(chunks))


def sealed(form: bytes) -> bytes:
    """With the seal of our files, as an annotation at the end."""
    grown = _chunk(b"FORM", form[8:] + _chunk(b"ANNO", bytes(outfile.SEAL_SIZE)))
    return outfile.sealed(grown[: -outfile.SEAL_SIZE])


def _chunk(name: bytes, content: bytes) -> bytes:
    return name + len(content).to_bytes(4) + content + bytes(len(content) % 2)
