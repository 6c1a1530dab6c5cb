"""Measures CALC in a terminal: its start, the bytes of a move, and its idle work. Linux only."""

import os
import statistics
import tempfile
import time
from pathlib import Path

from retro.match import Match
from tools.terminal_player import ROOT, TerminalPlayer

STARTS, IDLE_SECONDS = 21, 20


def start(sign: bytes) -> float:
    began = time.perf_counter()
    with TerminalPlayer("calc", "--terminal") as player:
        sent = b""
        while sign not in sent:  # pyte is left out, as it is slow
            sent += os.read(player.master, 2**16)
        return time.perf_counter() - began


def processor_seconds(process: int) -> float:
    return int(Path(f"/proc/{process}/schedstat").read_text().split()[0]) / 1e9


def idle_share(player: TerminalPlayer) -> float:
    before, end = processor_seconds(player.process.pid), time.monotonic() + IDLE_SECONDS
    while time.monotonic() < end:
        player.read()
    return (processor_seconds(player.process.pid) - before) / IDLE_SECONDS


def main() -> None:
    os.environ["RETRO_HOME"] = (home := tempfile.TemporaryDirectory()).name
    # The title's last word, and the code that asks for the mouse.
    starts = [statistics.median(start(s) for _ in range(STARTS)) for s in (b"Menu", b"?1000h")]
    times = " | ".join(f"{1000 * seconds:.0f} ms" for seconds in starts)
    moves = Match.from_record((ROOT / "tests/data/calculation-win.txt").read_text()).history
    sizes = []
    with home, TerminalPlayer("calc", "--terminal", "--deal", 1992, size=(80, 24)) as player:
        player.type().shows("in the hand").read(0.1)
        for number, (source, target) in enumerate(moves[:-1]):
            place = "in the hand ─" if source == "H" else f"on pile {source}"
            while place not in "".join(player.screen.display):
                player.type("DOWN").read()
            before = len(player.sent)
            player.type(target).read(0.2)
            sizes.append(len(player.sent) - before)
            if number == 30:
                idle = idle_share(player)
    print(
        "| Picture | Keys | Bytes a move: mean, most | Idle, of a core |\n| --- | --- | --- | --- |"
    )
    print(f"| {times} | {statistics.fmean(sizes):.0f}, {max(sizes):,} | {idle:.1%} |")


if __name__ == "__main__":
    main()
