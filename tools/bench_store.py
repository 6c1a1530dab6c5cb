"""Times saving, starting, the statistics and backups, with no finished games and with many.

Times are by the wall clock, since waiting for the disk is what a frame would feel.
"""

import argparse
import os
import random
import re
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
from retro.play import backup
from retro.play.categories import CALC
from retro.play.games import Games
from retro.store import Store
from retro.store.backends.files import Files
from retro.store.log import BEGUN, Event
from retro.support.steps import run_to_end
from tools.player import Player

GAME = "calculation"
Times = dict[str, list[float]]


@contextmanager
def timed(times: Times, what: str) -> Iterator[None]:
    began = time.perf_counter()
    yield
    times[what].append(1000 * (time.perf_counter() - began))


def fill(home: Path, games: int, game: str = GAME) -> None:
    """One whole game's record is copied with new ids, and the log is then made from the records."""
    session = Games(Store(Files(home))).deal(game, 1)
    while session.match.turn is not None:
        session.play(random.choice(session.match.moves()))
    text = (first := home / f"games/{game}/finished/000001.txt").read_text()
    shutil.rmtree(home / "games")
    first.parent.mkdir(parents=True)
    for number in range(1, games + 1):
        own = text.replace(session.notes.id, os.urandom(6).hex())
        own = re.sub(r"(result: \w+) \d+", rf"\1 {number % 48}", own)
        if number > 1:  # Only the first still replays.
            own = own.replace("deal: 1\n", f"deal: {random.randrange(10**8, 10**9)}\n")
        first.with_stem(f"{number:06}").write_text(re.sub(r"\d{6}Z", f"{number:06}Z", own))
    results = Games(Store(Files(home))).results(game)
    results.files.log.add(Event(*game[:2], BEGUN, *game[3:5]) for game in results.history.games)


def filled_backup(home: Path, games: int) -> bytes:
    """Of Cribbage, whose records are the longest."""
    fill(home, games, "cribbage")
    return run_to_end(backup.make(Games(Store(Files(home)))))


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


def run(times: Times, what: str, home: Path, *words: object) -> None:
    command, env = [sys.executable, "-m", "retro", *map(str, words)], {"RETRO_HOME": str(home)}
    with timed(times, what):
        subprocess.run(command, env=os.environ | env, capture_output=True, check=True)


def time_backups(folder: Path, games: int) -> None:
    times: Times = defaultdict(list)
    for size in (games, 10 * games):
        home, file = folder / f"full-{size}", folder / f"{size}.zip"
        fill(home, size, "cribbage")
        run(times, "`retro backup`", home, "backup", file)
        for what in ("`retro restore`, on a new device", "The same again, with nothing to add"):
            run(times, what, folder / f"new-{size}", "restore", file)
        times["The file, in MB"].append(file.stat().st_size / 1000)
    print(f"\n| In seconds | {games:,} games | {10 * games:,} games |\n| --- | --- | --- |")
    for what, (small, large) in times.items():
        print(f"| {what} | {small / 1000:.1f} | {large / 1000:.1f} |")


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
                run(times, "`retro stats --csv`", home, "stats", GAME, "--csv")
        for home, times in cases.items():
            (home / "games" / GAME / "results.txt").unlink()
            run(
                times,
                "The same, making the log again from the records",
                home,
                "stats",
                GAME,
                "--csv",
            )
    print(f"| Median and worst, in ms | No games | {given.many:,} games |\n| --- | --- | --- |")
    for what in next(iter(cases.values())):
        cells = (f"{statistics.median(t[what]):.1f}, {max(t[what]):.1f}" for t in cases.values())
        print(f"| {what} | {' | '.join(cells)} |")
    with tempfile.TemporaryDirectory() as folder:
        time_backups(Path(folder), given.many)


if __name__ == "__main__":
    main()
