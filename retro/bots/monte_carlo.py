"""Monte Carlo: imagine orders for the pack, and take the pair that wins in most of them."""

from retro.bots.monte_carlo_search import Pair, Search, closed_up, packed, pairs_in
from retro.bots.thinking import Advice, Thinking, rng_from
from retro.cards import PACK, permuted
from retro.games.monte_carlo import View
from retro.games.rules import without

MAX_ORDERS = 600
CLEAR_LEAD = 10  # A pair that is so many wins behind is given up.
POSITIONS_A_TRY = 400
POSITIONS_A_HINT = 60_000
POSITIONS_WHEN_ALL_IS_SEEN = 50_000
_ORDERS_A_SLICE = 4


def best(view: View) -> Thinking[Advice]:
    grid = [card.rank for card in view.grid]
    unseen = sorted(card.rank for card in without(PACK, *view.grid, *view.removed))
    pairs = pairs_in(packed(grid))
    if len(pairs) == 1:
        pair, reason = pairs[0], "the only pair"
    elif len(set(unseen)) <= 1:
        line = yield from Search().longest_line(packed(grid + unseen), POSITIONS_WHEN_ALL_IS_SEEN)
        wins = 2 * len(line) == len(grid + unseen)
        pair, reason = line[0], "all the cards can now be cleared" if wins else ""
    else:
        pair, reason = (yield from _most_promising(pairs, grid, unseen)), ""
    return Advice(f"{view.grid[pair[0]]}-{view.grid[pair[1]]}", reason)


def _most_promising(pairs: list[Pair], grid: list[int], unseen: list[int]) -> Thinking[Pair]:
    rng, search = rng_from(grid, unseen), Search()
    pairs_left = len(grid + unseen) // 2 - 1
    wins, taken = dict.fromkeys(pairs, 0), dict.fromkeys(pairs, 0)
    for number in range(MAX_ORDERS):
        position = packed(grid + permuted(unseen, rng))
        for pair in pairs:
            line = yield from search.longest_line(closed_up(position, pair), POSITIONS_A_TRY)
            wins[pair] += len(line) == pairs_left
            taken[pair] += len(line)
        pairs = [pair for pair in pairs if wins[pair] > max(wins.values()) - CLEAR_LEAD]
        if len(pairs) == 1 or search.work >= POSITIONS_A_HINT:
            break
        if number % _ORDERS_A_SLICE == 0:
            yield
    return max(pairs, key=lambda pair: (wins[pair], taken[pair]))
