"""What each choice in a game gave away, judged only by what that seat could see.

Points are in hundredths. The best player's own choice never counts as a mistake: it gives up
points now and then for the sake of the pegging or the board.
"""

from collections.abc import Iterable
from typing import NamedTuple

from retro.bots.cribbage.discard import STARTERS, Choice, choices
from retro.bots.cribbage.pegging import expected_points
from retro.bots.cribbage.player import best
from retro.bots.cribbage.tables import load
from retro.bots.thinking import Thinking
from retro.cards import BY_NAME, Card, Cards
from retro.games.cribbage import COUNTS, RULES, View, playable
from retro.games.cribbage_scoring import show_items, total, value
from retro.games.rules import without
from retro.match import FORFEITS, PLAYER, Match

_PARTS = ("discards", "pegging", "counting")


class Throw(NamedTuple):
    """A possible discard. The players' own `Choice` cuts its mean off, and this rounds it."""

    move: str
    kept: Cards
    hand_mean: int
    crib: int

    @classmethod
    def of(cls, choice: Choice) -> "Throw":
        shown = sum(points * ways for points, ways in choice.hand.items())
        return cls(choice.move, choice.kept, round(100 * shown / STARTERS), choice.crib)

    def expected(self, dealing: bool) -> int:
        return self.hand_mean + (self.crib if dealing else -self.crib)


class Discard(NamedTuple):
    hand: Cards  # all six
    own_crib: bool
    choices: list[Throw]  # the most expected points first
    made: Throw
    lost: int

    def thrown(self, choice: Throw) -> Cards:
        return without(self.hand, *choice.kept)


class Peg(NamedTuple):
    card: Card
    makes: int  # This is the count once the card is played.
    better: Card | None
    lost: int


class Count(NamedTuple):
    is_crib: bool
    claimed: int
    true: int
    lost: int  # It includes what the opponent pegged for muggins.


class Round(NamedTuple):
    discard: Discard
    pegs: list[Peg]
    counts: list[Count]

    @property
    def parts(self) -> dict[str, int]:
        return dict(
            zip(_PARTS, (self.discard.lost, _sum(self.pegs), _sum(self.counts)), strict=True)
        )

    @property
    def lost(self) -> int:
        return sum(self.parts.values())


class Review(NamedTuple):
    rounds: list[Round]
    margin: int | None  # the player's lead at the end of a game that was played out
    opponent_lost: int

    @property
    def parts(self) -> dict[str, int]:
        return {part: sum(one.parts[part] for one in self.rounds) for part in _PARTS}

    @property
    def lost(self) -> int:
        return sum(self.parts.values())

    @property
    def luck(self) -> int | None:
        """The part of the final margin that neither player's mistakes explain."""
        return None if self.margin is None else self.margin + self.lost - self.opponent_lost


def points(hundredths: int, signed: bool = False, places: int = 1) -> str:
    return f"{hundredths / 100:{'+' if signed else ''}z.{places}f}"


def _sum(judged: Iterable[Peg | Count]) -> int:
    return sum(one.lost for one in judged)


def review(match: Match, rounds: list[Round] | None = None) -> Thinking[Review]:
    """The opponent's play is judged only after the game, since it tells of hidden cards.

    `rounds` is filled as the work goes on.
    """
    rounds = yield from judge(match, PLAYER, [] if rounds is None else rounds)
    if match.turn is not None or match.forfeit:
        return Review(rounds, None, 0)
    theirs = yield from judge(match, 1 - PLAYER, [])
    yours, others = match.scores
    return Review(rounds, 100 * (yours - others), sum(one.lost for one in theirs))


def judge(match: Match, seat: int, rounds: list[Round]) -> Thinking[list[Round]]:
    for state, move in list(zip(match.of(RULES).states, match.history, strict=False)):
        if move in FORFEITS or RULES.turn(state) != seat:
            continue
        view = RULES.view(state, seat)
        if not view.starter:
            rounds.append(Round((yield from _discard(view, move)), [], []))
        elif view.to_count:
            true = total(show_items(view.to_count.cards, view.starter, view.to_count.is_crib))
            said = COUNTS[move]
            cost = abs(true - said) + max(0, true - said) if state.counting == "muggins" else 0
            rounds[-1].counts.append(Count(view.to_count.is_crib, said, true, 100 * cost))
        else:
            rounds[-1].pegs.append((yield from _peg(view, view.starter, BY_NAME[move])))
        yield
    return rounds


def _discard(view: View, move: str) -> Thinking[Discard]:
    tables, dealing = load(view.pegging), view.seat == view.dealer
    throws = map(Throw.of, (yield from choices(view, tables)))
    found = sorted(throws, key=lambda c: -c.expected(dealing))
    made = next(choice for choice in found if set(choice.move.split("-")) == set(move.split("-")))
    lost = found[0].expected(dealing) - made.expected(dealing)
    if lost and (yield from best(view)).move == made.move:
        lost = 0
    return Discard(tuple(sorted(view.hand)), dealing, found, made, lost)


def _peg(view: View, starter: Card, card: Card) -> Thinking[Peg]:
    tables, makes = load(view.pegging), view.count + value(card)
    if len({other.rank for other in playable(view.hand, view.count)}) > 1:
        values = yield from expected_points(view, tables, starter)
        better = max(values, key=values.__getitem__)
        lost = values[better] - values[card]
        if lost and BY_NAME[(yield from best(view)).move].rank != card.rank:
            return Peg(card, makes, better, lost)
    return Peg(card, makes, None, 0)
