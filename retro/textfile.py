"""Reads text that people have typed, however their editor saved it."""

import sys
from collections.abc import Iterable
from pathlib import Path

SIZE_LIMIT = 1_000_000
STANDARD_INPUT = "-"


# What editors and shells on the systems that we run on write.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252"]


class BadFile(ValueError):
    """A file cannot be used. The message is one line, with its name and the cause."""

    def __init__(self, name: object, cause: object) -> None:
        super().__init__(f"{name}: {cause}")
        self.cause = str(cause)


def decode(data: bytes) -> str:
    from charset_normalizer import from_bytes

    match = from_bytes(data, cp_isolation=_ENCODINGS, threshold=100).best()
    if match is None or "\0" in (text := str(match)):
        raise ValueError("this is not a text file")
    return normalise(text)


def normalise(text: str) -> str:
    """Plain line ends and spaces, without the invisible marks that mail and editors add."""
    for mark in "\ufeff\u200b\x1a":
        text = text.replace(mark, "")
    return text.replace("\r\n", "\n").replace("\r", "\n").replace("\xa0", " ")


def display_name(name: str | Path) -> str:
    return "standard input" if str(name) == STANDARD_INPUT else str(name)


def read(path: Path) -> str:
    try:
        with sys.stdin.buffer if str(path) == STANDARD_INPUT else path.open("rb") as file:
            data = file.read(SIZE_LIMIT + 1)
        if len(data) > SIZE_LIMIT:
            raise ValueError("the file is larger than 1 MB")
        return decode(data)
    except OSError as error:
        raise BadFile(display_name(path), error.strerror) from None
    except ValueError as error:
        raise BadFile(display_name(path), error) from None


def lines(name: str) -> Iterable[str]:
    """The lines of a file of any size, or of standard input as they arrive."""
    if name == STANDARD_INPUT:
        return (normalise(line.decode(errors="replace")) for line in sys.stdin.buffer)
    try:
        return decode(Path(name).read_bytes()).split("\n")
    except OSError as error:
        raise BadFile(name, error.strerror) from None
    except ValueError as error:
        raise BadFile(name, error) from None
