"""A Cribbage player's figures against each opponent, beside the experts'."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from functools import partial

from retro.bots.cribbage import figures
from retro.bots.cribbage.figures import EXPERTS, GameFigures
from retro.bots.players import LEVELS, NAMES
from retro.bots.thinking import Thinking, ThinkingTask
from retro.cardpro.games.cribbage import given_away
from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, palette as c
from retro.cardpro.ui import Screen, Shell, Spot, button, draw_wallpaper, in_a_row
from retro.games import Game
from retro.machines.reading import Section
from retro.support.words import plural

_COLUMNS = {figures.DEALER: 194, figures.PONE: 270}
_SLICES = 7  # A frame can take so many slices of thinking, since nothing else is going on.
_SAVE_EVERY = 500  # frames
_PARTS = ("hand", "crib", "pegging", "total")


class ClubStatistics(Screen):
    """While the screen is open, it works out any missing figures from the games' records."""

    default = "done"

    def __init__(self, shell: Shell, assisted: bool) -> None:
        super().__init__(shell)
        self._assisted, self._level = assisted, ""
        self._results = shell.games.results(Game.CRIBBAGE)
        self._finished = {game.record: game for game in self._results.history.games}
        self._games: dict[str, GameFigures] = {}
        self._unsaved: dict[str, str] = {}
        self._work: ThinkingTask[None] | None = ThinkingTask(self._work_out(), _SLICES)
        self._waiting = len(self._finished)
        self._counts: defaultdict[tuple[bool, str], Counter[str]] = defaultdict(Counter)
        self._trends: list[given_away.Trend] = []

    def _work_out(self) -> Thinking[None]:
        """The quick figures of every game come first, and then the reviews, the latest first."""
        kept = self._results.files.analyses()
        for number, (name, result) in enumerate(reversed(self._finished.items()), 1):
            if game := figures.read(kept.get(name, "")):
                self._games[name] = game
            elif match := self._results.played(result):
                level, assisted = result.details.level, result.details.assisted
                self._keep(name, GameFigures(level, assisted, figures.counts_of(match)))
                yield from [None] * _SLICES
            if game := self._games.get(name):
                for level in ("", game.level):
                    self._counts[game.assisted, level].update(game.counts)
            self._waiting -= 1
            if number % 50 == 0:
                yield
        played_out = {name: g for name, g in self._games.items() if "played out" in g.counts}
        unreviewed = [name for name, game in played_out.items() if game.given_away is None]
        for done, name in enumerate(unreviewed):
            self._waiting = len(unreviewed) - done
            self._choose(self._level)
            played = self._results.played(self._finished[name])
            yield from [None] * _SLICES
            if played:
                lost = yield from figures.given_away(played)
                self._keep(name, self._games[name]._replace(given_away=lost))

    def _keep(self, name: str, game: GameFigures) -> None:
        self._games[name], self._unsaved[name] = game, str(game)

    def step(self) -> None:
        if self._work and self._work.step():
            self._work = None
            self._choose(self._level)
        if not self._work or self.shell.pace.frame % _SAVE_EVERY == 0:
            self.leave()

    def leave(self) -> None:
        if self._unsaved:
            self._results.files.add_analyses(self._unsaved)
            self._unsaved = {}

    def _choose(self, level: str) -> None:
        self._level = level
        reviewed = [
            game
            for game in reversed(self._games.values())
            if game.given_away is not None
            and game.assisted == self._assisted
            and level in ("", game.level)
        ]
        self._trends = given_away.trends(reviewed)

    def spots(self) -> list[Spot]:
        tabs = [
            button(NAMES.get(level, "All"), partial(self._choose, level), lit=level == self._level)
            for level in ("", *LEVELS)
        ]
        return in_a_row([*tabs, button("Done", self.back)], 160, 240, gap=6)

    @property
    def title(self) -> str:
        return "Assisted Cribbage" if self._assisted else "Your Cribbage"

    def label(self, spot: Spot) -> tuple[str, str]:
        if spot.name == "done":
            return super().label(spot)
        return "Opponents", "All opponents" if spot.name == "all" else f"The {spot.label}"

    def state(self) -> list[str]:
        if self._work:  # The figures are still changing.
            return [f"These figures are against {self._against}."]
        return [next(self._tell_results(self._counts[self._assisted, self._level]))]

    @property
    def _against(self) -> str:
        return f"the {NAMES[self._level]}" if self._level else "all opponents"

    def tell(self) -> list[Section]:
        counts = self._counts[self._assisted, self._level]
        averages = [
            Section(f"As {role}", [*self._tell_averages(counts, role)]) for role in _COLUMNS
        ]
        return [
            Section("Results", [*self._tell_results(counts)]),
            *averages,
            Section("Chance of winning given away", [*self._tell_chart()]),
        ]

    def _tell_results(self, counts: Counter[str]) -> Iterator[str]:
        games = plural(counts["games"], "game")
        yield f"Against {self._against}, you have played {games} and won {counts['won']}."
        for side, verb in (("for", "won"), ("against", "lost")):
            double = counts[f"double skunks {side}"]
            skunks = plural(counts[f"skunks {side}"] + double, "game")
            doubles = f", {double} of them by a double skunk" if double else ""
            yield f"You have {verb} {skunks} by a skunk{doubles}."
        if played := counts["played out"]:
            spread, way = abs(counts["spread"]), "behind" if counts["spread"] < 0 else "ahead"
            yield f"You are {plural(spread, 'point')} {way}, or {spread / played:.1f} a game."

    def _tell_averages(self, counts: Counter[str], role: str) -> Iterator[str]:
        for part in _PARTS:
            if expert := EXPERTS.get((role, part)):
                mean = figures.average(counts, role, part)
                yours = (
                    "has no average yet" if mean is None else f"averages {mean:.1f} points a deal"
                )
                yield f"As {role}, your {part} {yours}. An expert's averages {expert:.1f}."
        if role == figures.DEALER:
            yield "The total includes his heels. The experts use standard pegging."

    def _tell_chart(self) -> Iterator[str]:
        for trend in self._trends:
            yield from given_away.tell(trend)
        if self._work:
            yield f"Still working, with {plural(self._waiting, 'game')} to go."

    def draw(self, pen: Pen) -> None:
        draw_wallpaper(pen, self.title)
        pen.panel(Rect(4, 31, 310, 203))
        self._draw_results(pen)
        self._draw_averages(pen)
        self._draw_chart(pen)
        self.draw_buttons(pen)

    def _draw_results(self, pen: Pen) -> None:
        counts = self._counts[self._assisted, self._level]
        spread = counts["spread"] / counts["played out"] if counts["played out"] else None
        lines = {
            "Games": counts["games"],
            "Won": counts["won"],
            "Skunks for": counts["skunks for"] + counts["double skunks for"],
            "  double": counts["double skunks for"],
            "Skunks against": counts["skunks against"] + counts["double skunks against"],
            "  double ": counts["double skunks against"],
            "Spread": f"{counts['spread']:+}",
            "  a game": "-" if spread is None else f"{spread:+z.1f}",
        }
        for row, (label, figure) in enumerate(lines.items()):
            pen.text(label, 12, 42 + 14 * row, c.WHITE, SMALL)
            pen.text(str(figure), 108, 41 + 14 * row, c.CREAM, align=RIGHT)
        pen.fill(Rect(113, 39, 1, 112), c.INDIGO)

    def _draw_averages(self, pen: Pen) -> None:
        for role, x in _COLUMNS.items():
            pen.centred(role.capitalize(), x + 1, 42, c.GOLD, SMALL)
            pen.text("You", x, 56, c.CREAM, SMALL, RIGHT)
            pen.text("Expert", x + 34, 56, c.SKY, SMALL, RIGHT)
        for row, part in enumerate(_PARTS):
            y = 70 + 14 * row
            pen.text(part.capitalize(), 119, y, c.WHITE, SMALL)
            for role, x in _COLUMNS.items():
                if expert := EXPERTS.get((role, part)):
                    mean = figures.average(self._counts[self._assisted, self._level], role, part)
                    pen.text("-" if mean is None else f"{mean:.1f}", x, y - 1, c.CREAM, align=RIGHT)
                    pen.text(f"{expert:.1f}", x + 30, y, c.SKY, SMALL, RIGHT)
        note = "Points a deal, with his heels in the total. The experts use standard pegging."
        pen.paragraph(note, Rect(120, 132, 182, 18), c.SILVER, SMALL)

    def _draw_chart(self, pen: Pen) -> None:
        if self._trends:
            pen.text("Chance of winning given away a game", 12, 156, c.GOLD, SMALL)
        if self._work:
            pen.text(f"{plural(self._waiting, 'game')} to go", 306, 156, c.SKY, SMALL, RIGHT)
        given_away.draw(pen, self._trends)
