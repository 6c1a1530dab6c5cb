"""A record being watched. Nothing of it is saved or counted."""

from retro.bots.players import BEST, LEVELS
from retro.match import FORFEITS, Match
from retro.play.games import Games
from retro.play.notes import Notes
from retro.play.session import Session
from retro.store import Store

MISSING = "The record of that game is missing or damaged."


class Playback:
    def __init__(self, played: Match, opponent: str = BEST) -> None:
        self.played = played
        self.own: Session | None = None  # The player's own game, with its notes, can be shared.
        self.match = Match(played.game, played.deal, **played.options)
        notes = Notes("watched", opponent if opponent in LEVELS else BEST)
        self.session = Games(Store.in_memory()).start(played.game, self.match, notes)

    @property
    def remaining(self) -> list[str]:
        return self.played.history[len(self.match.history) :]

    def go_to(self, moves: int) -> None:
        self.match.rewind(max(0, moves))
        for move in self.played.history[len(self.match.history) : max(0, moves)]:
            self.run_clock()
            self.match.play(move)

    def run_clock(self) -> None:
        """Up to the next move. A record has only its total time, which the moves share."""
        match, remaining = self.match, self.remaining
        shares = 1 if remaining[0] in FORFEITS else len(remaining)
        match.ticks += (self.played.ticks - match.ticks) // shares
        if remaining[0] == "timeout":
            match.ticks += match.ticks_left or 0
