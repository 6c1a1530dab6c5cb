"""A match as text, and back."""

import re
from typing import NamedTuple

from retro.cards import parse_deal
from retro.games import TITLES
from retro.support import textfile

FORMAT = 4
# Lines about the playing of a game, which the store keeps and the rules never see.
NOTES = (
    *("id", "assisted", "redo", "date", "day", "counted", "result", "marks"),
    *("opponent", "replays", "layout", "shown", "standing", "match-result", "daily"),
    "challenge",
)

_LINE_WIDTH = 78
_NAMED_LINE = re.compile(r"([A-Za-z][\w -]*?)\s*:(.*)")


class BadRecord(ValueError):
    """Text that is no record, or whose moves the rules refuse."""


class NewerRecord(BadRecord):
    """A record in a format from a later version."""


class Record(NamedTuple):
    game: str
    deal: int
    options: dict[str, int | str]
    clock: float  # seconds used
    moves: tuple[str, ...]
    notes: dict[str, str]


def normalise_move(move: str) -> str:
    """A move as the rules spell it: cards, piles and suits in capitals, words in lower case."""
    parts = (re.sub(r"^10(?=[CDHS]$)", "T", part.strip().upper()) for part in move.split("-"))
    return "-".join(part if len(part) <= 2 else part.lower() for part in parts)


def write(record: Record) -> str:
    fields = {"format": FORMAT, "game": record.game, "deal": record.deal, **record.options}
    if record.clock:
        fields["clock"] = f"{record.clock:.2f}"
    lines = [f"{name}: {value}" for name, value in (fields | record.notes).items()]
    lines.append("moves:")
    for move in record.moves:
        if len(lines[-1]) + len(move) >= _LINE_WIDTH:
            lines.append(" ")
        lines[-1] += " " + move
    return "\n".join(lines) + "\n"


def read(text: str) -> Record:
    if len(text) > textfile.SIZE_LIMIT:
        raise BadRecord("a record may not be larger than 1 MB")
    fields = _fields(textfile.normalise(text))
    fields.pop("format", None)
    for name in ("game", "deal"):
        if not fields.get(name):
            raise BadRecord(f"the record has no '{name}:' line")
    game = _game_named(fields.pop("game"))
    try:
        deal = parse_deal(fields.pop("deal"))
    except ValueError as error:
        raise BadRecord(str(error)) from None
    clock = _seconds(fields.pop("clock", "0"))
    moves = _moves(fields.pop("moves", ""))
    notes = {name: fields.pop(name) for name in NOTES if name in fields}
    return Record(game, deal, dict(fields), clock, moves, notes)


def _fields(text: str) -> dict[str, str]:
    fields: dict[str, list[str]] = {}
    name = None
    for number, whole_line in enumerate(text.split("\n"), 1):
        # A record that was quoted in a mail has > before each line.
        line = " ".join(whole_line.partition("#")[0].lstrip("> \t").split())
        if ":" in line[:40] and (named := _NAMED_LINE.fullmatch(line)):
            name, value = named[1].lower(), named[2].strip()
            if name == "format":
                _check_format(value)
            if name in fields and name != "moves":
                raise BadRecord(f"line {number}: '{name}' is given twice")
            fields.setdefault(name, []).append(value)
        elif line and name == "moves":
            fields[name].append(line)
        elif line:
            raise BadRecord(f"line {number}: expected 'name: value', found {line[:30]!r}")
    return {name: " ".join(parts) for name, parts in fields.items()}


def _game_named(text: str) -> str:
    """A game by its name or its title, however the words are joined."""

    def joined(words: str) -> str:
        return "-".join(re.findall(r"[^\W_]+", words.lower()))

    return {joined(title): game for game, title in TITLES.items()}.get(joined(text), joined(text))


def _check_format(value: str) -> None:
    number = int(value) if value.isdecimal() and len(value) < 10 else 0
    if number > FORMAT:
        raise NewerRecord(f"format {number} needs a newer retro; this one reads up to {FORMAT}")
    if number < 1:
        raise BadRecord(f"the format must be 1 to {FORMAT}, not {value[:20]!r}")


def _seconds(value: str) -> float:
    if not re.fullmatch(r"[0-9]{1,6}([.,][0-9]{1,6})?", value):
        raise BadRecord(f"the clock must be a number of seconds, not {value[:20]!r}")
    return float(value.replace(",", "."))


def _moves(text: str) -> tuple[str, ...]:
    # Mail programs wrap lines at hyphens, and word processors turn hyphens into dashes.
    joined = re.sub(" ?[-\u2010-\u2015] ?", "-", text)
    return tuple(map(normalise_move, re.findall(r"[^\s,;]+", joined)))
