"""The 'name: value' lines that every stored format is made of."""

from collections.abc import Mapping

from retro import record


class NewerFormat(ValueError):
    """A file from a later version."""


def write(fields: Mapping[str, object], number: int = 1) -> str:
    lines = (f"{name}: {value}".rstrip() for name, value in {"format": number, **fields}.items())
    return "\n".join(lines) + "\n"


def _lines(text: str) -> list[tuple[str, str, str]]:
    return [line.partition(":") for line in text.split("\n") if line.strip()[:1] not in ("", "#")]


def version(text: str) -> int:
    """Raises ValueError. The format comes first, so a later version may change all the rest."""
    lines = _lines(text)
    if not lines or lines[0][0].strip().lower() != "format":
        raise ValueError("no format line")
    return int(lines[0][2])


def read(text: str, latest: int = 1) -> dict[str, str]:
    """Raises ValueError."""
    lines, number = _lines(text), version(text)
    if number > latest:
        raise NewerFormat
    if number < 1 or "\0" in text or not all(colon for _, colon, _ in lines):
        raise ValueError("not 'name: value' lines")
    if not text.endswith("\n"):
        raise ValueError("cut short")
    return {name.strip(): value.strip() for name, _, value in lines[1:]}


def read_record(text: str) -> record.Record:
    """A record that was cut short would often pass for a shorter game, or another deal."""
    game = record.read(text)
    if "moves" not in text.lower() or not text.endswith("\n"):
        raise ValueError("cut short")
    return game
