"""Times saving, starting and the statistics, with no finished games and with many.

Times are by the wall clock, since waiting for the disk is what a frame would feel.
"""

import argparse
import os
import random
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from retro.calc.program import Calc
from retro.hosts.script import Driver
from retro.play.categories import CALC
from retro.play.games import Games
from retro.store import Store
from retro.store.backends.files import Files
from retro.store.log import BEGUN, Event
from tools.player import Player

GAME = "calculation"
Times = dict[str, list[float]]


@contextmanager
def timed(times: Times, what: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    times[what].append(1000 * (time.perf_counter() - began))


def fill(home: Path, games: int) -> None:
    """The records are copied with new ids and deals, and the log is then made from them."""
    session = Games(Store(Files(home))).deal(GAME, 1)
    session.play("H5")
    session.play("resign")
    text = (first := home / f"games/{GAME}/finished/000001.txt").read_text()
    shutil.rmtree(home / "games")
    first.parent.mkdir(parents=True)
    for number in range(1, games + 1):
        own = text.replace(session.notes.id, os.urandom(6).hex())
        own = own.replace("deal: 1\n", f"deal: {random.randrange(10**8, 10**9)}\n")
        first.with_stem(f"{number:06}").write_text(own.replace("lost 0", f"lost {number % 48}"))
    results = Games(Store(Files(home))).results(GAME)
    results.files.log.add(Event(*game[:2], BEGUN, *game[3:5]) for game in results.history.games)


def play_a_game(home: Path, times: Times) -> None:
    with timed(times, "Open the data and start a game"):
        games = Games(Store(Files(home)))
        next(games.unfinished(GAME), None)
        session = games.deal(GAME, None)
    with timed(times, "The same by its number, which is looked up"):
        Games(Store(Files(home))).deal(GAME, session.match.deal)
    session.results.finish_reading()  # A program does this in the first frames of the game.
    while (match := session.match).turn is not None:
        match.play(random.choice(match.moves()))
        with timed(times, "Count a game" if match.turn is None else "Save a move"):
            session.save()


def open_statistics(home: Path, times: Times) -> None:
    """From the click until the figures are drawn, a second after the program was started."""
    player, calc = Player(store=Store(Files(home))), Driver(Calc(Store(Files(home))))
    player.use("start")
    calc.key("F10")
    for driver, spot in ((player, "statistics"), (player, GAME), (calc, "statistics")):
        driver.wait(50)
        with timed(times, "Open a screen of statistics"):
            driver.click(*driver.find(spot))
            driver.program.draw()
    player.ready()
    assert "to go" not in player.text + " ".join(calc.look()["text"])


def run_stats(home: Path, times: Times, what: str) -> None:
    command = [sys.executable, "-m", "retro", "stats", GAME, "--csv"]
    with timed(times, what):
        subprocess.run(command, env=os.environ | {"RETRO_HOME": str(home)}, capture_output=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--runs", type=int, default=21)
    parser.add_argument("--many", type=int, default=10_000, help="finished games in the large case")
    given = parser.parse_args()
    random.seed(1)
    with tempfile.TemporaryDirectory() as folder:
        cases = {Path(folder, str(games)): defaultdict(list) for games in (0, given.many)}
        for home in cases:
            fill(home, int(home.name))
            shutil.copytree(home / "games" / GAME, home / "games" / CALC)
        for _ in range(given.runs):  # The cases take turns, so that both meet the same load.
            for home, times in cases.items():
                play_a_game(home, times)
                open_statistics(home, times)
                run_stats(home, times, "`retro stats --csv`")
        for home, times in cases.items():
            (home / "games" / GAME / "results.txt").unlink()
            run_stats(home, times, "The same, making the log again from the records")
    print(f"| Median and worst, in ms | No games | {given.many:,} games |\n| --- | --- | --- |")
    for what in next(iter(cases.values())):
        cells = (f"{statistics.median(t[what]):.1f}, {max(t[what]):.1f}" for t in cases.values())
        print(f"| {what} | {' | '.join(cells)} |")


if __name__ == "__main__":
    main()
