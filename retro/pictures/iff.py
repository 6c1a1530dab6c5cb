"""IFF pictures, as Deluxe Paint wrote them: ILBM on the Amiga and PBM on the PC."""

import struct
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from retro.pictures import byterun
from retro.pictures.picture import TRUNCATED, BadPicture, Colour, Picture, Size, check_size

HALF_BRITE, HOLD_AND_MODIFY = 0x80, 0x800  # in CAMG
HAS_MASK_PLANE = 1
FULL_COLOURS = 0x80  # in BMHD's flags: CMAP uses all eight bits
_HEADER = struct.Struct(">HHhhBBBBHBBhh")
_MAX_CHUNKS = 10_000
_DIGIT_VALUES = bytes.maketrans(b"01", b"\0\1")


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
    chunks = _chunks(data)
    header = _header(chunks)
    if data[8:12] == b"PBM ":
        lines = _lines(chunks[b"BODY"], header, header.width + header.width % 2)
        colours = _palette(chunks, header)
        rows: Iterable[bytes] = (_looked_up(line[: header.width], colours) for line in lines)
    else:
        planes = header.planes + (header.masking == HAS_MASK_PLANE)
        lines = _lines(chunks[b"BODY"], header, planes * header.row_size)
        rows = _planar_rows(lines, header, chunks)
    return Picture(header.width, header.height, rows, header.pixel_shape)


def _chunks(data: bytes) -> dict[bytes, bytes]:
    if len(data) < 12:
        raise BadPicture(TRUNCATED)
    if data[:4] != b"FORM" or data[8:12] not in (b"ILBM", b"PBM "):
        raise BadPicture("this IFF file holds no ILBM or PBM picture")
    chunks: dict[bytes, bytes] = {}
    at, end = 12, 8 + int.from_bytes(data[4:8])
    for _ in range(_MAX_CHUNKS):
        # Real files misstate the FORM's length and trail rubbish, so stop at the picture.
        if at + 8 > end or b"BODY" in chunks:
            break
        name, size = data[at : at + 4], int.from_bytes(data[at + 4 : at + 8])
        if at + 8 + size > len(data):
            raise BadPicture(TRUNCATED)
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
    check_size(header.width, header.height)
    if header.planes > 8 and header.planes != 24:
        raise BadPicture(f"the picture has {header.planes} planes; 1 to 8, or 24, can be read")
    if header.compression > 1:
        raise BadPicture(f"the picture uses packing {header.compression}, not ByteRun1")
    return header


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
    if header.planes == 24:
        return (
            _interleaved(_chunky(line, header, range(first, first + 8)) for first in (0, 8, 16))
            for line in lines
        )
    rows = (_chunky(line, header, range(header.planes)) for line in lines)
    colours, mode = _palette(chunks, header), _mode(chunks, header)
    if mode & HOLD_AND_MODIFY and header.planes >= 5:
        return (_held_and_modified(row, colours, header.planes - 2) for row in rows)
    if mode & HALF_BRITE and header.planes == 6:
        colours = colours[:96] + bytes(level // 2 for level in colours[:96]) + colours[192:]
    return (_looked_up(row, colours) for row in rows)


def _mode(chunks: dict[bytes, bytes], header: Header) -> int:
    if b"CAMG" in chunks:
        return int.from_bytes(chunks[b"CAMG"][:4])
    # The oldest files have no CAMG, but six planes with few colours can mean only one thing.
    colours = len(chunks.get(b"CMAP", b"")) // 3
    return {16: HOLD_AND_MODIFY, 32: HALF_BRITE}.get(colours, 0) if header.planes == 6 else 0


def _palette(chunks: dict[bytes, bytes], header: Header) -> bytes:
    """256 colours, three bytes each."""
    levels = chunks.get(b"CMAP", b"")[:768]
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


def _chunk(name: bytes, content: bytes) -> bytes:
    return name + len(content).to_bytes(4) + content + bytes(len(content) % 2)
