"""A long run of the monkey, which also watches the memory: python -m tools.soak"""

import argparse
import gc
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from pathlib import Path

from retro.calc.program import Calc
from retro.cardpro.program import CardPro
from retro.hosts.images import IMAGES
from retro.store import Store
from retro.store.backends.files import Files
from tools.monkey import Monkey, check_results, take_turns, unreached

ALLOWED_GROWTH = 1.05  # of live objects, once the caches have filled


def live_objects() -> int:
    gc.collect()
    return sys.getallocatedblocks()


def soak(name: str, seed: int, events: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        kind = Calc if name == "CALC" else partial(CardPro, IMAGES)
        monkeys = [Monkey(kind(Store(Files(home))), seed + copy, home) for copy in range(2)]
        counts = []
        for _ in range(10):
            take_turns(monkeys, events // 10, home)
            replayed = check_results(monkeys, home)
            counts.append(live_objects())
        assert not unreached(monkeys), f"{name} has screens that were not reached"
        earlier, later = max(counts[:5]), min(counts[-2:])
        assert later <= earlier * ALLOWED_GROWTH, f"{name}'s memory grows: {counts}"
        sent, frames = (sum(getattr(m, total) for m in monkeys) for total in ("events", "frames"))
        return (
            f"| {name} | {sent:,} | {frames:,} | {len(monkeys[0].visited | monkeys[1].visited)} "
            f"| {replayed:,} | {earlier:,} | {later:,} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    print("| Program | Events | Frames | Screens | Records replayed | Blocks early | Blocks late |")
    print("| --- " * 7 + "|")
    shares = (given.events * 3 // 10, given.events * 7 // 10)
    with ProcessPoolExecutor() as pool:
        for row in pool.map(soak, ("CALC", "Card Pro 2"), (given.seed,) * 2, shares):
            print(row, flush=True)


if __name__ == "__main__":
    main()
