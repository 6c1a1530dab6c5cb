"""A game reviewed: the player's chance of winning as it went, and what moved it."""

from collections.abc import Iterator
from typing import NamedTuple

from retro.bots.cribbage.chance import Stage, chance
from retro.bots.cribbage.decisions import Decision, Judged, Loss, added, judge, mistakes, turns
from retro.bots.cribbage.rounds import Round, rounds_of
from retro.bots.thinking import Thinking
from retro.cards import Card, Cards
from retro.games.cribbage import GAME, RULES
from retro.games.cribbage_scoring import total
from retro.match import PLAYER, Match

MARKED = 3  # decisions
_AFTER_SHOW = (Stage.DEALERS_HAND, Stage.CRIB, Stage.DEAL)  # what follows each of a round's counts


class Miscount(NamedTuple):
    round: int  # from 1
    is_crib: bool
    cards: Cards
    starter: Card
    claimed: int
    true: int
    loss: Loss  # Only muggins makes it cost anything.


class Share(NamedTuple):
    """A part of the result, rounded as it is shown."""

    name: str
    percent: int
    points: int | None  # in hundredths


class Review:
    """The rounds are there at once, and `work` fills in the decisions."""

    def __init__(self, match: Match, judged: Judged | None = None) -> None:
        self._match = match.of(RULES)
        self._judged = {} if judged is None else judged
        self._pegging = self._match.state.pegging
        self.rounds = rounds_of(match)
        self.scores = match.scores
        self.is_resigned = bool(match.forfeit)
        self.is_played_out = match.turn is None and not match.forfeit
        self.start = self._at_deal((0, 0), self._match.states[0].dealer)
        self.miscounts = [found for one in self.rounds for found in self._miscounts(one)]
        self.decisions: list[Decision] = []
        self.their_mistakes: list[Decision] = []
        self.is_done = False

    def work(self) -> Thinking[None]:
        """The opponent is judged only in finished rounds, since that tells of hidden cards."""
        for turn in turns(self._match, PLAYER):
            self.decisions.append((yield from judge(turn, self._judged)))
        for one in self.rounds:
            if one.is_finished:
                theirs = turns(self._match, 1 - PLAYER, one.number - 1)
                self.their_mistakes += yield from mistakes(theirs)
        self.is_done = True

    def decisions_in(self, one: Round) -> list[Decision]:
        return [each for each in self.decisions if each.view.round == one.number - 1]

    def their_mistakes_in(self, one: Round) -> list[Decision]:
        return [each for each in self.their_mistakes if each.view.round == one.number - 1]

    def miscounts_in(self, one: Round) -> list[Miscount]:
        return [each for each in self.miscounts if each.round == one.number]

    @property
    def costliest(self) -> list[Decision]:
        found = [each for each in self.decisions if each.is_mistake]
        return sorted(found, key=lambda each: -each.loss.chance)[:MARKED]

    # The chance of winning

    def _chance(self, stage: Stage, mine: int, theirs: int, dealer: int) -> float:
        if max(mine, theirs) >= GAME:
            return float(mine >= GAME)
        return chance(self._pegging, stage, mine, theirs, dealing=dealer == PLAYER)

    def _at_deal(self, scores: tuple[int, ...], dealer: int) -> float:
        return self._chance(Stage.DEAL, scores[PLAYER], scores[1 - PLAYER], dealer)

    def before(self, one: Round) -> float:
        return self._at_deal(one.before, one.dealer)

    def after(self, one: Round) -> float:
        """In an unfinished round, this is the chance after the latest decision or count."""
        if one.is_finished:
            return self._at_deal(one.scores, 1 - one.dealer)
        if one.shown:
            stage = _AFTER_SHOW[len(one.shown) - 1]
            return self._chance(stage, one.scores[PLAYER], one.scores[1 - PLAYER], one.dealer)
        decisions = self.decisions_in(one)
        return decisions[-1].made.chance if decisions else self.before(one)

    @property
    def latest(self) -> float:
        """The chance when play stopped. Resigning gives all of it up."""
        return self.after(self.rounds[-1]) if self.rounds else self.start

    @property
    def result(self) -> float:
        return 0 if self.is_resigned else self.latest

    def line(self) -> list[tuple[float, float]]:
        """The graph's points: a time in rounds, and the chance by what the player then saw."""
        points = [(0.0, self.start)]
        for one in self.rounds:
            for each in self.decisions_in(one):
                points.append((time_of(each), each.best.chance))
                if each.is_mistake:
                    points.append((time_of(each), each.made.chance))
            points.append((one.number, self.after(one)))
        return points

    # What made the result

    def shares(self) -> list[Share]:
        """They add up to the result less the start, since luck is whatever the others leave."""
        theirs = added(each.loss for each in self.their_mistakes)
        shares = [
            _share("Your mistakes", added(each.loss for each in self.decisions), -1),
            _share("Their mistakes", theirs, 1),
        ]
        if (miscounted := added(each.loss for each in self.miscounts)).points:
            shares.append(_share("Miscounts", miscounted, -1))
        if self.is_resigned:
            shares.append(Share("Resigning", -whole(self.latest), None))
        percent = whole(self.result) - whole(self.start) - sum(each.percent for each in shares)
        lead = 100 * (self.scores[PLAYER] - self.scores[1 - PLAYER])
        return [Share("Luck", percent, lead - sum(each.points or 0 for each in shares)), *shares]

    def _miscounts(self, one: Round) -> Iterator[Miscount]:
        for place, show in enumerate(one.shown):
            true = total(show.items)
            if show.claimed is None or show.claimed == true:
                continue
            loss = Loss()
            if self._match.state.counting == "muggins" and show.score < GAME:
                missed, taken = max(0, true - show.claimed), abs(true - show.claimed)
                theirs = self._their_score_before_muggins(one, place)
                stage = _AFTER_SHOW[place]
                dealer = 1 - one.dealer if show.is_crib else one.dealer
                right = self._chance(stage, show.score + missed, theirs, dealer)
                wrong = self._chance(stage, show.score, theirs + taken, dealer)
                loss = Loss(max(0, right - wrong), 100 * (missed + taken))
            cards = tuple(sorted(show.cards))
            yield Miscount(one.number, show.is_crib, cards, show.starter, show.claimed, true, loss)

    def _their_score_before_muggins(self, one: Round, place: int) -> int:
        waiting = (state for state in self._match.states if state.to_count)
        state = next(s for s in waiting if (s.round + 1, len(s.shown)) == (one.number, place))
        return state.scores[1 - PLAYER]


def time_of(decision: Decision) -> float:
    """Where a decision lies on the graph, in rounds from the start."""
    view = decision.view
    return view.round + (0.2 if decision.is_discard else 0.4 + 0.06 * len(view.played))


def whole(chance: float) -> int:
    return round(100 * chance)


def _share(name: str, loss: Loss, sign: int) -> Share:
    return Share(name, sign * whole(loss.chance), sign * round(loss.points, -1))
