"""Reads text that people have typed, however their editor saved it."""

import codecs
import sys
from collections.abc import Iterable
from pathlib import Path

SIZE_LIMIT = 1_000_000
STANDARD_INPUT = "-"


class BadFile(ValueError):
    """A file cannot be used. The message is one line, with its name and the cause."""


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252, with or without a byte-order mark."""
    if data.startswith((codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE)):
        encoding = "utf-32"
    elif data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        encoding = "utf-16"
    elif b"\0" in data[:2]:
        encoding = "utf-16-be" if data[0] == 0 else "utf-16-le"
    else:
        encoding = "utf-8-sig"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError:
        text = data.decode("cp1252", errors="replace")
    if "\0" in text:
        raise ValueError("this is not a text file")
    return tidy(text)


def tidy(text: str) -> str:
    """Plain line ends and spaces, without the invisible marks that mail and editors add."""
    for mark in "\ufeff\u200b\x1a":
        text = text.replace(mark, "")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")


def shown(name: str | Path) -> str:
    return "standard input" if str(name) == STANDARD_INPUT else str(name)


def read(path: Path) -> str:
    try:
        with sys.stdin.buffer if str(path) == STANDARD_INPUT else path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
        if len(data) > SIZE_LIMIT:
            raise ValueError("the file is larger than 1 MB")
        return decode(data)
    except OSError as error:
        raise BadFile(f"{shown(path)}: {error.strerror}") from None
    except ValueError as error:
        raise BadFile(f"{shown(path)}: {error}") from None


def lines(name: str) -> Iterable[str]:
    """The lines of a file of any size, or of standard input as they arrive."""
    if name == STANDARD_INPUT:
        return (tidy(line.decode(errors="replace")) for line in sys.stdin.buffer)
    try:
        return decode(Path(name).read_bytes()).split("\n")
    except OSError as error:
        raise BadFile(f"{name}: {error.strerror}") from None
    except ValueError as error:
        raise BadFile(f"{name}: {error}") from None
