"""Times the store with few and with many finished games, and prints Markdown rows.

Times are by the wall clock, since waiting for the disk is what a frame would feel. On a busy
machine that includes waiting for a core, so processor time is given as well.
"""

import argparse
import os
import random
import shutil
import tempfile
import time
from collections import defaultdict
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

from retro.calc.program import Calc
from retro.cards import LAST_DEAL
from retro.hosts.script import Driver
from retro.match import Match
from retro.store import Store
from retro.store.backends.files import Files
from tools.player import Player

CATEGORY = "calculation"
Times = dict[str, list[tuple[float, float]]]  # wall and processor time


class Unsynced(Files):
    def write(self, key: str, text: str, *, durable: bool) -> None:
        super().write(key, text, durable=False)


class Synced(Files):
    def write(self, key: str, text: str, *, durable: bool) -> None:
        super().write(key, text, durable=True)


@contextmanager
def timed(times: Times, what: str) -> Iterator[None]:
    wall, processor = time.perf_counter(), time.process_time()
    yield
    times[what].append((time.perf_counter() - wall, time.process_time() - processor))


def fill(home: Path, games: int, rng: random.Random) -> None:
    store = Store(Unsynced(home))
    for _ in range(games):
        session = store.start(CATEGORY, Match(CATEGORY, rng.randint(1, LAST_DEAL)))
        session.play("H5")
        session.play("resign")


def play_a_game(backend: Files, times: Times, rng: random.Random) -> None:
    match = Match(CATEGORY, rng.randint(1, LAST_DEAL))
    with timed(times, "Open and start"):
        store = Store(backend)
        store.unfinished(CATEGORY)
        store.statistics(CATEGORY)
        session = store.start(CATEGORY, match)
    while match.turn is not None:
        match.play(rng.choice(match.moves()))
        time.sleep(0.001)  # moves never come back to back
        with timed(times, "Count a game" if match.turn is None else "Save a move"):
            session.save()


def open_statistics(home: Path, times: Times) -> None:
    """In both programs, from the click to the picture. Then each frame of any recount."""
    shutil.rmtree(home / "games/calc", ignore_errors=True)
    shutil.copytree(home / "games" / CATEGORY, home / "games/calc", copy_function=os.link)
    player = Player(store=Store(Files(home)))
    player.use("start")
    calc = Driver(Calc(Store(Files(home))))
    calc.key("F10")
    for driver, spot in ((player, "statistics"), (player, CATEGORY), (calc, "statistics")):
        driver.wait(40)
        with timed(times, "Open a screen of statistics"):
            driver.click(*driver.find(spot))
            driver.program.draw()
    while player.store.behind(CATEGORY):
        with timed(times, "A frame of a recount"):
            player.frame()


def report(case: str, times: Times) -> None:
    for what, values in times.items():
        clocks = [sorted(clock) for clock in zip(*values, strict=True)]
        shares = (0.5, 0.99, 0.999)
        marks = (1000 * clock[int(share * len(clock))] for clock in clocks for share in shares)
        print(f"| {what} | {case} | {len(values):,} |", *(f"{mark:.2f} |" for mark in marks))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=100, help="games timed in each case")
    parser.add_argument("--many", type=int, default=10_000, help="finished games in the large case")
    parser.add_argument("--folder", type=Path, help="a folder on the disk to be measured")
    arguments, rng = parser.parse_args(), random.Random(1)
    many = f"{arguments.many:,} finished"
    cases: dict[str, tuple[int, Callable[[Path], Files]]] = {
        "10 finished": (10, Files),
        many: (arguments.many, Files),
        "10 finished, if every write were synced": (10, Synced),
    }
    times: dict[str, Times] = {case: defaultdict(list) for case in cases}
    with tempfile.TemporaryDirectory(dir=arguments.folder) as folder:
        for case, (finished, _) in cases.items():
            fill(Path(folder, case), finished, rng)
        for _ in range(arguments.games):  # in turns, so that all cases meet the same load
            for case, (_, backend) in cases.items():
                play_a_game(backend(Path(folder, case)), times[case], rng)
        open_statistics(Path(folder, many), times[many])
        Path(folder, many, "games", CATEGORY, "statistics.txt").unlink()
        open_statistics(
            Path(folder, many), times.setdefault(f"{many}, to recount", defaultdict(list))
        )
    print("| Step | Case | Times | Wall ms, median | 99% | 99.9% | CPU ms, median | 99% | 99.9% |")
    print("| --- " * 9 + "|")
    for case in times:
        report(case, times[case])


if __name__ == "__main__":
    main()
