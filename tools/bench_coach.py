"""Measure the hints and solvers of the one-player games: python -m tools.bench_coach

All times are processor time. docs/coach.md describes the method.
"""

import argparse
import random
import statistics
import time
from collections.abc import Callable, Iterator, Sequence
from datetime import timedelta
from typing import Any

from retro.bots import choose, think
from retro.bots.remarks import Blame
from retro.bots.solvers import Solution, solve
from retro.bots.solvers.poker_patience import RUNS as PAR_RUNS
from retro.bots.thinking import Thinking
from retro.games import TITLES
from retro.games.twenty_ones import LEVELS
from retro.match import Match
from retro.play.daily import FIRST_SOLVED, deal_for
from retro.play.losses import explain
from tools import deal_options, twenty_ones_levels

FIRST_DEAL = 610_000_001  # tuning uses only deals below a million, and training no numbered deal
SLICED_DEALS = 20  # the hints of so many deals are also timed slice by slice
HEADER = (
    "| What | Deals | Result (95% interval) | Time | 99.9% of slices | Longest slice "
    "| Most slices |\n" + "| --- " * 7 + "|"
)

Rows = Iterator[tuple[str, ...]]


class Stopwatch:
    """Runs thoughts to their end, timing each and each of its slices."""

    def __init__(self) -> None:
        self.seconds: list[float] = []
        self.slices: list[float] = []
        self.counts: list[int] = []

    def __call__(self, thinking: Thinking[Any]) -> Any:
        first = len(self.slices)
        while True:
            start = time.process_time()
            try:
                next(thinking)
            except StopIteration as stop:
                answer = stop.value
                break
            finally:
                self.slices.append(time.process_time() - start)
        self.seconds.append(sum(self.slices[first:]))
        self.counts.append(len(self.slices) - first)
        return answer

    def times(self) -> str:
        mean, most = statistics.fmean(self.seconds), percentile(self.seconds, 99)
        return f"mean {ms(mean)}, 99th percentile {ms(most)}, worst {ms(max(self.seconds))}"

    def cells(self) -> tuple[str, ...]:
        return ms(percentile(self.slices, 99.9)), ms(max(self.slices)), f"{max(self.counts):,}"


def ms(seconds: float) -> str:
    return f"{1000 * seconds:,.{1 if seconds < 0.1 else 0}f} ms"


def percentile(values: Sequence[float], percent: float) -> float:
    return sorted(values)[int(len(values) * percent / 100)]


def rate(flags: Sequence[bool]) -> str:
    """The share that is true, with Wilson's 95% interval."""
    n, share, z = len(flags), statistics.fmean(flags), 1.96
    middle = (share + z * z / (2 * n)) / (1 + z * z / n)
    margin = z * (share * (1 - share) / n + z * z / (4 * n * n)) ** 0.5 / (1 + z * z / n)
    return f"{share:.2%} ({max(0, middle - margin):.1%} to {middle + margin:.1%})"


def mean(values: Sequence[float]) -> str:
    margin = 1.96 * statistics.stdev(values) / len(values) ** 0.5
    return f"{statistics.fmean(values):.1f} ± {margin:.1f}"


def solved(game: str, deals: range, watch: Stopwatch) -> list[Solution]:
    """Each deal's solution, once the rules have confirmed it."""
    solutions = []
    for deal in deals:
        match = Match(game, deal)
        solution = watch(solve(game, match.state))
        for move in solution.moves:
            match.play(move)
        assert match.scores == (solution.score,), f"{game} {deal}: a wrong score"
        assert (match.winner == 0) == (solution.verdict == "winnable"), f"{game} {deal}: no win"
        solutions.append(solution)
    return solutions


def hints(game: str, deals: range) -> Rows:
    watch, seconds, moves, wins, scores = Stopwatch(), 0.0, 0, [], []
    for deal in deals:
        match = Match(game, deal)
        while match.turn is not None:
            view, start = match.view(), time.process_time()
            move = choose(game, view)
            seconds, moves = seconds + time.process_time() - start, moves + 1
            match.play(move)
        wins.append(match.winner == 0)
        scores.append(match.scores[0])
    for deal in deals[:SLICED_DEALS]:
        match = Match(game, deal)
        while match.turn is not None:
            match.play(watch(think(game, match.view())).move)
    result = f"won {rate(wins)}; " * match.rules.contest + f"score {mean(scores)}"
    yield f"{TITLES[game]}, hints", result, f"mean {ms(seconds / moves)} a move", *watch.cells()


