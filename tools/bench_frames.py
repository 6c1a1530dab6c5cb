"""Measures start-up, memory and the work of a frame, beside an empty Pyxel program.

It needs a display; `make bench` uses xvfb-run where there is none. Every measurement is made
in a process of its own, so that first imports and cold caches count.
"""

import argparse
import compileall
import gc
import json
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path
from typing import Any

import retro
from retro.bots import choose
from retro.calc.program import Calc
from retro.games import TITLES
from retro.hosts import audio
from retro.hosts.script import Driver
from retro.hosts.system import room
from retro.machines.amiga import Amiga
from retro.machines.cga_renderer import CgaRenderer
from retro.machines.events import Button, Event, Key
from retro.machines.geometry import TUBE, Size, window_size
from retro.machines.monitor import Monitor
from retro.machines.program import Program
from retro.store import Store, open_store
from tools import bench_monitor
from tools.player import Player

# Runs a program in its real window, reports when the first frame is drawn, and then plays.
PROBE = """
import os, resource, sys, pyxel
run = pyxel.run
def probed(update, draw):
    def watched():
        if pyxel.frame_count == 1:
            print(flush=True)
        if pyxel.frame_count in (75, 76):  # Return leaves the title, once its music has begun.
            pyxel.set_btn(pyxel.KEY_RETURN, pyxel.frame_count == 75)
        if pyxel.frame_count == {frames}:
            {play}
            print(resource.getrusage(resource.RUSAGE_SELF).ru_maxrss, flush=True)
            os._exit(0)
        update()
    run(watched, draw)
pyxel.run = probed
{program}
"""
EMPTY = """
pyxel.init({width}, {height}, fps={fps}, display_scale=1, capture_sec=0)
pyxel.run(lambda: None, lambda: pyxel.cls(0))
"""
PROGRAMS = {"calc": ("CALC", CgaRenderer.signal, 60), "cardpro": ("Card Pro 2", Amiga.signal, 50)}
RUSAGE_MEGABYTE = 2**20 if sys.platform == "darwin" else 1024
HUMAN_PAUSE = 25  # frames between moves


def launch(program: str, frames: int, play: str = "pass") -> tuple[float, float]:
    """Seconds from starting Python to the first frame on screen, and peak megabytes."""
    with tempfile.TemporaryDirectory() as home:
        began = time.perf_counter()
        with subprocess.Popen(
            [sys.executable, "-c", PROBE.format(program=program, frames=frames, play=play)],
            stdout=subprocess.PIPE,
            # Not RETRO_HOME, which would spare the import of platformdirs that most users pay for.
            env=os.environ | {"RETRO_HOME": "", "XDG_DATA_HOME": home, "SDL_AUDIODRIVER": "dummy"},
        ) as child:
            assert child.stdout
            child.stdout.readline()
            seconds = time.perf_counter() - began
            return seconds, int(child.stdout.readline()) / RUSAGE_MEGABYTE


def start_and_memory(runs: int) -> None:
    print("| Program | Start | Empty | Ratio | Peak memory | Empty | Ratio |")
    print("| --- " * 7 + "|")
    for command, (title, signal, fps) in PROGRAMS.items():
        width, height = window_size(signal, room(), TUBE)
        empty = EMPTY.format(width=width, height=height, fps=fps)
        ours = f"from retro.commands.main import main; main([{command!r}])"
        starts = [(launch(ours, 1)[0], launch(empty, 1)[0]) for _ in range(runs)]
        start, empty_start = map(statistics.median, zip(*starts, strict=True))
        games = ["calc"] if command == "calc" else list(TITLES)
        tour = f"from tools.bench_frames import play; [play(game, 1, None) for game in {games}]"
        memory, empty_memory = launch(ours, 125, tour)[1], launch(empty, 125)[1]
        print(
            f"| {title} | {start * 1000:.0f} ms | {empty_start * 1000:.0f} ms "
            f"| {start / empty_start:.2f} | {memory:.0f} MB | {empty_memory:.0f} MB "
            f"| {memory / empty_memory:.2f} |"
        )


def tube(program: Program, size: Size) -> Monitor:
    program.draw()
    monitor = Monitor(program.display, memoryview(bytearray(size[0] * size[1])), size, TUBE)
    monitor.refresh()
    return monitor


