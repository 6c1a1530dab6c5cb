"""Poker Patience: find a good arrangement of the cards, and make it in few swaps.

The arrangement depends only on which cards were dealt. Each hint puts one more card where the
nearest layout of it wants that card, so the hints end within 24 swaps.
"""

from itertools import combinations, permutations

from retro.bots.memory import per_game
from retro.bots.poker_patience_search import Annealer, Arrangement
from retro.bots.thinking import Advice, Thinking
from retro.cards import Card, Cards
from retro.games.poker_patience import COLUMNS, View, total
from retro.games.rules import swapped

RUNS = 5

# The goal for the latest deal is kept, since every hint in that deal needs the same one.
_latest: dict[frozenset[Card], Arrangement] = per_game({})


def best(view: View) -> Thinking[Advice]:
    goal = yield from _goal(view.grid)
    if total(view.grid) >= goal.total:
        return (yield from _final_swap(view.grid))
    layout = yield from nearest_layout(view.grid, goal.grid)
    first, second = next_swap(view.grid, layout)
    return Advice(f"{view.grid[first]}-{view.grid[second]}", f"on the way to {goal.total} points")


def _goal(cards: Cards) -> Thinking[Arrangement]:
    if goal := _latest.get(frozenset(cards)):
        return goal
    annealer = Annealer(cards)
    for _ in range(RUNS):
        yield from annealer.run()
    _latest.clear()
    _latest[frozenset(cards)] = annealer.best
    return annealer.best


def _final_swap(grid: Cards) -> Thinking[Advice]:
    """The player has done at least as well as the search: see whether one swap does better."""
    now = most = total(grid)
    advice = Advice("done", "no better arrangement found")
    for work, (first, second) in enumerate(combinations(range(len(grid)), 2)):
        if work % 30 == 0:
            yield
        if (points := total(swapped(grid, first, second))) > most:
            most, advice = points, Advice(f"{grid[first]}-{grid[second]}", f"adds {points - now}")
    return advice


def nearest_layout(grid: Cards, goal: Cards) -> Thinking[Cards]:
    """Reorder the goal's rows and columns, or turn it over, to leave most cards where they are."""
    orders = list(permutations(range(5)))
    most, nearest, work = 0, goal, 0
    for turned in (goal, tuple(goal[place] for column in COLUMNS for place in column)):
        cards = [(*divmod(turned.index(card), 5), *divmod(at, 5)) for at, card in enumerate(grid)]
        for rows in orders:
            in_row = [(its, column) for row, its, at, column in cards if rows[at] == row]
            if len(in_row) <= most:
                continue
            for columns in orders:
                staying = sum([columns[column] == its for its, column in in_row])
                if staying > most:
                    most = staying
                    nearest = tuple(turned[5 * row + column] for row in rows for column in columns)
            work += 1
            if work % 8 == 0:
                yield
    return nearest


def next_swap(grid: Cards, layout: Cards) -> tuple[int, int]:
    """The places of a swap that puts a card right, or two cards if it can."""
    swaps = [(at, grid.index(card)) for at, card in enumerate(layout) if grid[at] != card]
    return next((swap for swap in swaps if swap[::-1] in swaps), swaps[0])
