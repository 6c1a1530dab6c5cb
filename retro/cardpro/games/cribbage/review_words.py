"""The review of a game of Cribbage, in plain words."""

from collections.abc import Iterable, Iterator

from retro.bots.cribbage import verdicts
from retro.bots.cribbage.decisions import Decision
from retro.bots.cribbage.review import Review
from retro.bots.cribbage.rounds import Round
from retro.bots.cribbage.verdicts import percent
from retro.cardpro.games.cribbage.round_page import rows
from retro.cardpro.table.phrases import the_cards
from retro.cardpro.ui.aloud import aloud
from retro.cards import spoken
from retro.machines.reading import Section
from retro.match import PLAYER

FAULTLESS = "None of your decisions was a mistake."


def _said(sentences: Iterable[str]) -> list[str]:
    return [aloud(spoken(each)) for each in sentences]


def name(decision: Decision) -> str:
    """No two decisions of a game have the same name."""
    card = "" if decision.is_discard else f" of {decision.made.cards[0].words.split()[-1]}"
    return spoken(f"Round {decision.view.round + 1}, {verdicts.action(decision)}{card}")


def result(review: Review) -> list[str]:
    if not review.is_done:
        return ["Working it out."]
    yours, theirs = review.scores
    if review.is_played_out or review.is_resigned:
        outcome = f"You {verdicts.outcome(review).lower()}, with {yours} to {theirs}."
    else:
        latest = percent(review.result)
        outcome = f"The score is {yours} to {theirs}, and your latest chance is {latest}."
    start = f"You began with a chance of {percent(review.start)}."
    return _said([outcome, start, *map(verdicts.share_words, review.shares())])


def game(review: Review) -> list[Section]:
    costliest = [
        f"In round {each.view.round + 1}, {verdicts.action(each)} {verdicts.grade(each)}."
        for each in review.costliest
    ]
    if review.is_done and not costliest:
        costliest = [FAULTLESS]
    return [
        Section("The game", result(review)),
        Section("Your costliest decisions", _said(costliest)),
        Section("The graph", _said(_standing(review, one) for one in review.rounds)),
    ]


def miscounts(review: Review) -> list[Section]:
    said = (
        f"Round {each.round}: {verdicts.miscount(each)} It was {the_cards(each.cards)}, "
        f"with the {each.starter.words} as starter."
        for each in review.miscounts
    )
    return [Section("Miscounts", _said(said))]


def one_round(review: Review, one: Round) -> list[Section]:
    return [
        Section("The moves", _said(_moves(review, one))),
        Section("The cards", _said(_cards(review, one))),
        Section("The score", _said([_standing(review, one)])),
    ]


def _standing(review: Review, one: Round) -> str:
    chances = f"from {percent(review.before(one))} to {percent(review.after(one))}"
    scores = "left you with {} and them with {}".format(*one.scores)
    return f"Round {one.number} took your chance {chances}, and {scores}."


def _moves(review: Review, one: Round) -> Iterator[str]:
    for seat, cards, makes, decision, _ in rows(review, one):
        who = "You" if seat == PLAYER else "They"
        if makes is None:
            crib = "your" if one.dealer == PLAYER else "their"
            said = f"{who} threw {the_cards(cards)} to {crib} crib"
        else:
            said = f"{who} played {the_cards(cards)}, making {makes}"
        if decision:
            said += f", which {'' if decision.is_mistake else 'was '}{verdicts.grade(decision)}"
        yield f"{said}."
        if decision and decision.made != decision.best:
            yield f"The best choice there was {the_cards(decision.best.cards)}."


def _cards(review: Review, one: Round) -> Iterator[str]:
    if one.starter:
        yield f"The starter was the {one.starter.words}."
    for hand in one.hands:
        if hand.points is not None:
            scored = "scored" if hand.is_counted else "was not counted, but held"
            yield f"{hand.name} {scored} {hand.points}, with {the_cards(hand.cards)}."
        elif hand.cards:
            holds = "is" if len(hand.cards) == 4 else "includes"
            yield f"{hand.name} {holds} {the_cards(hand.cards)}."
    yield from map(verdicts.miscount, review.miscounts_in(one))
