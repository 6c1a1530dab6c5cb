"""Calculation once the hand is empty: nothing is unseen, so try every order of play."""

from collections.abc import Sequence

from retro.bots.thinking import Thinking
from retro.cards import Cards
from retro.games import calculation
from retro.games.calculation import FOUNDATIONS, SEQUENCES, WASTEPILES, View
from retro.games.rules import replaced

_POSITIONS_A_SLICE = 150
_MAX_POSITIONS = 250 * _POSITIONS_A_SLICE


def certain_win(view: View) -> Thinking[tuple[str, ...]]:
    """The moves that win a game whose hand is empty, or none."""
    moves = () if view.card else (yield from best_ending(view.foundations, view.wastepiles))
    return moves if len(moves) == sum(map(len, view.wastepiles)) else ()


def best_ending(
    foundations: Sequence[Cards], wastepiles: Sequence[Cards]
) -> Thinking[tuple[str, ...]]:
    """The moves that collect most points."""
    start = tuple(map(len, foundations)), tuple(map(len, wastepiles))
    best: tuple[str, ...] = ()
    most, seen, todo = 0, set(), [(start, best, 0)]
    for work in range(1, _MAX_POSITIONS):
        if not todo:
            break
        (heights, depths), moves, points = todo.pop()
        if not any(depths):
            return moves
        if points > most:
            most, best = points, moves
        for pile, depth in enumerate(depths):
            rank = wastepiles[pile][depth - 1].rank if depth else None
            for target, height in enumerate(heights):
                if height < 13 and SEQUENCES[target][height] == rank:
                    after = replaced(heights, target, height + 1), replaced(depths, pile, depth - 1)
                    if after not in seen:
                        seen.add(after)
                        gain = calculation.CARD_POINTS
                        if height == 12:
                            gain += calculation.FOUNDATION_BONUS
                        move = WASTEPILES[pile] + FOUNDATIONS[target]
                        todo.append((after, (*moves, move), points + gain))
        if not work % _POSITIONS_A_SLICE:
            yield
    return best
