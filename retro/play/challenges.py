"""A finished game that is sent to a friend, who plays the same cards."""

import re
import unicodedata
from collections.abc import Callable
from functools import lru_cache
from typing import NamedTuple

from retro.bots.players import BEST, LEVELS, NAMES, think
from retro.bots.thinking import Thinking
from retro.games.levels import NO_CLOCK, level_names
from retro.games.merit import Merit, merit_of
from retro.games.rules import Options
from retro.match import FORFEITS, PLAYER, TICKS_A_SECOND, Match
from retro.play import progress
from retro.play.notes import Notes, level_for
from retro.play.session import Session
from retro.record import Record
from retro.store import challenge_code, challenge_text
from retro.store.challenge_code import NAME_LIMIT, Sent, spelling
from retro.store.challenge_text import BadChallenge
from retro.support.words import duration

__all__ = ["NAME_LIMIT", "BadChallenge", "Challenge", "Play", "code_for", "read", "received"]

NAMELESS = "Your friend"
_OPTION_WORDS = {
    ("pegging", "standard"): "standard pegging",
    ("counting", "own"): "own counting",
    ("counting", "muggins"): "muggins",
    ("dealer", "player"): "as first dealer",
    ("dealer", "computer"): "as second dealer",
}


class Play(NamedTuple):
    """One person's finished game."""

    match: Match
    opponent: str
    assisted: bool
    is_replay: bool

    @classmethod
    def of(cls, session: Session) -> "Play":
        notes = session.notes
        return cls(session.match, notes.opponent, notes.assisted, notes.replays > 0)

    @property
    def merit(self) -> Merit:
        return merit_of(self.match.game, self.match.state, self.match.forfeit)

    @property
    def seconds(self) -> int:
        """0 without a clock, or if it ran out."""
        return self.match.ticks // TICKS_A_SECOND if self.match.ticks_left else 0

    @property
    def aid(self) -> str:
        return "with help" if self.assisted else "on a replay" if self.is_replay else ""

    @property
    def words(self) -> str:
        """What follows the player's name, such as "won in round 3, with help"."""
        time = f"after {duration(self.seconds)}" if self.seconds else ""
        return ", ".join(filter(None, (self.merit.words, time, self.aid)))

    @property
    def terms(self) -> str:
        """The opponent and the options, such as "against the King, muggins"."""
        match = self.match
        if self.opponent:
            chosen = (_OPTION_WORDS.get((n, str(value))) for n, value in match.options.items())
            return ", ".join([f"against the {NAMES[self.opponent]}", *filter(None, chosen)])
        return _level_words(match.game, match.options)


def _level_words(game: str, options: Options) -> str:
    level = level_for(game, options)
    words = progress.level_name(game, level).lower() if level else ""
    is_named = level in level_names(game) and level != NO_CLOCK
    return re.sub(r"^\w+", r"\g<0> level", words) if is_named else words


class Challenge(NamedTuple):
    code: str
    name: str  # It is printable, and may be empty.
    play: Play  # The sender's moves have been played again to make it.

    @property
    def sender(self) -> str:
        """For the start of a sentence."""
        return self.name or NAMELESS

    def sender_in(self, has_glyph: Callable[[str], bool]) -> str:
        """For a font. A letter that it lacks loses its accent, or else becomes a question mark."""
        forms = ((each, unicodedata.normalize("NFKD", each)[0], "?") for each in self.name)
        drawn = "".join(next(filter(has_glyph, each)) for each in forms)
        return drawn if drawn.strip("? ") else NAMELESS

    def compared_with(self, own: Play) -> int:
        """1 if the player did better than the sender, -1 if worse, and 0 for a tie."""
        ours, theirs = own.merit.rank, self.play.merit.rank
        return (ours > theirs) - (ours < theirs)

    def verdict(self, own: Play, sender: str = "") -> str:
        better = {1: "You", -1: sender or self.sender}.get(self.compared_with(own))
        return f"{better} did better." if better else "It is a tie."


def clean_name(name: str) -> str:
    """Without what a terminal or a page would obey, such as an escape or a turn of direction."""
    spaced = " ".join(unicodedata.normalize("NFC", name).split())
    return " ".join("".join(filter(str.isprintable, spaced)).split())[:NAME_LIMIT].rstrip()


def code_for(game: Record, name: str = "") -> str:
    """Raises BadChallenge if the game is unfinished or too long, and BadRecord if it is illegal.

    The record's notes give the opponent, and whether it was assisted.
    """
    match, notes = Match.replayed(game), Notes.of(game)
    opponent = notes.opponent if notes.opponent in LEVELS else BEST
    sent = Sent(match, opponent, notes.assisted, notes.replays > 0, clean_name(name))
    return challenge_code.write(sent)


def read(text: str) -> Challenge:
    """The challenge in a code, a link or a whole message. Raises BadChallenge."""
    return _replayed(challenge_text.found_in(text))


@lru_cache(maxsize=4)  # A table asks for its challenge again and again.
def _replayed(code: str) -> Challenge:
    match, opponent, assisted, is_replay, name = challenge_code.read(code)
    name = clean_name(name)
    name = "" if name.lower() == "you" else name  # It would be taken for the player.
    return Challenge(code, name, Play(match, opponent, assisted, is_replay))


def received(session: Session) -> Challenge | None:
    """The challenge that a game answers."""
    try:
        challenge = read(session.notes.challenge)
    except BadChallenge:  # There is none, or the record was edited.
        return None
    ours, theirs = session.match, challenge.play.match
    return challenge if (ours.game, ours.deal) == (theirs.game, theirs.deal) else None


def has_our_opponent(play: Play) -> Thinking[bool]:
    """Whether this release's opponent would have made each of the computer's moves."""
    match = play.match
    for state, move in zip(match.states, match.history, strict=False):
        seat = match.rules.turn(state)
        if seat is not None and seat != PLAYER and move not in FORFEITS:
            advice = yield from think(match.game, match.rules.view(state, seat), play.opponent)
            if spelling(match.game, advice.move) != spelling(match.game, move):
                return False
    return True
