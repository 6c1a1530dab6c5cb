"""Times the monitor when every line has changed. With --browser, under Pyodide in Node."""

import argparse
import statistics
import subprocess
import time
from pathlib import Path
from types import SimpleNamespace

from retro.calc.program import Calc
from retro.machines.amiga import Amiga
from retro.machines.geometry import MODES
from retro.machines.monitor import Monitor
from retro.store import Store

SIZE, REPEATS = (1920, 1080), 200
ROOT = Path(__file__).resolve().parent.parent
UNDER_PYODIDE = """
const pyodide = await (await import("./tests/web/node_modules/pyodide/pyodide.mjs")).loadPyodide();
pyodide.mountNodeFS("/retro", ".");
pyodide.runPython(`
import sys; sys.path.insert(0, "/retro"); sys.dont_write_bytecode = True
from tools import bench_monitor; print(bench_monitor.table())`);
"""


def calc_display(mono: bool) -> SimpleNamespace:
    calc = Calc(Store.in_memory(), 1992, mono)
    calc.draw()
    display = calc.display
    lines = display.scanlines()
    return SimpleNamespace(
        signal=display.signal, is_mono=mono, palette=display.palette, lines=lines, flip=7
    )


def amiga_display() -> SimpleNamespace:
    """The cost does not depend on the picture, so no engine is needed to draw one."""
    lines = [bytes((x + y) % 64 for x in range(320)) for y in range(256)]
    return SimpleNamespace(
        signal=Amiga.signal, is_mono=False, palette=[*range(100)], lines=lines, flip=1
    )


def full_redraw(display: SimpleNamespace, mode: str) -> float:
    """The median seconds, between a picture and its negative."""
    negative = bytes(code ^ display.flip for code in range(256))
    pictures = display.lines, [line.translate(negative) for line in display.lines]
    display.borders = lambda: bytes(display.signal.lines)
    monitor, times = Monitor(display, memoryview(bytearray(SIZE[0] * SIZE[1])), SIZE, mode), []
    for repeat in range(REPEATS):
        display.scanlines = lambda lines=pictures[repeat % 2]: lines
        began = time.perf_counter()
        monitor.refresh(afterglow=True)
        times.append(time.perf_counter() - began)
        assert monitor.lines_drawn == display.signal.lines
    return statistics.median(times)


def table() -> str:
    rows = [f"| A full redraw | {' | '.join(map(str.title, MODES))} |", "| --- " * 4 + "|"]
    for name, display, fps in (
        ("CALC", calc_display(False), 60),
        ("CALC in mono", calc_display(True), 60),
        ("Card Pro 2", amiga_display(), 50),
    ):
        shares = (f"{full_redraw(display, mode) * fps:.0%}" for mode in MODES)
        rows.append(f"| {name} | {' | '.join(shares)} |")
    return "\n".join(rows)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--browser", action="store_true", help="needs `make test-web` first")
    if parser.parse_args().browser:
        subprocess.run(["node", "--input-type=module", "-e", UNDER_PYODIDE], cwd=ROOT, check=True)
    else:
        print(table())


if __name__ == "__main__":
    main()
