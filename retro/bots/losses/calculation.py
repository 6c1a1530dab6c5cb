"""A lost Calculation: the move that a teacher would show.

A mistake often comes well before the last board that hindsight can win, so the moves that lowered
the chance are judged first. Only if none is clearly worse than the hint's is the solver asked which
move gave up the last win. A board that can be won is preferred, for the sake of playing on.
"""

from collections.abc import Sequence

from retro.bots import solvers
from retro.bots.calculation.player import best
from retro.bots.calculation.position import Position
from retro.bots.losses import calculation_words as words, common
from retro.bots.losses.common import MARGIN
from retro.bots.losses.findings import Block, Judged
from retro.bots.losses.outlook import (
    CLOSE_LOOK,
    GLANCE,
    ByRules,
    after_move,
    by_rules,
    chain,
    first_block,
    outlook,
)
from retro.bots.remarks import Loss
from retro.bots.solvers import Review
from retro.bots.solvers.calculation import decide
from retro.bots.solvers.solution import NOT_WINNABLE, UNKNOWN, WINNABLE
from retro.bots.thinking import Thinking, within
from retro.games import Game
from retro.games.calculation import HAND, State, play, view

QUICK_SLICES, REVIEW_SLICES = 50, 300
MOST_SUSPECTS = 3
HEALTHY = 0.9  # The game had recovered from any mistake that came before such a chance.


def explain(states: Sequence[State], history: Sequence[str]) -> Thinking[Loss]:
    blocked_at = yield from first_block(states)
    block = None if blocked_at is None else (yield from _block(states, history, blocked_at))
    end = block.at if block else len(history)
    if not block and (yield from decide(states[end], thorough=False)).verdict == WINNABLE:
        return (yield from _not_lost(states[end], end))
    rules = yield from by_rules(states, history[: end + 1])
    judged: dict[int, Judged] = {}

    def judge(at: int) -> Thinking[Judged]:
        if at not in judged:
            judged[at] = yield from _judged(at, states[at], history[at], rules[at], block)
        return judged[at]

    for at in (yield from _suspects(states[: end + 1], block, rules)):
        if (yield from _verdict(states[at])) == WINNABLE:
            suspect = yield from judge(at)
            if suspect.is_clearly_worse:
                return (yield from _fault(suspect, block))
    review = yield from _last_win(states[: end + 1], history, block)
    if block and not block.homeless and not (review and review.proved):
        # A block that is certain teaches more than a move that is only in doubt.
        blocking = yield from judge(block.at)
        if blocking.blocks:
            return words.fault(blocking, block, "An earlier move may have lost already.")
    if review is None:
        return common.no_win(is_proved=(yield from _verdict(states[0])) == NOT_WINNABLE)
    if review.kept == len(history):
        return (yield from _not_lost(states[end], end))
    last = yield from judge(review.kept)
    if last.is_clearly_worse:
        return (yield from _fault(last, block))
    after_hint = NOT_WINNABLE
    if last.hint == review.moves[0]:
        after_hint = WINNABLE
    elif not last.is_as_hinted:
        after_hint = yield from _verdict(play(last.state, last.hint))
    return words.luck(last, block, review, after_hint)


def _verdict(state: State) -> Thinking[str]:
    found = yield from within(QUICK_SLICES, decide(state, thorough=False))
    return found.verdict if found else UNKNOWN


def _not_lost(state: State, kept: int) -> Thinking[Loss]:
    hint = (yield from best(view(state))).move
    return words.not_lost(kept, state, hint, (yield from after_move(state, hint)))


def _fault(judged: Judged, block: Block | None) -> Thinking[Loss]:
    after_hint = yield from _verdict(play(judged.state, judged.hint))
    caveat = "As the cards lie, it loses too." if after_hint == NOT_WINNABLE else ""
    return words.fault(judged, block, caveat)


def _last_win(
    states: Sequence[State], history: Sequence[str], block: Block | None
) -> Thinking[Review | None]:
    review = yield from solvers.review(Game.CALCULATION, states, REVIEW_SLICES)
    if review is None:
        return None
    kept, moves, proved = review
    while kept + 1 < len(states) and moves[0] == history[kept]:
        kept, moves = kept + 1, moves[1:]
    return Review(kept, moves, proved or (block is not None and kept == block.at))


def _block(states: Sequence[State], history: Sequence[str], at: int) -> Thinking[Block]:
    before, after = states[at], states[at + 1]
    card = view(before).card if history[at][0] == HAND else None
    marks = (yield from outlook(before, GLANCE)).marks
    had_no_home = card is not None and (yield from outlook(before, CLOSE_LOOK, card)).is_hopeless
    cards = chain(after, Position(view(after), marks).places, card)
    return Block(at, cards, card if had_no_home else None)


def _suspects(
    states: Sequence[State], block: Block | None, rules: Sequence[ByRules]
) -> Thinking[list[int]]:
    """A block that could be avoided, and then the moves after which the chance fell most.

    A move that broke the rules comes before one that kept them. `states` ends before the block.
    """
    homeless = block.homeless if block else None
    after, falls = (yield from outlook(states[-1], GLANCE)), {}
    best_later = after.chance  # The network underrates some sound boards, whose chance recovers.
    for at in reversed(range(len(states) - 1)):
        if after.chance >= HEALTHY:
            break
        before = yield from outlook(states[at], GLANCE)
        took_home = bool(homeless and before.has_home(homeless) and not after.has_home(homeless))
        if took_home or before.chance - best_later >= MARGIN:
            falls[at] = not rules[at].is_allowed, took_home, before.chance - best_later
        if took_home:
            homeless = None  # Any earlier loss of its last home was made good.
        after, best_later = before, max(best_later, before.chance)
    first = [block.at] if block and not block.homeless else []
    return first + sorted(falls, key=falls.__getitem__, reverse=True)[:MOST_SUSPECTS]


def _judged(
    at: int, state: State, move: str, rules: ByRules, block: Block | None
) -> Thinking[Judged]:
    hint = (yield from best(view(state))).move
    played = hinted = yield from after_move(state, move)
    # One empty pile is as good as another.
    ours, theirs = play(state, move), play(state, hint)
    is_same = ours.foundations == theirs.foundations
    is_same = is_same and sorted(ours.wastepiles) == sorted(theirs.wastepiles)
    if not is_same:
        hinted = yield from after_move(state, hint)
    homeless = block.homeless if block and block.homeless != view(state).card else None
    if homeless and (played.has_home(homeless) or not hinted.has_home(homeless)):
        homeless = None
    return Judged(at, state, move, hint, is_same, played, hinted, rules, homeless)