def solver(game: str, deals: range) -> Rows:
    watch = Stopwatch()
    solutions = solved(game, deals, watch)
    verdicts = [solution.verdict for solution in solutions]
    result = f"won {rate([verdict == 'winnable' for verdict in verdicts])}"
    result += f"; {verdicts.count('unknown')} undecided"
    if game == "tiles":
        moves = [solution.score for solution in solutions]
        result += f"; {mean(moves)} moves, at most {max(moves)}"
    yield f"{TITLES[game]}, solver", result, watch.times(), *watch.cells()


def par(game: str, deals: range) -> Rows:
    from tools.poker_reference import best_total  # needs numba

    watch = Stopwatch()
    pars = [solution.score for solution in solved(game, deals, watch)]
    longer = [best_total(Match(game, deal).state.grid, 100 * PAR_RUNS) for deal in deals]
    gaps = [100 * (b - a) / statistics.fmean(longer) for a, b in zip(pars, longer, strict=True)]
    share = mean([100 - gap for gap in gaps])
    result = f"{mean(pars)}: {share}% of the {statistics.fmean(longer):.1f} of 100 times the work"
    yield "Poker Patience, par", result, watch.times(), *watch.cells()


def reviews(game: str, deals: range) -> Rows:
    """Of lost games in which two moves in ten were random and the rest were hints."""
    watch, found = Stopwatch(), []
    for deal in deals:
        match, rng = Match(game, deal), random.Random(deal)
        while match.turn is not None:
            slip = rng.random() < 0.2
            match.play(rng.choice(match.moves()) if slip else choose(game, match.view()))
        if match.winner is None:
            found.append(watch(explain(match)).blame)
    if found:
        shares = (f"{blame} {rate([each == blame for each in found])}" for blame in Blame)
        result = f"of {len(found)} lost games: {', '.join(shares)}"
        result += f"; median {statistics.median(watch.counts):.0f} slices"
        yield f"{TITLES[game]}, review", result, watch.times(), *watch.cells()


def levels(game: str, deals: range) -> Rows:
    for taste in (twenty_ones_levels.sensible, twenty_ones_levels.beginner):
        for level in LEVELS:
            matches = [twenty_ones_levels.played(level, deal, taste) for deal in deals]
            late = statistics.fmean(match.forfeit == "timeout" for match in matches)
            result = f"won {rate([m.winner == 0 for m in matches])}; out of time {late:.0%}"
            yield f"Twenty 1s, {level}, {taste.__name__} player", result, "", "", "", ""


def daily(game: str, deals: range) -> Rows:
    """So many days, from the start of 2026."""
    watch = Stopwatch()
    for day in range(len(deals)):
        start = time.process_time()
        deal_for(game, FIRST_SOLVED + timedelta(day))
        watch.seconds.append(time.process_time() - start)
    yield f"{TITLES[game]}, finding the daily deal", "", watch.times(), "", "", ""


BENCHMARKS: tuple[tuple[Callable[[str, range], Rows], str, int], ...] = (
    (hints, "calculation", 4000),
    (solver, "calculation", 2000),
    (reviews, "calculation", 50),
    (hints, "monte-carlo", 4000),
    (solver, "monte-carlo", 2000),
    (reviews, "monte-carlo", 50),
    (daily, "monte-carlo", 3653),
    (hints, "poker-patience", 100),
    (par, "poker-patience", 100),
    (solver, "tiles", 1000),  # it follows the hints
    (hints, "twenty-ones", 200),
    (levels, "twenty-ones", 1000),
    (hints, "pairs", 200),
    (hints, "hi-lo", 200),
)


def main() -> None:
    names = {f"{game}-{bench.__name__}": (bench, game, deals) for bench, game, deals in BENCHMARKS}
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", choices=names, action="append", help="all if not given")
    arguments = deal_options.parse(parser, FIRST_DEAL)
    print(HEADER)
    for name in arguments.only or names:
        bench, game, usual = names[name]
        deals = deal_options.deals(arguments, usual)
        for what, *cells in bench(game, deals):
            print(f"| {what} | {len(deals):,} | {' | '.join(cells)} |", flush=True)


if __name__ == "__main__":
    main()
