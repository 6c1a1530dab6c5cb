"""What both players saw in each round of a game, for the review to show beside its verdicts."""

from dataclasses import dataclass, field

from retro.cards import Card
from retro.games.cribbage import RULES, Dealt, Pegged, Played, Shown, StarterTurned
from retro.games.rules import replaced
from retro.match import Match


@dataclass
class RoundSeen:
    scores: tuple[int, ...]  # These are the scores at the end of the round, or so far.
    starter: Card | None = None
    played: list[Played] = field(default_factory=list)
    shown: list[Shown] = field(default_factory=list)


def rounds_seen(match: Match) -> list[RoundSeen]:
    rounds: list[RoundSeen] = []
    states = match.of(RULES).states[: -1 if match.forfeit else None]  # A forfeit repeats a state.
    for event in (event for state in states for event in state.events):
        match event:
            case Dealt():
                rounds.append(RoundSeen(rounds[-1].scores if rounds else (0, 0)))
            case StarterTurned(card):
                rounds[-1].starter = card
            case Played():
                rounds[-1].played.append(event)
            case Shown():
                rounds[-1].shown.append(event)
        if isinstance(event, Pegged | Shown):
            rounds[-1].scores = replaced(rounds[-1].scores, event.seat, event.score)
    return rounds
