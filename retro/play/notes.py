"""What is kept with a game besides its moves, and how a finished record becomes a result."""

import re
from binascii import crc32
from datetime import date, timedelta
from typing import NamedTuple

from retro import record
from retro.games import rules_of
from retro.games.levels import NO_CLOCK
from retro.games.rules import TIMING, UNTIMED, Options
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
    marks: str = ""  # These are the player's pencil marks.
    challenge: str = ""  # This is the code of the challenge that the game answers.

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
            note("marks", ""),
            note("challenge", ""),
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
            "marks": self.marks,
            "assisted": self.assisted and "yes",
            "shown": self.unseen and "no",
            "challenge": self.challenge,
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
    return level_for(game.game, game.options)


def level_for(game: str, options: Options) -> str:
    """A one-player game's level. The manual's game names only the manual's options."""
    values = {o: o.checked(options.get(o.name, o.default)) for o in rules_of(game).options}
    is_untimed = values.pop(TIMING, TIMING.default) == UNTIMED
    variant = [o for o, value in values.items() if o.makes_variant and value != o.default]
    named = variant or [option for option in values if not option.makes_variant]
    parts = {option.name: f"{option.name}={values[option]}" for option in named}
    if is_untimed and parts.pop("seconds", ""):
        return ",".join([*parts.values(), NO_CLOCK])
    return ",".join(parts.values())


def variant_in(game: str, level: str) -> str:
    """The level if it is a variant's, such as 'pairs=6', and otherwise nothing."""
    names = (option.name for option in rules_of(game).options if option.makes_variant)
    return level if level.partition("=")[0] in names else ""


def variant_of(match: Match) -> str:
    return variant_in(match.game, level_for(match.game, match.options))


def level_beside_variants(game: str) -> str:
    """A name such as 'pairs=12' for a manual's game whose results have no level of their own."""
    options = rules_of(game).options
    if not all(option.makes_variant for option in options):
        return ""
    return ",".join(f"{option.name}={option.default}" for option in options)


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
