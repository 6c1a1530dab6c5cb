"""The review of a game of Cribbage, as text or as CSV."""

import csv
import re
import sys
from collections.abc import Iterator

from retro.bots.cribbage import verdicts
from retro.bots.cribbage.decisions import Decision, hand_mean, judge, turns
from retro.bots.cribbage.review import Review, whole
from retro.bots.cribbage.rounds import Round
from retro.bots.cribbage.verdicts import percent, points
from retro.bots.cribbage.why import why
from retro.cards import PACK, Cards
from retro.match import PLAYER, Match
from retro.support.steps import run_to_end

COLUMNS = ["round", "move", "best", "chance", "chance_lost", "points_lost"]
COLUMNS += ["kind", "score", "opponent_score", "dealer", "hand", "starter", "count"]
_BAR = 40  # characters for a certain win
_NAMES = {card.label: str(card) for card in PACK}
_LABEL = re.compile("|".join(_NAMES))


def write_csv(match: Match) -> None:
    writer = csv.writer(sys.stdout, lineterminator="\n")
    writer.writerow(COLUMNS)
    for turn in turns(match, PLAYER):
        decision = run_to_end(judge(turn, {}))
        view, (chance_lost, points_lost) = decision.view, decision.loss
        moves = view.round + 1, decision.made.move, decision.best.move
        prices = f"{decision.best.chance:.4f}", f"{chance_lost:.4f}", points(points_lost, places=2)
        kind = "discard" if decision.is_discard else "pegging"
        dealer = "player" if view.dealer == PLAYER else "computer"
        cards = _names(view.hand), str(view.starter or ""), "" if kind == "discard" else view.count
        writer.writerow((*moves, *prices, kind, *view.scores, dealer, *cards))


def lines(match: Match) -> list[str]:
    """Cards are spelt as in a record, which any terminal can show."""
    review = Review(match)
    run_to_end(review.work())
    heading = "Cribbage, deal {}: you {}, the computer {}".format(match.deal, *match.scores)
    parts = [_graph(review), _shares(review), _costliest(review), _miscounts(review)]
    parts += [_round(review, one) for one in review.rounds]
    found = [heading]
    for part in map(list, parts):
        found += ["", *part] if part else []
    return [_LABEL.sub(lambda label: _NAMES[label[0]], line) for line in found]


def _names(cards: Cards) -> str:
    return " ".join(map(str, sorted(cards)))


def _graph(review: Review) -> Iterator[str]:
    def row(name: str, scores: tuple[int, ...], chance: float) -> str:
        bar = "#" * round(_BAR * chance)
        return f"  {name:9}{scores[0]:>3}-{scores[1]:<3} {percent(chance):>4} |{bar:{_BAR}}|"

    yield "Your chance of winning"
    yield row("Start", (0, 0), review.start)
    for one in review.rounds:
        costliest = enumerate(review.costliest, 1)
        marks = "".join(f" ({n})" for n, each in costliest if each.view.round + 1 == one.number)
        yield row(f"Round {one.number}", one.scores, review.after(one)) + marks


def _shares(review: Review) -> Iterator[str]:
    yield "What made the result"
    yield f"  {'Start':15}{whole(review.start):>4}%"
    for name, share, lead in review.shares():
        beside = "" if lead is None else f" {points(lead, signed=True):>6} points"
        yield f"  {name:15}{share:>+4}%{beside}"
    yield f"  {verdicts.outcome(review):15}{whole(review.result):>4}%"


def _costliest(review: Review) -> Iterator[str]:
    yield (
        "Your costliest decisions" if review.costliest else "None of your decisions was a mistake."
    )
    for number, each in enumerate(review.costliest, 1):
        yield f"  ({number}) Round {each.view.round + 1}: {verdicts.verdict(each)}"


def _miscounts(review: Review) -> Iterator[str]:
    if review.miscounts:
        yield "Miscounts"
    for each in review.miscounts:
        yield f"  Round {each.round}: {verdicts.miscount(each)}"


def _round(review: Review, one: Round) -> Iterator[str]:
    crib = "your" if one.dealer == PLAYER else "their"
    state = "" if one.is_finished else " (not finished)"
    scores = "from {}-{} to {}-{}".format(*one.before, *one.scores)
    yield f"Round {one.number}, {crib} crib, {scores}{state}"
    if one.starter:
        yield f"  Starter: {one.starter}"
    for hand in one.hands:
        cards = " ".join([*map(str, hand.cards), *["??"] * (4 - len(hand.cards))])
        counted = "" if hand.is_counted else ", not counted"
        yield f"  {hand.name}: {cards}" + (
            "" if hand.points is None else f" ({hand.points}{counted})"
        )
    if one.played:
        plays = (f"{'you' if seat == PLAYER else 'they'} {c} {n}" for seat, c, n in one.played)
        yield f"  The play: {', '.join(plays)}"
    decisions = review.decisions_in(one)
    yield f"  {verdicts.hand_verdict(decisions)}"
    for each in review.their_mistakes_in(one):
        yield f"  Their mistake: {verdicts.verdict(each)}"
    for each in decisions:
        yield from _decision(each)


def _decision(decision: Decision) -> Iterator[str]:
    view = decision.view
    count = "" if decision.is_discard else f", with the count at {view.count}"
    yield ""
    yield "  At {}-{}{}: {}".format(*view.scores, count, verdicts.verdict(decision))
    if decision.is_mistake:
        yield from (f"    {said}" for said in why(decision))
    yield f"    {'Throw    Hand   Crib' if decision.is_discard else 'Card '} Points    Win"
    for one in decision.ranked:
        figures = [one.points]
        if one.throw:
            figures[:0] = hand_mean(one.throw), one.points - hand_mean(one.throw)
        row = "".join(f" {points(figure, places=2):>6}" for figure in figures)
        yours = "  <- yours" if one == decision.made else ""
        yield f"    {_names(one.cards):{6 if one.throw else 5}}{row} {one.chance:6.1%}{yours}"
