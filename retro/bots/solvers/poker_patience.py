"""Poker Patience's par: the best total that a fixed amount of search finds, not proved best."""

from retro.bots.poker_patience import nearest_layout, next_swap
from retro.bots.poker_patience_search import Annealer
from retro.bots.solvers.solution import PAR, UNKNOWN, Progress, Solution
from retro.bots.thinking import Thinking
from retro.games.poker_patience import State
from retro.games.rules import swapped

RUNS = 24  # the first few are the hints' runs, so the par is never below the hints' goal


def solve(state: State, progress: Progress) -> Thinking[Solution]:
    annealer, found = Annealer(state.grid), Solution(UNKNOWN, (), -1)
    for _ in range(RUNS):
        yield from annealer.run()
        if annealer.best.total > found.score:
            grid, moves = state.grid, []
            layout = yield from nearest_layout(grid, annealer.best.grid)
            while grid != layout:
                first, second = next_swap(grid, layout)
                moves.append(f"{grid[first]}-{grid[second]}")
                grid = swapped(grid, first, second)
            found = Solution(UNKNOWN, () if state.done else (*moves, "done"), annealer.best.total)
            progress(found)
    return found._replace(verdict=PAR)
