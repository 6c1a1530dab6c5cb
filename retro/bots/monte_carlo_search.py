"""Exact search of a Monte Carlo position in which the order of the pack is given.

Suits do not matter, so a position is just the ranks that remain. They are packed into one integer,
with a bit for the rank in 13 bits a card, so that one shift compares every card with a neighbour.
"""

from collections.abc import Iterable, Sequence

from retro.bots.thinking import Thinking
from retro.games.monte_carlo import PLACES, TOUCHING

Pair = tuple[int, int]  # two places, the earlier first

_BITS = 13
_CARD = (1 << _BITS) - 1
_UP_TO = tuple((1 << _BITS * place) - 1 for place in range(PLACES + 1))
# For each distance in reading order, the places that touch the place so far ahead.
_NEIGHBOURS = tuple(
    (distance, sum(_CARD << _BITS * a for a, b in TOUCHING if b - a == distance))
    for distance in (1, 4, 5, 6)
)
_POSITIONS_A_SLICE = 300


def packed(ranks: Iterable[int]) -> int:
    return sum(1 << _BITS * place + rank - 1 for place, rank in enumerate(ranks))


def pairs_in(position: int) -> list[Pair]:
    grid, pairs = position & _UP_TO[PLACES], []
    for distance, places in _NEIGHBOURS:
        equal = grid & grid >> _BITS * distance & places
        while equal:
            bit = equal.bit_length() - 1
            equal ^= 1 << bit
            pairs.append((bit // _BITS, bit // _BITS + distance))
    return pairs


def closed_up(position: int, pair: Pair) -> int:
    first, second = pair
    position = position & _UP_TO[second] | position >> _BITS * (second + 1) << _BITS * second
    return position & _UP_TO[first] | position >> _BITS * (first + 1) << _BITS * first


class Search:
    """Depth-first searches that share what they learn, and count the positions that they try."""

    def __init__(self) -> None:
        self.lost: set[int] = set()
        self.work = 0

    def longest_line(self, start: int, limit: int | None = None) -> Thinking[Sequence[Pair]]:
        """The most pairs that can be taken, or the most found in `limit` positions.

        Positions that an earlier search found lost are passed over.
        """
        lost, stop = self.lost, None if limit is None else self.work + limit
        line: list[Pair] = []
        longest: list[Pair] = []
        path = [(start, pairs_in(start))]
        while path and self.work != stop:
            position, untried = path[-1]
            if not untried:
                lost.add(position)
                path.pop()
                del line[-1:]
                continue
            pair = untried.pop()
            after = closed_up(position, pair)
            if not after:
                return [*line, pair]
            if after not in lost:
                path.append((after, pairs_in(after)))
                line.append(pair)
                if len(line) > len(longest):
                    longest = line.copy()
            self.work += 1
            if not self.work % _POSITIONS_A_SLICE:
                yield
        return longest
