"""Someone at CALC's keyboard, who knows only what the screen shows."""

import re
from pathlib import Path

from retro.calc.program import Calc
from retro.hosts.script import Driver
from retro.machines.program import DESKTOP
from retro.match import Match
from retro.store import Store

DATA = Path(__file__).parent.parent / "data"
WIN = Match.from_record((DATA / "calculation-win.txt").read_text()).history
# Deal 1992, all on one pile: its last card fits nowhere.
DEAD_END = ["H5"] * 48


class Player(Driver):
    def __init__(self, deal=1992, store=None, mono=False, host=DESKTOP):
        self.store = Store(store.backend) if store else Store.in_memory()  # a new run
        self.heard = []
        super().__init__(Calc(self.store, deal, mono, host), self._listen)

    def _listen(self):
        self.heard += self.program.machine.voices
        self.program.machine.voices.clear()

    @property
    def rows(self):
        return self.program.text()

    @property
    def spots(self):
        return self.program.spots()

    @property
    def history(self):
        return self.program.screens[0].attempt.match.history

    def sees(self, words):
        return words in "\n".join(self.rows)

    def read(self, pattern):
        return re.search(pattern, "\n".join(self.rows))[1]

    def figure(self, label):
        return self.read(rf"{label}[^·\n]*·+ (\S+)")

    def attributes(self):
        self.program.text()
        return self.program.machine.memory[1::2]

    def inside(self, spot):
        """The rows of text under a spot."""
        x, y, w, h = self.spots[spot]
        return [row[x // 8 : (x + w) // 8] for row in self.rows[(y + 8) // 16 : (y + h) // 16]]

    def pile_at(self, cell):
        x, y = cell % 80 * 8, cell // 80 * 16
        return next(pile for pile in "H12345678" if self.spots[pile].holds(x, y))

    @property
    def flashing(self):
        """The piles in which anything blinks."""
        cells = [cell for cell, attribute in enumerate(self.attributes()) if attribute & 0x80]
        return "".join(sorted({self.pile_at(cell) for cell in cells}))

    @property
    def target(self):
        aimed = re.search(r"► (\d) ◄", "\n".join(self.rows))
        return aimed and aimed[1]

    def keys(self, names):
        for name in names.split():
            self.key(name)
        return self

    def tap(self, spots):
        for spot in spots.split():
            self.click(*self.find(spot))
        return self

    def pick(self, pile):
        for _ in range(5):
            if self.flashing == pile:
                return
            self.key("DOWN")
        raise AssertionError(f"Down never reaches {pile}")

    def play(self, moves):
        for source, target in moves:
            self.pick(source)
            self.key(target)
        return self

    def finish(self, moves):
        """Play to the end, and wait until the scoring box listens."""
        self.play(moves).wait(60)
        return self

    def wait_for(self, words, frames=3000):
        for _ in range(frames):
            if self.sees(words):
                return self
            self.frame()
        raise AssertionError(f"never saw {words!r}")