def play(game: str, deals: int, size: Size | None = bench_monitor.SIZE) -> dict[str, list[float]]:
    """Plays whole games, with a hint before each move, and times each frame through the tube.

    With no size, it plays inside a real window, with sound, for the measure of memory.
    """
    if size:  # A window has done this already, and must still be able to free its earlier games.
        gc.freeze()
    shares: dict[str, list[float]] = {"play": [], "busy": []}

    def time_frames(driver: Any, match: Any, thinking: Any) -> None:
        step, monitor = driver.program.step, size and tube(driver.program, size)

        def timed_step(events: Any) -> None:
            made, busy, began = len(match.history), thinking(), time.perf_counter()
            step(events)
            driver.program.draw()
            if monitor:
                monitor.refresh(afterglow=True)
            share = (time.perf_counter() - began) * driver.program.machine.fps
            for voice in () if size else driver.program.machine.voices:
                audio.play(voice)
            busy = busy or thinking() or len(match.history) != made
            shares["busy" if busy else "play"].append(share)

        driver.program.draw()
        driver.program.step = timed_step

    def play_calc(deal: int) -> None:
        driver: Any = Driver(Calc(open_store(), deal))
        table = driver.program.screen
        match = table.attempt.match
        time_frames(driver, match, lambda: table.coach.thinking or table.replays_hints)
        while match.turn is not None:
            driver.click(*driver.find("hint"))
            while table.coach.thinking:
                driver.frame()
            driver.wait(HUMAN_PAUSE)
            driver.run_line("drag {} {}".format(*choose("calculation", match.view(0))))

    def play_card_pro(deal: int) -> None:
        player = Player(game, deal, open_store())
        table = player.table
        time_frames(player, table.match, lambda: table.thinking or player.screen.coach.thinking)
        while player.await_turn():
            if "hint" in player.spots:
                player.use("hint")
                player.ready()
            player.wait(HUMAN_PAUSE)
            player.play(limit=1)
        player.wait(200)

    for deal in range(70_001, 70_001 + deals):
        (play_calc if game == "calc" else play_card_pro)(deal)
    return shares


def frame_work(deals: int) -> None:
    print("| Game | Frames in play | Median | Thinking or saving | 99.9th percentile | Worst |")
    print("| --- " * 6 + "|")
    for game, title in {"calc": "CALC", **TITLES}.items():
        code = f"from tools.bench_frames import *; print(json.dumps(play({game!r}, {deals})))"
        with tempfile.TemporaryDirectory() as home:
            env = os.environ | {"RETRO_HOME": home}
            shares = json.loads(subprocess.check_output([sys.executable, "-c", code], env=env))
        every, busy = shares["play"], sorted(shares["busy"])
        print(
            f"| {title} | {len(every):,} | {statistics.median(every):.1%} | {len(busy):,} "
            f"| {busy[len(busy) * 999 // 1000]:.0%} | {max(every + busy):.0%} |",
            flush=True,
        )


def frames_to_answer(game: str) -> int:
    """From pressing on the first card or guess, or in CALC a key, until the picture changes."""
    driver: Any
    event: Event
    if game == "calc":
        driver, event = Driver(Calc(Store.in_memory(), 1992)), Key("5")
    else:
        driver = Player(game, 1992)
        driver.ready()
        place = next(iter(driver.spots.values())).centre
        driver.move(*place)  # beforehand, so that the pointer's own move does not count
        driver.wait(100)
        event = Button(*place, down=True)
    before = driver.screenshot()
    driver.frame(event)
    for late in range(50):
        if driver.screenshot() != before:
            return late
        driver.frame()
    raise AssertionError(f"{game} does not answer")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=10, help="games played of each kind")
    parser.add_argument("--starts", type=int, default=41)
    given = parser.parse_args()
    compileall.compile_dir(Path(retro.__file__).parent, quiet=1)  # as an installer does
    if given.starts:
        start_and_memory(given.starts)
        print()
    late = max(map(frames_to_answer, ("calc", *TITLES)))
    print(f"From a key or click to the picture: at worst {late} frames later.\n")
    print(bench_monitor.table(), end="\n\n")
    if given.deals:
        frame_work(given.deals)


if __name__ == "__main__":
    main()
