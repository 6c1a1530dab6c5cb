"""What is kept with a game besides its moves, and how a finished record becomes a result."""

import re
from binascii import crc32
from datetime import date, timedelta
from typing import NamedTuple

from retro import record
from retro.games import rules_of
from retro.match import FORFEITS, PLAYER, Match
from retro.play import series
from retro.play.categories import score_of
from retro.play.series import Series
from retro.record import Record
from retro.store import dates
from retro.store.log import FINISHED, LOST, SCORED, WON, Details, Event
from retro.store.tally import UNKNOWN_LEVEL

_DAILY = re.compile(r"(\d{4}-\d\d-\d\d) (?:([+-]\d\d?)|late)", re.ASCII)
# Earlier releases named a daily game after its day, which is the same on every device.
_UNIQUE_ID = re.compile(r"(?!daily)[A-Za-z0-9]{1,32}")
_RESULT = re.compile(r"(won|lost|scored) ([0-9]{1,9})")


class Notes(NamedTuple):
    id: str
    opponent: str = ""  # This is the level of the computer's seats.
    replays: int = 0  # This is CALC's count of replays.
    series: Series | None = None  # This is how the series stood before this game.
    daily: date | None = None  # The game is this day's first attempt.
    zone: int | None = None  # A daily that was begun on its day has the hours ahead of UTC.
    layout: str = ""  # A half-made move lasts until the next move is made.
    assisted: bool = False
    unseen: bool = False  # The last move has yet to be shown.

    @classmethod
    def of(cls, game: Record) -> "Notes":
        """A note that makes no sense is left out, since a record may have been typed."""
        note = game.notes.get
        replays, standing = note("replays", ""), series.read(note("standing", ""))
        seats = rules_of(game.game).seats
        if standing and (standing.winner is not None or len(standing.won) != seats):
            standing = None
        return cls(
            note("id", "") if _UNIQUE_ID.fullmatch(note("id", "")) else _id_from_content(game),
            note("opponent", ""),
            int(replays) if replays.isdecimal() and len(replays) < 7 else 0,
            standing,
            *_daily(note("daily", "")),
            note("layout", ""),
            note("assisted") == "yes",
            note("shown") == "no",
        )

    def as_lines(self) -> dict[str, str]:
        zone = "late" if self.zone is None else f"{self.zone:+}"
        lines = {
            "id": self.id,
            "opponent": self.opponent,
            "replays": self.replays,
            "standing": self.series,
            "daily": self.daily and f"{self.daily} {zone}",
            "layout": self.layout,
            "assisted": self.assisted and "yes",
            "shown": self.unseen and "no",
        }
        return {name: str(value) for name, value in lines.items() if value}


def _id_from_content(game: Record) -> str:
    text = record.write(game)
    return f"{crc32(text.encode()):08x}{crc32(text[::-1].encode()):08x}"


def _daily(text: str) -> tuple[date | None, int | None]:
    if not (found := _DAILY.fullmatch(text)):
        return None, None
    try:
        return date.fromisoformat(found[1]), int(found[2]) if found[2] else None
    except ValueError:
        return None, None


def level_of(game: Record) -> str:
    """The opponent's level, or a one-player game's options, such as 'seconds=90,passes=3'."""
    rules = rules_of(game.game)
    if rules.seats > 1:
        level = game.notes.get("opponent", "")
        return level if re.fullmatch("[a-z]{1,20}", level) else UNKNOWN_LEVEL
    values = ((o.name, o.checked(game.options.get(o.name, o.default))) for o in rules.options)
    return ",".join(f"{name}={value}" for name, value in values)


def outcome_word(game: str, *, won: bool) -> str:
    return WON if won else LOST if rules_of(game).contest else SCORED


def outcome_of(match: Match) -> str:
    return outcome_word(match.game, won=series.winner_of(match) == PLAYER)


def finished_record(category: str, match: Match, notes: Notes, time: str) -> Record:
    """It holds all that its line in the log does, so that it can restore that line."""
    result = f"{outcome_of(match)} {score_of(category, match)}"
    lines = notes._replace(unseen=False).as_lines()
    lines |= {"date": time, "day": str(dates.today()), "result": result}
    return match.as_record()._replace(notes=lines)


def logged_score(game: str, score: int, ended: str) -> int | None:
    """Where scores are places, whoever is never out is last, and giving up earns no place."""
    rules = rules_of(game)
    if rules.scores_are_places and not score:
        return None if ended else rules.seats
    return score


def result_of(name: str, game: Record) -> Event:
    """A finished record's line in the log. Raises ValueError."""
    if not (result := _RESULT.fullmatch(game.notes.get("result", ""))):
        raise ValueError("no game has this result")
    notes, standing = Notes.of(game), ""
    if notes.series:
        standing = str(notes.series.after(Match.replayed(game), notes.assisted)).replace(" ", ",")
    ended = game.moves[-1] if game.moves and game.moves[-1] in FORFEITS else ""
    score, level = logged_score(game.game, int(result[2]), ended), level_of(game)
    how = Details(result[1], score, ended, level, notes.assisted, notes.daily, notes.zone, standing)
    time = dates.after(dates.EARLIEST, game.notes.get("date", ""))
    return Event(time, _day(game, notes), FINISHED, notes.id, game.deal, name, how)


def _day(game: Record, notes: Notes) -> str:
    """The day on which it ended, where it was played. Earlier releases did not record that."""
    if day := _daily(f"{game.notes.get('day')} late")[0]:
        return str(day)
    if not (moment := dates.parse(game.notes.get("date", ""))):
        return "?"
    local = moment.astimezone() if notes.zone is None else moment + timedelta(hours=notes.zone)
    return str(local.date())
