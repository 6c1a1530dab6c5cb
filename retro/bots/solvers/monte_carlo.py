"""Monte Carlo with the pack known: the search is exact."""

from retro.bots.monte_carlo_search import Search, packed
from retro.bots.solvers.solution import NOT_WINNABLE, WINNABLE, Progress, Solution
from retro.bots.thinking import Thinking
from retro.games.monte_carlo import State


def solve(state: State, progress: Progress) -> Thinking[Solution]:
    cards, moves = list(state.cards), []
    for first, second in (yield from Search().longest_line(packed(card.rank for card in cards))):
        moves.append(f"{cards[first]}-{cards[second]}")
        del cards[second], cards[first]
    return Solution(NOT_WINNABLE if cards else WINNABLE, tuple(moves), 52 - len(cards))


def decide(state: State, thorough: bool) -> Thinking[Solution]:
    return solve(state, lambda so_far: None)
