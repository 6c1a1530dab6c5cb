"""ByteRun1, the packing of IFF pictures."""

from collections.abc import Iterator
from itertools import groupby

from retro.pictures.picture import TRUNCATED, BadPicture

LONGEST = 128


def pack(row: bytes) -> bytes:
    packed, literal = bytearray(), bytearray()

    def flush() -> None:
        for start in range(0, len(literal), LONGEST):
            part = literal[start : start + LONGEST]
            packed.extend((len(part) - 1, *part))
        literal.clear()

    for byte, run in groupby(row):
        length = len(list(run))
        while length >= 3:
            flush()
            packed.extend((257 - min(length, LONGEST), byte))
            length -= min(length, LONGEST)
        literal.extend([byte] * length)
    flush()
    return bytes(packed)


def unpack(packed: bytes, line_size: int, lines: int) -> Iterator[bytes]:
    """The lines, one at a time. Some programs let a run cross into the next line."""
    pending, at, end = bytearray(), 0, len(packed)
    for _ in range(lines):
        while len(pending) < line_size:
            if at >= end:
                raise BadPicture(TRUNCATED)
            code = packed[at]
            if code < 128:
                pending += packed[at + 1 : at + code + 2]
                at += code + 2
            elif code > 128:
                pending += packed[at + 1 : at + 2] * (257 - code)
                at += 2
            else:
                at += 1
        yield bytes(pending[:line_size])
        del pending[:line_size]
