"""A seeded monkey: random spots, keys and drags, through the events that a window produces.

It fails on an exception, a screen with no way out, growing memory, or a stored game that does
not replay. `make soak` runs a million events; a fault comes back with the same seed.
"""

import argparse
import gc
import random
import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path

from retro.calc.program import Calc
from retro.calc.solving import FindingDeal
from retro.calc.table import Table as CalcTable
from retro.cardpro.program import CardPro
from retro.cardpro.screens.menu import Menu
from retro.cardpro.screens.title import Title
from retro.hosts.images import IMAGES
from retro.hosts.script import Driver
from retro.machines import speed
from retro.machines.events import ARROWS, PAD_BUTTONS, Button, Drop, Event, Key, Move
from retro.match import Match
from retro.store import Store
from retro.store.files import Files

KEYS = [*"0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZ", *(f"F{n}" for n in range(1, 13)), *PAD_BUTTONS]
KEYS += ["KP_2", "KP_ENTER", "BACKSPACE", "PAGEUP", "PAGEDOWN", "LSHIFT", "UNDO", "AGAIN", "HELP"]
STEERING = [*ARROWS, *ARROWS, "RETURN", "RETURN", "SPACE", "TAB", "PRIOR"]
LONGEST_WAIT = 5000  # frames: Find the Lady on the 020 takes 3,900
ALLOWED_GROWTH = 1.05  # of live objects, once the caches have filled
# A calm monkey avoids these, so that games get to their ends.
INTERRUPTING = {"menu", "exit", "deal", "help", "new", "quit", "resign", "cancel"}


class Monkey(Driver):
    def __init__(self, program: Calc | CardPro, seed: int, folder: Path) -> None:
        super().__init__(program)
        self.app, self.folder = program, folder
        self.rng = random.Random(seed)
        random.seed(seed)  # new deals draw on this
        self.events = 0
        self.visited: set[str] = set()

    def frame(self, *events: Event) -> None:
        self.events += len(events)
        super().frame(*events)
        if self.app.finished:  # whoever quits starts again
            self.app.finished = False
            if isinstance(self.app, Calc):
                self.app.restart()
        self.visited.add(type(self.app.screen).__name__)
        if self.rng.random() < 0.2:
            self.app.draw()

    def send_events(self, events: int) -> None:
        end = self.events + events
        while self.events < end:
            calm, stop = self.rng.random() < 0.5, min(end, self.events + self.rng.randrange(600))
            if isinstance(self.app, CardPro):
                self.app.pace.profile = speed.named(self.rng.choice(speed.BUILT_IN), None)
            while self.events < stop:
                self._use_a_spot(calm) if calm or self.rng.random() < 0.4 else self._do_anything()
            self._find_the_way_out()

    def _anywhere(self) -> tuple[int, int]:
        machine = self.app.machine
        return self.rng.randint(-40, machine.width + 40), self.rng.randint(-40, machine.height + 40)

    def _use_a_spot(self, calm: bool) -> None:
        spots = self.app.spots()
        names = [name for name in spots if not (calm and name in INTERRUPTING)] or list(spots)
        if not names:
            self.wait(self.rng.randrange(20))
            self.move(*self._anywhere())
        elif self.rng.random() < 0.2:
            self.drag(*(spots[self.rng.choice(names)].centre for _ in "12"))
        else:
            self.click(*spots[self.rng.choice(names)].centre)

    def _do_anything(self) -> None:
        rng, spots = self.rng, list(self.app.spots().values())
        place = rng.choice(spots).centre if spots and rng.random() < 0.6 else self._anywhere()
        match rng.randrange(12):
            case 0:
                self.key(rng.choice(("ESCAPE", "H", "F1")))
            case 1 | 2 | 3:
                self.key(rng.choice(STEERING))
            case 4 | 5:
                self.key(rng.choice(KEYS))
            case 6:  # several in one frame, some of them left held
                self.frame(*(Key(rng.choice(KEYS + STEERING), rng.random() < 0.8) for _ in "123"))
            case 7 | 8:
                self.frame(Move(*place), Button(*place, rng.random() < 0.6, rng.random() < 0.25))
            case 9:
                self.drag(place, self._anywhere())
            case 10 if rng.random() < 0.05:
                self.frame(Drop(str(rng.choice((self.folder, self.folder / "no.png", __file__)))))
            case _:
                self.move(*place)
                self.wait(rng.randrange(8))

    def _find_the_way_out(self) -> None:
        """Input must come back by itself, and Esc must lead to a main screen."""
        self.frame(Button(-1, -1, down=False), Button(-1, -1, down=False, right=True))
        self.key("F12")  # ends any key's repeat, and the demo
        for waited in range(LONGEST_WAIT):
            if self.app.spots():
                break
            # A fade drops keys, and a record that starts behind one can outlast the wait.
            self.key("F12") if waited == LONGEST_WAIT - 1000 else self.frame()
        assert self.app.spots(), f"{self.app.screen} refuses input for ever"
        if self.rng.random() < 0.5:
            return
        for _ in range(12):
            if isinstance(self.app.screen, Menu | Title | CalcTable):
                return
            self.key("ESCAPE")
            self.wait(20)
            # In the scoring box Esc deals, and another would only cancel the search for that deal.
            for _ in range(LONGEST_WAIT):
                if not isinstance(self.app.screen, FindingDeal):
                    break
                self.frame()
        raise AssertionError(f"Esc does not lead out of {self.app.screen}")


def replay_everything(home: Path) -> int:
    records = [*home.glob("games/*/saved/*.txt"), *home.glob("games/*/finished/*.txt")]
    for path in records:
        Match.from_record(path.read_text(encoding="utf-8"))
    assert not list(home.glob("**/*damaged*")), "the store has set a file aside"
    return len(records)


def live_objects() -> int:
    gc.collect()
    return sys.getallocatedblocks()


def soak(name: str, seed: int, events: int) -> str:
    with tempfile.TemporaryDirectory() as folder:
        home = Path(folder)
        store = Store(Files(home))
        monkey = Monkey(Calc(store) if name == "CALC" else CardPro(IMAGES, store), seed, home)
        counts = []
        for _ in range(10):
            monkey.send_events(events // 10)
            counts.append(live_objects())
        monkey.app.close()
        earlier, later = max(counts[:5]), min(counts[-2:])
        assert later <= earlier * ALLOWED_GROWTH, f"{name}'s memory grows: {counts}"
        return (
            f"| {name} | {monkey.events:,} | {monkey.frames:,} | {len(monkey.visited)} "
            f"| {replay_everything(home):,} | {counts[4]:,} | {counts[-1]:,} |"
        )


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--events", type=int, default=1_000_000)
    parser.add_argument("--seed", type=int, default=1)
    given = parser.parse_args()
    print(
        "| Program | Events | Frames | Screens | Records replayed | Blocks half-way | At the end |"
    )
    print("| --- " * 7 + "|")
    shares = (given.events * 3 // 10, given.events * 7 // 10)
    with ProcessPoolExecutor() as pool:
        for row in pool.map(soak, ("CALC", "Card Pro 2"), (given.seed,) * 2, shares):
            print(row, flush=True)


if __name__ == "__main__":
    main()
