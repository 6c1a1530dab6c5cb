"""One decision, priced in the chance of winning and in points, from what that seat could see.

Chances run from 0 to 1, and points are in hundredths.
"""

from collections.abc import Iterable, Iterator
from typing import NamedTuple

from retro.bots.cribbage.discard import STARTERS, Choice, choices
from retro.bots.cribbage.pegging import expected_points
from retro.bots.cribbage.player import best
from retro.bots.cribbage.tables import load
from retro.bots.thinking import Advice, Thinking
from retro.cards import BY_NAME, Cards
from retro.games.cribbage import RULES, View, playable
from retro.match import FORFEITS, Match

MISTAKE = 0.01  # A smaller loss of chance may be the model's own error, so it counts as none.


class Loss(NamedTuple):
    chance: float = 0
    points: int = 0  # These are negative where the best move gives up points for the board.


def added(losses: Iterable[Loss]) -> Loss:
    chance, points = 0.0, 0
    for loss in losses:
        chance, points = chance + loss.chance, points + loss.points
    return Loss(chance, points)


class Alternative(NamedTuple):
    move: str
    chance: float
    points: int  # A throw has its hand and crib. A card has what it pegs, less their replies.
    throw: Choice | None = None

    @property
    def cards(self) -> Cards:
        return cards_of(self.move)

    @property
    def worth(self) -> tuple[float, int]:
        return self.chance, self.points


class Decision(NamedTuple):
    view: View
    ranked: tuple[Alternative, ...]  # The best comes first.
    made: Alternative

    @property
    def best(self) -> Alternative:
        return self.ranked[0]

    @property
    def is_discard(self) -> bool:
        return self.view.starter is None

    @property
    def is_mistake(self) -> bool:
        return self.best.chance - self.made.chance >= MISTAKE

    @property
    def loss(self) -> Loss:
        if not self.is_mistake:
            return Loss()
        return Loss(self.best.chance - self.made.chance, self.best.points - self.made.points)


Turn = tuple[View, str]  # what a seat saw, and the move that it made
Judged = dict[Turn, Decision]


def cards_of(move: str) -> Cards:
    return tuple(sorted(BY_NAME[name] for name in move.split("-")))


def hand_mean(throw: Choice) -> int:
    """It is rounded, where the players' own figure is cut off."""
    return round(100 * sum(points * ways for points, ways in throw.hand.items()) / STARTERS)


def turns(match: Match, seat: int, only_round: int | None = None) -> Iterator[Turn]:
    """A seat's decisions. A count is not one, and nor is a play with only one rank that fits."""
    for state, move in list(zip(match.of(RULES).states, match.history, strict=False)):
        if move in FORFEITS or state.turn != seat or only_round not in (None, state.round):
            continue
        view = RULES.view(state, seat)
        if not view.starter or len({card.rank for card in playable(view.hand, view.count)}) > 1:
            yield view, move


def judge(turn: Turn, judged: Judged) -> Thinking[Decision]:
    """`judged` keeps each answer, so that no decision is searched twice."""
    if turn not in judged:
        judged[turn] = yield from _priced(*turn, (yield from best(turn[0])))
    return judged[turn]


def mistakes(played: Iterable[Turn]) -> Thinking[list[Decision]]:
    """This is quicker than judging every decision, since only a mistake needs its points."""
    found = []
    for view, move in played:
        advice = yield from best(view)
        chances = {cards_of(other): chance for other, chance in advice.choices.items()}
        if chances[cards_of(advice.move)] - chances[cards_of(move)] >= MISTAKE:
            found.append((yield from _priced(view, move, advice)))
        yield
    return found


def _priced(view: View, move: str, advice: Advice) -> Thinking[Decision]:
    tables, chances, played = load(view.pegging), advice.choices, cards_of(move)
    yield
    if view.starter:
        points = yield from expected_points(view, tables, view.starter)
        by_rank = {card.rank: card for card in (*points, *played)}  # Suits peg alike.
        found = [Alternative(str(c), chances[str(c)], points[c]) for c in by_rank.values()]
    else:
        sign = 1 if view.seat == view.dealer else -1
        found = [
            Alternative(one.move, chances[one.move], hand_mean(one) + sign * one.crib, one)
            for one in (yield from choices(view, tables))
        ]
    found = [one._replace(move=move) if one.cards == played else one for one in found]
    # Nothing ranks above the King's own choice, and of equals the one that was made is first.
    top, is_kings = chances[advice.move], cards_of(advice.move) == played
    found = [one._replace(chance=min(one.chance, top)) for one in found]
    made = next(one for one in found if one.move == move)
    found.sort(key=lambda a: (not (is_kings and a is made), -a.chance, -a.points, a is not made))
    yield
    return Decision(view, tuple(found), made)
