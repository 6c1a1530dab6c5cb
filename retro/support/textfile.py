"""Reads text that people have typed, however their editor saved it."""

import io
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import cast

SIZE_LIMIT = 1_000_000
LINE_LIMIT = 100_000  # characters, in a file that is read line by line
STANDARD_INPUT = "-"
# Editors and shells write these. Left to choose among all, chardet misreads short Windows files.
_ENCODINGS = ["ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


class BadFile(ValueError):
    """A file cannot be used. The message is one line, with its name and the cause."""

    def __init__(self, name: object, cause: object) -> None:
        super().__init__(f"{name}: {cause}")
        self.cause = str(cause)


@contextmanager
def as_bad_file(name: str | Path) -> Iterator[None]:
    try:
        yield
    except BadFile:
        raise
    except OSError as error:
        raise BadFile(name, error.strerror or error) from None
    except ValueError as error:
        raise BadFile(name, error) from None


def _encoding(data: bytes) -> str:
    import chardet

    found = chardet.detect(data, max_bytes=SIZE_LIMIT, include_encodings=_ENCODINGS)
    return found["encoding"] or "utf-8"


def decode(data: bytes) -> str:
    return _checked(data.decode(_encoding(data), errors="replace"))


def _checked(text: str) -> str:
    if "\0" in text:
        raise ValueError("this is not a text file")
    return normalise(text)


def normalise(text: str) -> str:
    """Plain line ends and spaces, without the invisible marks that mail and editors add."""
    for mark in "\ufeff\u200b\x1a":
        text = text.replace(mark, "")
    if "\r" in text:  # Looking for one character is much quicker, in a long log.
        text = text.replace("\r\n", "\n").replace("\r", "\n")
    return text.replace("\xa0", " ")


def display_name(name: str | Path) -> str:
    return "standard input" if str(name) == STANDARD_INPUT else str(name)


def _open(name: str | Path) -> io.BufferedReader:
    if str(name) != STANDARD_INPUT:
        return io.BufferedReader(io.FileIO(name), SIZE_LIMIT)
    if sys.stdin is None:
        raise ValueError("it is closed")
    return cast(io.BufferedReader, sys.stdin.buffer)


def read(path: Path) -> str:
    with as_bad_file(display_name(path)), _open(path) as file:
        data = file.read(SIZE_LIMIT + 1)
        if len(data) > SIZE_LIMIT:
            raise ValueError("the file is larger than 1 MB")
        return decode(data)


def lines(name: str) -> Iterator[str]:
    """The lines of a file of any size, or of standard input as they arrive."""
    with as_bad_file(display_name(name)):
        file = _open(name)
        encoding = "utf-8" if name == STANDARD_INPUT else _encoding(file.peek())
    # Bytes that the encoding lacks are kept, as they may be part of a file's name.
    return _lines(io.TextIOWrapper(file, encoding, errors="surrogateescape"), display_name(name))


def _lines(file: io.TextIOWrapper, name: str) -> Iterator[str]:
    with as_bad_file(name), file:
        for number, line in enumerate(iter(lambda: file.readline(LINE_LIMIT + 1), ""), 1):
            plain = _checked(line)
            if len(line.rstrip("\n")) > LINE_LIMIT:
                raise ValueError(f"line {number} is longer than {LINE_LIMIT:,} characters")
            yield plain
