"""`retro review`: a game of Cribbage, choice by choice, as text."""

from argparse import Namespace
from collections.abc import Iterator

from retro.bots.cribbage.review import Review, Round, points, review
from retro.cards import Cards
from retro.commands.replay import recorded
from retro.games import TITLES
from retro.match import Match
from retro.support import streams, textfile
from retro.support.steps import run_to_end


def run(given: Namespace) -> None:
    match = recorded(given.file)
    if match.game != "cribbage":
        cause = f"only Cribbage can be reviewed, and this is {TITLES[match.game]}"
        raise textfile.BadFile(textfile.display_name(given.file), cause)
    streams.say(*lines(match))


def lines(match: Match) -> Iterator[str]:
    judged = run_to_end(review(match))
    yield "Cribbage, deal {}: you {}, the computer {}".format(match.deal, *match.scores)
    for number, one in enumerate(judged.rounds, 1):
        yield ""
        yield from _round(number, one)
    yield ""
    yield from _totals(judged)


def _names(cards: Cards) -> str:
    return " ".join(map(str, cards))


def _round(number: int, one: Round) -> Iterator[str]:
    discard = one.discard
    yield f"Round {number}, {'your' if discard.own_crib else 'their'} crib: {_names(discard.hand)}"
    yield "  Discard    Hand    Crib  Expected"
    for choice in discard.choices:
        crib = choice.crib if discard.own_crib else -choice.crib
        figures = (choice.hand_mean, crib, choice.expected(discard.own_crib))
        row = f"  {_names(discard.thrown(choice)):7}"
        row += " {:>7} {:>7} {:>9}".format(*(points(figure, places=2) for figure in figures))
        if choice == discard.made:
            loss = f", gave away {points(discard.lost, places=2)}" if discard.lost else ""
            row += f"  <- yours{loss}"
        yield row
    for card, makes, better, lost in one.pegs:
        verdict = f"{better} was better by {points(lost, places=2)}" if better else "none better"
        yield f"  Played {card}, making {makes}: {verdict}"
    for is_crib, claimed, true, lost in one.counts:
        verdict = "right" if claimed == true else f"it was {true}"
        cost = f", which cost {lost // 100}" if lost else ""
        yield f"  Counted the {'crib' if is_crib else 'hand'} as {claimed}: {verdict}{cost}"


def _totals(judged: Review) -> Iterator[str]:
    parts = ", ".join(f"{name} {points(lost)}" for name, lost in judged.parts.items())
    yield f"Points given away: {points(judged.lost)} ({parts})"
    if judged.margin is not None and judged.luck is not None:
        yield f"The computer gave away: {points(judged.opponent_lost)}"
        yield f"Margin: {points(judged.margin, True, 0)}"
        yield f"Luck of the cards: {points(judged.luck, True)}"
