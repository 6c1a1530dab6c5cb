"""Writes the files that commands are asked for, and replaces only those that we wrote.

Each of our files ends with a seal, which is a check sum of all that stands before it. So a file
that has been edited since we wrote it counts as the user's own.
"""

import os
import re
from binascii import crc32
from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from retro.support.textfile import BadFile

_LARGEST = 300_000_000  # bytes; more than the largest photo that a script can take
_SEAL = re.compile(rb"retro-cards:[0-9a-f]{8}")
_TAIL = 64  # bytes at a file's end, which hold the seal and whatever its format needs after it
_PNG_END = 12  # bytes in the chunk that ends every PNG


def seal(before: bytes) -> bytes:
    """Git may change a text file's line ends, so carriage returns are left out of the sum."""
    return b"retro-cards:%08x" % crc32(before.replace(b"\r", b""))


SEAL_SIZE = len(seal(b""))


def sealed(before: bytes, after: bytes = b"") -> bytes:
    return before + seal(before) + after


def sealed_png(png: bytes) -> bytes:
    """The seal is a text chunk before the last chunk."""
    start = b"tEXtComment\0"
    before = png[:-_PNG_END] + (len(start) - 4 + SEAL_SIZE).to_bytes(4) + start
    return sealed(before, crc32(start + seal(before)).to_bytes(4) + png[-_PNG_END:])


def is_sealed(data: bytes) -> bool:
    found = _SEAL.search(data, max(0, len(data) - _TAIL))
    if not found or found[0] != seal(data[: found.start()]):
        return False
    return data[found.end() :].strip() in (b"", b"-->", b'"}') or data.startswith(b"\x89PNG")


def check(path: Path, copies: Iterable[bytes] = ()) -> None:
    """Raises BadFile if writing there would destroy something.

    `copies` are contents that we can make again, so a file that equals one of them may go too.
    """
    if not path.is_file():
        return
    with path.open("rb") as file:
        data = file.read(_LARGEST) if path.stat().st_size < _LARGEST else None
    if data is None or (data and not is_sealed(data) and data not in copies):
        cause = "this file is not ours, or has been changed; use --force to replace it"
        raise BadFile(path, cause)


def write(path: Path, data: bytes) -> None:
    """All or nothing. Raises OSError."""
    if path.exists() and not path.is_file():  # a pipe or a device cannot be replaced
        path.write_bytes(data)
        return
    target = Path(os.path.realpath(path))  # write through a link, not over it
    draft = target.with_name(f".retro-{os.getpid()}")
    try:
        draft.write_bytes(data)
        draft.replace(target)
    finally:
        with suppress(OSError):
            draft.unlink()
