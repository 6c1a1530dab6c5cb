"""Measure the best opponents against weaker play: python -m tools.bench_opponents

Each deal is played once with the best player in every seat in turn, so that luck mostly cancels.
"""

import argparse
import gc
import pickle
import random
import statistics
import subprocess
import sys
import tempfile
import time
import weakref
from collections.abc import Callable
from itertools import pairwise
from subprocess import PIPE
from typing import Any

from retro.bots import LEVELS, choose, sevens, think, whist
from retro.cards import random_below
from retro.games import TITLES, rules_of
from retro.match import Match
from retro.support.steps import run_to_end
from tools import deal_options

FIRST_DEAL = 500_000_001  # tuning uses only deals below a million
DEALS = {"whist": 1000, "brag": 10_000, "sevens": 400, "cribbage": 150}
HEADER = (
    "| Game | Against | Games | Won | 95% interval | Even share "
    "| Mean move | Worst move | 99.9% of slices | Longest slice | Most slices |\n"
    + "| --- " * 11
    + "|"
)

Player = Callable[[Any], str]


class TimedPlayer:
    """The public choose(), with a stopwatch on the processor time of each real choice."""

    SLICED_EVERY = 10  # one move in this many is first thought through slice by slice

    def __init__(self, game: str, level: str = "best") -> None:
        self.game, self.level = game, level
        self.seconds: list[float] = []
        self.slices: list[float] = []
        self.most_slices = 0

    def __call__(self, view: Any) -> str:
        forced = len(rules_of(self.game).moves(view)) == 1
        if not forced and len(self.seconds) % self.SLICED_EVERY == 0:
            self._time_slices(view)
        start = time.process_time()
        move = choose(self.game, view, self.level)
        if not forced:
            self.seconds.append(time.process_time() - start)
        return move

    def _time_slices(self, view: Any) -> None:
        gc.disable()  # a full collection would time the benchmark's own heap
        marks = [time.process_time()]
        marks += [time.process_time() for _ in think(self.game, view, self.level)]
        marks.append(time.process_time())
        gc.enable()
        self.slices += [end - start for start, end in pairwise(marks)]
        self.most_slices = max(self.most_slices, len(marks) - 1)


class EarlierKing:
    """The best player of a git commit, in a process that has that commit's code and weights."""

    PROGRAM = """
import pickle, sys
from retro.bots import choose
while sys.stdin.buffer.peek():
    print(choose(sys.argv[1], pickle.load(sys.stdin.buffer)), flush=True)
"""

    def __init__(self, game: str, commit: str) -> None:
        self._folder = tempfile.TemporaryDirectory()
        files = subprocess.check_output(["git", "archive", commit, "retro", "resources"])
        subprocess.run(["tar", "-x"], input=files, cwd=self._folder.name, check=True)
        command = [sys.executable, "-c", self.PROGRAM, game]
        self._process = subprocess.Popen(command, stdin=PIPE, stdout=PIPE, cwd=self._folder.name)
        weakref.finalize(self, self._process.communicate)

    def __call__(self, view: Any) -> str:
        assert self._process.stdin and self._process.stdout
        pickle.dump(view, self._process.stdin)
        self._process.stdin.flush()
        return self._process.stdout.readline().decode().strip()


def table_row(player: TimedPlayer, against: str, shares: list[float]) -> str:
    """shares holds, for each deal, the share of its games that were won."""
    seats = rules_of(player.game).seats
    won = statistics.fmean(shares)
    # If every deal went alike there is no spread to measure, so use the rule of three.
    margin = 1.96 * statistics.stdev(shares) / len(shares) ** 0.5 or 3 / len(shares)
    cells = (
        TITLES[player.game],
        against,
        f"{len(shares) * seats:,}",
        f"{won:.1%}",
        f"{max(0, won - margin):.1%} to {min(1, won + margin):.1%}",
        f"{1 / seats:.1%}",
        f"{1000 * statistics.fmean(player.seconds):.1f} ms",
        f"{1000 * max(player.seconds):.0f} ms",
        f"{1000 * sorted(player.slices)[len(player.slices) * 999 // 1000]:.1f} ms",
        f"{1000 * max(player.slices):.1f} ms",
        str(player.most_slices),
    )
    return f"| {' | '.join(cells)} |"


def opponent(game: str, name: str) -> Player:
    rng = random.Random(1)

    def at_random(view: Any) -> str:
        moves = rules_of(game).moves(view)
        return moves[random_below(rng, len(moves))]

    if name == "random" or name in LEVELS:
        return at_random if name == "random" else lambda view: choose(game, view, name)
    return EarlierKing(game, name)


def seeing_all(match: Match) -> str:
    """The best player, handed the true cards in place of its guesses: how much room there is."""
    seat, hands, view = match.turn, match.state.hands, match.view(match.turn)
    if len(match.moves()) == 1:
        return match.moves()[0]
    if match.game == "whist":
        return run_to_end(whist.best_against(view, [whist.mask(hands[1 - seat])] * 2, 7)).move
    deal = tuple(sevens.mask(hands[(seat + step) % 3]) for step in (1, 2))
    return run_to_end(sevens.best_against(view, [deal], 10)).move


def share_won(game: str, deal: int, player: Player | None, others: Player) -> float:
    """Of one deal's games, with the player in each seat in turn. None sees all the cards."""
    wins, seats = 0, rules_of(game).seats
    for seat in range(seats):
        match = Match(game, deal)
        while match.turn is not None and match.rules.winner(match.state) is None:
            mover = player if match.turn == seat else others
            match.play(mover(match.view(match.turn)) if mover else seeing_all(match))
        wins += match.rules.winner(match.state) == seat
    return wins / seats


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--game", choices=DEALS, action="append", help="all four if not given")
    parser.add_argument("--against", action="append", help="random, a level, or a git commit")
    parser.add_argument("--level", choices=(*LEVELS, "seeing"), default="best")
    arguments = deal_options.parse(parser, FIRST_DEAL)
    print(HEADER)
    for game in arguments.game or DEALS:
        deals = deal_options.deals(arguments, DEALS[game])
        for name in arguments.against or ("random", "gentle"):
            print(f"{game} against {name}: {len(deals):,} deals", file=sys.stderr)
            player, others = TimedPlayer(game, arguments.level), opponent(game, name)
            if arguments.level == "seeing":
                shares = [share_won(game, deal, None, others) for deal in deals]
                margin = 1.96 * statistics.stdev(shares) / len(shares) ** 0.5
                print(f"{game}, seeing all: {statistics.fmean(shares):.1%} ± {margin:.1%}")
                continue
            shares = [share_won(game, deal, player, others) for deal in deals]
            print(table_row(player, name, shares), flush=True)


if __name__ == "__main__":
    main()
