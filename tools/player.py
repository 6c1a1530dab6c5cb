"""Someone at Card Pro's controls, for the tools and the tests."""

from retro.bots import choose
from retro.cardpro.program import CardPro
from retro.hosts.images import IMAGES
from retro.hosts.script import Driver
from retro.machines import speed
from retro.store import Store


class Player(Driver):
    """Uses the mouse. Everything goes through script lines, which are kept in `script`."""

    def __init__(self, game=None, deal=None, store=None, profile=None, **more):
        self.store = store or Store.in_memory()
        self.app = CardPro(
            IMAGES, self.store, game, deal, profile and speed.named(profile, None), **more
        )
        self.script = []
        super().__init__(self.app)

    @property
    def screen(self):
        return self.app.screens[0]

    @property
    def table(self):
        return self.screen.table

    @property
    def match(self):
        return self.table.match

    @property
    def spots(self):
        return self.app.spots()

    @property
    def text(self):
        return " ".join(self.look()["text"])

    def do(self, *lines):
        self.script += lines
        self.run(lines)

    def until(self, condition, limit=20_000):
        """Run frames until the condition holds, and return how many it took."""
        for frames in range(limit):
            if condition():
                self.script += [f"wait {frames}"] * bool(frames)
                return frames
            self.frame()
        raise AssertionError(f"waited in vain at: {self.text}")

    def ready(self):
        return self.until(lambda: self.spots)

    def use(self, *names):
        for name in names:
            self.until(lambda name=name: name in self.spots)
            self.reach(name)

    def reach(self, name):
        self.do(f"click {name}")

    def carry(self, source, target):
        self.do(f"drag {source} {target}")

    def make(self, move):
        game = self.match.game
        if game == "calculation":
            self.carry(*move)
        elif game == "brag":
            for slot, name in enumerate(move.split("-")):
                if (there := list(self.spots)[slot]) != name:
                    self.use(there, name)
            self.use("done")
        elif game == "find-the-lady":
            self.use("start", move)
        else:
            self.use(*([move] if move.startswith(("trumps", "count")) else move.split("-")))
            if "throw" in self.spots:
                self.use("throw")

    def await_turn(self):
        """Click through whatever waits to be read. False when the game is over."""
        self.ready()
        while "go-on" in self.spots:
            self.use("go-on")
            self.ready()
        return not self.table.over

    def play(self, moves=None, limit=1000):
        """Make the given moves, or the best ones, until the game ends or `limit` is reached."""
        moves = None if moves is None else list(moves)
        while self.await_turn() and limit and moves != []:
            made = len(self.match.history)
            move = moves.pop(0) if moves else choose(self.match.game, self.match.view(0))
            self.make(move)
            assert len(self.match.history) > made, f"{move} was not played: {self.text}"
            limit -= 1
