"""A lost Monte Carlo: the pair that lost, judged by other orders of the cards then unseen."""

from collections.abc import Sequence
from itertools import permutations
from typing import NamedTuple

from retro.bots import solvers
from retro.bots.losses import common
from retro.bots.losses.common import HINT_AGREES, MARGIN, percent, remark
from retro.bots.monte_carlo import POSITIONS_A_TRY, best
from retro.bots.monte_carlo_search import Search, packed
from retro.bots.remarks import Blame, Loss, Remark
from retro.bots.solvers.monte_carlo import decide
from retro.bots.solvers.solution import NOT_WINNABLE, WINNABLE
from retro.bots.thinking import Thinking, rng_from, within
from retro.cards import BY_NAME, Cards, permuted
from retro.games import Game
from retro.games.monte_carlo import PLACES, State, moves, play, view
from retro.games.rules import without
from retro.support.words import listed

ORDERS, POSITIONS = 200, 40_000  # The imagined orders stop at whichever limit comes first.
MOST_ENUMERATED = 4  # With so few unseen cards, every order of them is tried.
SOLVER_SLICES = 600
_MOST_NAMED = 6
_ORDERS_A_SLICE = 8


class Odds(NamedTuple):
    """The shares of the orders in which the two pairs lead to a win."""

    played: float
    hinted: float
    is_clear: bool  # The hint's lead is at least the margin, and is no accident of the sample.
    is_hopeless: bool  # It is proved that the played pair loses in every order.


def explain(states: Sequence[State], history: Sequence[str]) -> Thinking[Loss]:
    if not moves(view(states[0])):
        said = remark("No two cards of one rank touch, so there was no move to make.")
        return common.no_win(is_proved=True)._replace(verdict=said)
    review = yield from solvers.review(Game.MONTE_CARLO, states)
    if review is None:
        first = yield from within(SOLVER_SLICES, decide(states[0], thorough=True))
        return common.no_win(is_proved=first is not None and first.verdict == NOT_WINNABLE)
    kept, state = review.kept, states[review.kept]
    hint = (yield from best(view(state))).move
    if kept == len(history):
        advice = remark(f"A hint takes {_names(hint)} next.", cards=_pair(hint))
        return common.not_lost(kept, hint, advice, {})
    played, blame = history[kept], Blame.BAD_LUCK if review.proved else Blame.NONE
    after_hint = yield from within(SOLVER_SLICES, decide(play(state, hint), thorough=True))
    if after_hint and after_hint.verdict == WINNABLE:
        odds = yield from _odds(state, played, hint)
        blame = Blame.MISTAKE if odds.is_clear else blame
        better, advice = hint, _advice(state, played, hint, odds)
        cause = _cause(state, odds)
    else:
        better, cause = review.moves[0], "The order of the unseen cards decided it."
        advice = _hindsight(played, hint, better, hint_loses=after_hint is not None)
    verdict = yield from _verdict(state, played, better, cause)
    return Loss(kept, blame, common.heading(blame, kept), verdict, better, advice, {})


def _odds(state: State, played: str, hint: str) -> Thinking[Odds]:
    """The unseen cards are sorted first, so that their true order plays no part."""
    unseen = sorted(card.rank for card in state.cards[PLACES:])
    grids = [[c.rank for c in without(view(state).grid, *_pair(m))] for m in (played, hint)]
    is_exact, rng, search = len(unseen) <= MOST_ENUMERATED, rng_from(grids, unseen), Search()
    every = sorted(set(permutations(unseen))) if is_exact else []
    results: list[list[bool]] = []
    for number in range(len(every) or ORDERS):
        if number % _ORDERS_A_SLICE == 0:
            yield
        order = every[number] if is_exact else permuted(unseen, rng)
        results.append([])
        for grid in grids:
            ranks = [*grid, *order]
            limit = POSITIONS if is_exact else POSITIONS_A_TRY
            line = yield from search.longest_line(packed(ranks), limit)
            results[-1].append(2 * len(line) == len(ranks))
        if search.work >= POSITIONS:
            break
    is_exact = is_exact and search.work < POSITIONS
    own, hinted = map(sum, zip(*results, strict=True))
    lead, tried = hinted - own, len(results)
    # A lead of two standard errors is seldom chance.
    is_sure = is_exact or lead**2 >= 4 * sum(first != second for first, second in results)
    is_hopeless = is_exact and not own
    is_clear = is_hopeless or (is_sure and lead >= MARGIN * tried)
    return Odds(own / tried, hinted / tried, is_clear, is_hopeless)


