"""Finds the fonts, art, texts and weights that ship with the programs."""

from functools import cache
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
# A wheel or a web page holds them inside the package; a checkout, beside it.
ROOT = (_PACKAGE if (_PACKAGE / "resources").is_dir() else _PACKAGE.parent) / "resources"


def read_text(name: str) -> str:
    return (ROOT / name).read_text(encoding="utf-8")


def read_bytes(name: str) -> bytes:
    return (ROOT / name).read_bytes()


@cache
def sections(name: str) -> dict[str, str]:
    """The parts of a text, each under a line `: its name`. What stands before them is comment."""
    _comment, *parts = ("\n" + read_text(name)).split("\n: ")
    return dict(part.split("\n", 1) for part in parts)


def content(text: str) -> list[str]:
    """The lines that are neither empty nor comments."""
    return [line for line in text.splitlines() if line and not line.startswith("#")]
