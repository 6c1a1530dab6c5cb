"""`retro review` for Calculation and Monte Carlo: the board at the move that lost, and why."""

import re
from collections.abc import Iterator, Mapping

from retro.cards import Card, Cards, a_rank
from retro.games import TITLES, Game, calculation, monte_carlo
from retro.match import FORFEITS, PLAYER, Match
from retro.play import losses
from retro.support.steps import run_to_end
from retro.support.words import plural

_LETTERS = str.maketrans("♣♦♥♠", "CDHS")


def lines(match: Match) -> Iterator[str]:
    """Cards are named as in a record, since not every terminal or pipe can take a suit's sign."""
    for line in _lines(match):
        yield re.sub("10(?=[♣♦♥♠])", "T", line).translate(_LETTERS).rstrip()


def _lines(match: Match) -> Iterator[str]:
    made = plural(sum(move not in FORFEITS for move in match.history), "move")
    yield f"{TITLES[match.game]}, deal {match.deal}: {_outcome(match)} after {made}"
    if match.winner == PLAYER:
        yield "There is no loss to explain."
        return
    loss = run_to_end(losses.explain(match))
    yield from ("", loss.heading, "", f"Before move {loss.kept + 1}:")
    lit = loss.verdict.cards
    if match.game == Game.CALCULATION:
        state = match.of(calculation.RULES).states[loss.kept]
        yield from _calculation(calculation.view(state), lit, loss.shown_marks)
    else:
        yield from _monte_carlo(
            monte_carlo.view(match.of(monte_carlo.RULES).states[loss.kept]), lit
        )
    if lit:
        yield "The cards in brackets are those that the verdict concerns."
    for remark in (loss.verdict, loss.advice):
        if remark.sentences:
            yield from ("", *remark.sentences)
    if loss.move:
        yield from ("", f"To play on: keep {plural(loss.kept, 'move')}, and play {loss.move}.")


def _outcome(match: Match) -> str:
    if match.turn is not None:
        return "unfinished"
    if match.winner == PLAYER:
        return "won"
    return "resigned" if match.forfeit else "lost"


def _calculation(view: calculation.View, lit: Cards, marks: Mapping[Card, str]) -> Iterator[str]:
    def named(card: Card) -> str:
        name = f"{card}={marks[card]}" if card in marks else str(card)
        return f"[{name}]" if card in lit else name

    for name, cards in zip(calculation.FOUNDATIONS, view.foundations, strict=True):
        needed = view.needs(name)
        state = "complete" if needed is None else f"needs {a_rank(needed)}"
        yield f"  Foundation {name}: {cards[-1]}, {state}"
    for name, cards in zip(calculation.WASTEPILES, view.wastepiles, strict=True):
        yield f"  Pile {name}: {' '.join(map(named, cards)) or 'empty'}"
    if view.card:
        yield f"  Turned: {named(view.card)}, with {plural(view.unturned, 'card')} to come"
    yield "A pile's top card is last." + (" A mark such as =2 names a foundation." if marks else "")


def _monte_carlo(view: monte_carlo.View, lit: Cards) -> Iterator[str]:
    names = [f"[{card}]" if card in lit else f" {card} " for card in view.grid]
    for start in range(0, len(names), monte_carlo.COLUMNS):
        yield " " + " ".join(names[start : start + monte_carlo.COLUMNS])
    yield f"  Pack: {plural(view.pack, 'card')}"