def _pair(move: str) -> Cards:
    return tuple(BY_NAME[name] for name in move.split("-"))


def _labels(cards: Cards) -> str:
    return listed(card.label for card in cards)


def _names(move: str) -> str:
    return _labels(_pair(move))


def _touching(state: State, move: str) -> list[str]:
    """The pairs after the move, among the cards that were on show before it."""
    return moves(view(play(State(view(state).grid), move)))


def _cause(state: State, odds: Odds) -> str:
    if not view(state).pack:
        return "Every card was on show, so this could be worked out."
    if odds.is_hopeless:
        return "No order of the unseen cards could win after it."
    if odds.is_clear:
        return "The cards on show pointed to another pair."
    return "From the cards on show, it was not clearly wrong."


def _verdict(state: State, played: str, better: str, cause: str) -> Thinking[Remark]:
    grid, after = view(state).grid, play(state, played)
    # A pair counts as parted only if the better move takes it or leaves it touching.
    saved, left = [better, *_touching(state, better)], _touching(state, played)
    parted = [
        pair
        for pair in saved
        if pair in moves(view(state))
        and pair not in left
        and not set(_pair(pair)) & set(_pair(played))
    ]
    took = f"You took {_names(played)}" + (
        f", which parted {_names(parted[0])}." if parted else "."
    )
    lit = _pair(parted[0]) if parted else ()
    end = yield from within(SOLVER_SLICES, decide(after, thorough=True))
    if end is None or end.verdict == WINNABLE:
        return remark(took, "No win was found after it, but there may be one.", cards=lit)
    stranded = without(after.cards, *(card for move in end.moves for card in _pair(move)))
    result = "As the pack lay, the best" if view(state).pack else "The best"
    result += " play then strands"
    if len(stranded) <= _MOST_NAMED and set(stranded) <= set(grid):
        result, lit = f"{result} {_labels(stranded)}.", (*lit, *stranded)
    else:
        result = f"{result} {len(stranded)} cards."
        if not lit and (on_show := tuple(card for card in stranded if card in grid)):
            result, lit = f"{result[:-1]}, such as {_labels(on_show[:4])}.", on_show[:4]
    return remark(took, result, cause, cards=lit or _pair(played))


def _advice(state: State, played: str, hint: str, odds: Odds) -> Remark:
    left = _touching(state, played)
    others = (pair for pair in _touching(state, hint) if not set(_pair(pair)) & set(_pair(played)))
    gained, gain = next((pair for pair in others if pair not in left), None), ""
    if gained:
        was_touching = gained in moves(view(state))
        gain = f"That {'keeps' if was_touching else 'brings'} {_names(gained)} together."
    cards = (*_pair(hint), *(_pair(gained) if gained else ()))
    if not odds.is_clear:
        said = f"A hint takes {_names(hint)}."
        return remark(said, gain, "The game can then be won.", cards=cards)
    chances = "All the cards can then be cleared."
    if view(state).pack:
        chances = f"A win stays possible {percent(odds.hinted)} of the time"
        chances += "." if odds.is_hopeless else f", against {percent(odds.played)} for your pair."
    return remark(f"Taking {_names(hint)} was better.", gain, chances, cards=cards)


def _hindsight(played: str, hint: str, winning: str, *, hint_loses: bool) -> Remark:
    if set(_pair(hint)) == set(_pair(played)):
        first = HINT_AGREES
    else:
        first = f"A hint would have taken {_names(hint)}{', and lost too' if hint_loses else ''}."
    found = f"Only hindsight finds {_names(winning)}, which can win as the cards lie."
    return remark(first, found, cards=_pair(winning))
