"""Reference runs: scripts that hold a hash of each distinct picture, and each sound, in order.

A run is a script whose first line gives its arguments. Lines that begin `#=` follow the line that
caused them. The tests compare; this tool renews the runs, and draws what changed since HEAD.
"""

import argparse
import random
import shutil
import subprocess
import sys
import tempfile
import textwrap
import zlib
from collections.abc import Callable
from functools import lru_cache
from itertools import zip_longest
from pathlib import Path
from unittest.mock import patch

from PIL import Image

from retro.bots import memory
from retro.calc.program import Calc
from retro.cardpro.program import CardPro
from retro.cardpro.ui import audio
from retro.hosts.images import IMAGES
from retro.hosts.script import Driver
from retro.machines.program import picture_of
from retro.machines.sound import Voice
from retro.store import Store

ROOT = Path(__file__).resolve().parent.parent
RUNS = sorted((ROOT / "tests" / "data" / "reference").glob("*.txt"))
REPORT = ROOT / "build" / "reference"
MARK = "#= "
NOON = 700_574_400 * 10**9  # 14 March 1992, which is that day in nearly every time zone
MAX_SHOWN = 6  # changed pictures of a run


def digest(data: bytes) -> str:
    return f"{zlib.crc32(data):08x}"[:6]


@lru_cache(maxsize=1)
def picture_digest(pixels: bytes, palette: tuple[int, ...]) -> str:
    """Of the colours, whichever palette entries hold them."""
    levels = (bytes(colour >> shift & 255 for colour in palette) for shift in (16, 8, 0))
    return digest(b"".join(pixels.translate(level.ljust(256, b"\0")) for level in levels))


def sound_digest(voice: Voice) -> str:
    """Of its sample, and of the tones that stand in for it."""
    tones = [(round(note.hertz, 1), round(note.seconds, 3), *note[2:]) for note in voice.notes]
    sample = voice.sample.data if voice.sample else b""
    return f"~{voice.channel}{digest(repr((tones, voice.volume)).encode() + sample)}"


def played(text: str, keep: Callable[[int, Image.Image], object] | None = None) -> str:
    """The run with fresh hashes. `keep` is given the picture at the end of each line."""
    lines = [line for line in text.splitlines() if not line.startswith(MARK)]
    command, *arguments = lines[0].split()[2:]
    deal = int(arguments[-1]) if "--deal" in arguments else None
    game = arguments[0] if arguments[:1] and arguments[0] != "--deal" else None
    seen: list[str] = []
    latest = ""

    def note_frame() -> None:
        nonlocal latest
        seen.extend(map(sound_digest, program.machine.voices))
        program.machine.voices.clear()
        pixels = picture_of(program).pixels
        if (picture := picture_digest(pixels, tuple(program.display.palette))) != latest:
            seen.append(latest := picture)

    memory.forget()  # Filling caches takes frames, so a run starts as a new process does.
    audio._job.cache_clear()
    random.seed(1)  # new deals draw on this
    with patch("time.time_ns", lambda: NOON):
        store = Store.in_memory()
        program = Calc(store, deal) if command == "calc" else CardPro(IMAGES, store, game, deal)
        driver, fresh = Driver(program, note_frame), []
        for number, line in enumerate(lines):
            driver.run_line(line)
            fresh += [line, *(MARK + row for row in textwrap.wrap(" ".join(seen), 96))]
            seen.clear()
            if keep:
                keep(number, driver.screenshot())
    return "\n".join(fresh) + "\n"


def save_pictures(run: Path, folder: Path) -> str:
    folder.mkdir(parents=True)
    return played(run.read_text(), lambda number, image: image.save(folder / f"{number:04}.bmp"))


def compare(before: Path, after: Path, sheet: Path) -> int:
    """Draw some of the lines that end differently, before beside after, and count them all."""
    pairs = zip_longest(sorted(before.glob("*.bmp")), sorted(after.glob("*.bmp")))
    changed = [(a, b) for a, b in pairs if a and b and a.read_bytes() != b.read_bytes()]
    shown = changed[:: -(-len(changed) // MAX_SHOWN) or 1]
    if shown:
        width, height = (side + 8 for side in Image.open(shown[0][0]).size)
        page = Image.new("RGB", (2 * width, len(shown) * height), "white")
        for row, pair in enumerate(shown):
            for column, path in enumerate(pair):
                page.paste(Image.open(path), (4 + column * width, 4 + row * height))
        page.save(sheet)
    return len(changed)


def renew() -> None:
    shutil.rmtree(REPORT, ignore_errors=True)
    REPORT.mkdir(parents=True)
    with tempfile.TemporaryDirectory() as folder:
        head = Path(folder, "head")
        subprocess.run(["git", "clone", "--quiet", ROOT, head], check=True)
        for run in RUNS:
            before, after = Path(folder, "before", run.stem), Path(folder, "after", run.stem)
            fresh = save_pictures(run, after)
            if fresh == run.read_text():
                continue
            run.write_text(fresh)
            command = [sys.executable, "-m", "tools.reference", "--pictures", run.name, before]
            subprocess.run(command, cwd=head, capture_output=True)  # a new run has no past
            sheet = REPORT / f"{run.stem}.png"
            changed = compare(before, after, sheet)
            print(f"{run.name}: renewed; {changed} lines end in another picture", end="")
            print(f"; see {sheet.relative_to(ROOT)}" if changed else "", flush=True)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--pictures", nargs=2, metavar=("RUN", "DIR"), help="only save pictures")
    given = parser.parse_args()
    if given.pictures:
        save_pictures(RUNS[0].with_name(given.pictures[0]), Path(given.pictures[1]))
    else:
        renew()


if __name__ == "__main__":
    main()
