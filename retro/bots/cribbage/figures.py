"""What a club player keeps count of, game by game."""

import json
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from retro.bots.cribbage.decisions import Loss, added, mistakes, turns
from retro.bots.thinking import Thinking
from retro.games.cribbage import RULES, Dealt, Pegged, Shown, skunks
from retro.games.cribbage_scoring import total
from retro.match import PLAYER, Match

DEALER, PONE = "dealer", "non-dealer"
# Points a deal under standard pegging. The totals and the pegging are DeLynn Colvert's figures
# for experts. He does not divide the dealer's show, so that is how our best player's divides.
EXPERTS = {
    (DEALER, "hand"): 7.9,
    (DEALER, "crib"): 4.7,
    (DEALER, "pegging"): 3.5,
    (DEALER, "total"): 16.2,
    (PONE, "hand"): 8.1,
    (PONE, "pegging"): 2.1,
    (PONE, "total"): 10.2,
}
PARTS = ("discards", "pegging")
_CERTAIN = 10_000  # A chance is stored in so many parts.


class GameFigures(NamedTuple):
    level: str
    assisted: bool
    counts: dict[str, int]  # These can be added up over games.
    # By part, the chance and the hundredths of a point. It is None until the game is reviewed.
    given_away: dict[str, list[int]] | None = None

    def __str__(self) -> str:
        return json.dumps(self, separators=(",", ":"))

    def loss(self, part: str) -> Loss:
        chance, points = (self.given_away or {})[part]
        return Loss(chance / _CERTAIN, points)


def read(text: str) -> GameFigures | None:
    try:
        figures = GameFigures(*json.loads(text))
        if not isinstance(figures.given_away, dict):
            # The first version had one number, in points alone, so that game is reviewed again.
            figures = figures._replace(given_away=None)
        numbers = [*figures.counts.values()]
        for part in PARTS if figures.given_away is not None else ():
            chance, points = (figures.given_away or {})[part]
            numbers += chance, points
    except (ValueError, TypeError, AttributeError, KeyError, RecursionError):
        return None
    sound = all(type(number) is int and abs(number) < 10**6 for number in numbers)
    return figures if sound and [*map(type, figures[:2])] == [str, bool] else None


def given_away(match: Match) -> Thinking[dict[str, list[int]]]:
    found = yield from mistakes(turns(match, PLAYER))
    parts = {}
    for part, is_discard in zip(PARTS, (True, False), strict=True):
        chance, points = added(each.loss for each in found if each.is_discard == is_discard)
        parts[part] = [round(chance * _CERTAIN), points]
    return parts


def mean(losses: Sequence[Loss]) -> Loss:
    chance, points = added(losses)
    return Loss(chance / len(losses), round(points / len(losses)))


def skunks_in(match: Match) -> int:
    return 0 if match.winner is None else skunks(match.scores, 1 - match.winner)


def counts_of(match: Match) -> dict[str, int]:
    """The round in which the game ends is cut short, so it is left out of the averages."""
    won, (yours, theirs) = match.winner == PLAYER, match.scores
    counts = Counter(games=1, won=int(won))
    if size := skunks_in(match):
        counts[f"{('skunks', 'double skunks')[size - 1]} {'for' if won else 'against'}"] = 1
    if not match.forfeit:
        counts.update({"played out": 1, "spread": yours - theirs})
    role, this_round = "", Counter[str]()
    states = match.of(RULES).states[: -1 if match.forfeit else None]
    for event in (event for state in states for event in state.events):
        if isinstance(event, Dealt):
            counts.update(this_round)
            role = DEALER if event.dealer == PLAYER else PONE
            this_round = Counter({f"{role} rounds": 1})
        elif isinstance(event, Pegged | Shown) and event.seat == PLAYER:
            this_round[f"{role} {_part(event)}"] += total(event.items)
            this_round[f"{role} total"] += total(event.items)
    return dict(counts)


def _part(event: Pegged | Shown) -> str:
    if isinstance(event, Shown):
        return "crib" if event.is_crib else "hand"
    return "heels" if event.items[0].name == "his heels" else "pegging"


def average(counts: Counter[str], role: str, part: str) -> float | None:
    rounds = counts[f"{role} rounds"]
    return counts[f"{role} {part}"] / rounds if rounds else None
