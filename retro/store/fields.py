"""The 'name: value' lines that every stored format is made of."""

from collections.abc import Mapping

from retro import record

FORMAT = 1


class NewerFormat(ValueError):
    """A file from a later version."""


def write(fields: Mapping[str, object]) -> str:
    lines = (f"{name}: {value}".rstrip() for name, value in {"format": FORMAT, **fields}.items())
    return "\n".join(lines) + "\n"


def read(text: str) -> dict[str, str]:
    """Raises ValueError. The format comes first, so a later version may change all the rest."""
    lines = [line.partition(":") for line in text.split("\n") if line.strip()[:1] not in ("", "#")]
    if not lines or lines[0][0].strip() != "format":
        raise ValueError("no format line")
    version = int(lines[0][2])
    if version > FORMAT:
        raise NewerFormat
    if version < 1 or "\0" in text or not all(colon for _, colon, _ in lines):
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
