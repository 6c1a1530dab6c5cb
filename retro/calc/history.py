"""Every finished game, a page at a time, and a table on which to watch one."""

from collections.abc import Mapping
from datetime import date
from typing import TYPE_CHECKING

from retro.calc import layout, message, table_words
from retro.calc.attempt import Attempt
from retro.calc.coach import DEMO_PAUSE, described
from retro.calc.page import Page
from retro.calc.screen import BACK_KEYS, CONFIRM_KEYS, Screen, Shell
from retro.calc.solving import Reviewing
from retro.calc.table import Table
from retro.calc.words import full_date, plain
from retro.machines.bitmap import Rect
from retro.machines.reading import Section
from retro.match import Match
from retro.play import coaching, playback
from retro.play.categories import CALC
from retro.play.notes import Notes
from retro.play.playback import Playback
from retro.store.game_files import new_id
from retro.store.log import WON, Event

if TYPE_CHECKING:
    from retro.bots.remarks import Loss

_ROWS = 14
_BOX = Rect(9, 1, 62, 22)


def outcome(game: Event) -> str:
    return "won" if game.details.outcome == WON else "quit" if game.details.ended else ""


def _remark(game: Event) -> str:
    return ", ".join(filter(None, (outcome(game), "assisted" if game.details.assisted else "")))


def result_words(game: Event) -> str:
    try:
        day = full_date(date.fromisoformat(game.day))
    except ValueError:  # A game from an early release may have no date.
        day = ""
    return ", ".join(filter(None, (day, f"{game.details.score} points", _remark(game))))


class HistoryBox(Screen):
    """The spots of the rows bear the names of their records."""

    keys = BACK_KEYS | {"W": "watch", "PAD_X": "watch", "R": "lost-where", "PAD_Y": "lost-where"}
    keys |= dict.fromkeys(CONFIRM_KEYS, "ending")
    keys |= {"HOME": "newest", "END": "oldest"}
    repeating = ("newer", "older")
    default = "ending"
    labels: Mapping[str, str] = {
        "ending": "See its ending",
        "watch": "Watch it",
        "lost-where": "Review it",
        **{name: f"{name.title()} games" for name in ("newer", "older", "newest", "oldest")},
    }

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._results = shell.games.results(CALC)
        self._games = self._results.history.games[::-1]
        self._at = 0

    @property
    def _first(self) -> int:
        """The game at the top of the page."""
        return self._at - self._at % _ROWS

    @property
    def _page_words(self) -> str:
        return f"Page {self._at // _ROWS + 1} of {max(1, -(-len(self._games) // _ROWS))}"

    def _go_to(self, index: int) -> None:
        self._at = max(0, min(index, len(self._games) - 1))

    def key(self, name: str, repeated: bool) -> None:
        steps = {"UP": -1, "DOWN": 1, "LEFT": -_ROWS, "RIGHT": _ROWS}
        steps |= {"PAGEUP": -_ROWS, "PAGEDOWN": _ROWS}
        if name in steps:
            self._go_to(self._at + steps[name])
        else:
            super().key(name, repeated)

    def do(self, command: str) -> None:
        if command[:1].isdecimal():
            self._go_to([game.record for game in self._games].index(command))
        elif command in ("newer", "older"):
            self._go_to(self._at + (_ROWS if command == "older" else -_ROWS))
        elif command in ("newest", "oldest"):
            self._go_to(len(self._games) if command == "oldest" else 0)
        elif command in ("watch", "ending", "lost-where") and self._games:
            self._open(command)
        else:
            super().do(command)

    def _open(self, command: str) -> None:
        if not (played := self._results.played(self._games[self._at])):
            self.shell.notify(playback.MISSING)
            return
        self.shell.show(watching := Watching(self.shell, played))
        if command != "watch":
            watching.do("skip")
        if command == "lost-where":
            watching.do("review")

    def paint(self, page: Page) -> None:
        x, y, count = _BOX.x + 3, _BOX.y + 1, len(self._games)
        page.panel(_BOX, "History", "box")
        page.write(x, y, f"{'Game':>8}  {'Date':<10}{'Deal':>12}{'Score':>8}", "box.head")
        first = self._first
        for row, game in enumerate(self._games[first : first + _ROWS]):
            line = f"{count - first - row:>8}  {game.day:<10}{game.deal:>12}"
            line += f"*{game.details.score:>8}*  {_remark(game)}"
            area = Rect(x, y + 1 + row, _BOX.w - 6, 1)
            if first + row == self._at:
                page.write(x, area.y, "►" + line.replace("*", "")[1:].ljust(area.w - 1), "focus")
            else:
                page.say(x, area.y, line, "box")
            page.spot(game.record, area)
        if not count:
            page.prose(y + 7, ["No game is finished yet."])
        pad, lost = self.shell.on_gamepad, count and self._games[self._at].details.outcome != WON
        ending, watch, review = ("A", "X", "Y") if pad else ("Enter", "W", "R")
        page.button(x, y + 16, 17, f"[{ending}] Ending", "ending", bool(count))
        page.button(x + 23, y + 16, 13, f"[{watch}] Watch", "watch", bool(count))
        page.button(x + 42, y + 16, 13, f"[{review}] Review", "lost-where", bool(lost))
        page.button(x, y + 18, 11, "[←] Newer", "newer", first > 0)
        page.centre(y + 18, self._page_words, "box")
        page.button(x + 44, y + 18, 11, "Older [→]", "older", first + _ROWS < count)
        keys = [("↑↓", "Pick", ""), ("B" if pad else "Esc", "Back", "back")]
        if count > 2 * _ROWS and not pad:  # With fewer pages, one turn reaches either end.
            keys += [("Home", "Newest", "newest"), ("End", "Oldest", "oldest")]
        self.key_bar(page, keys)

    def _game_words(self, index: int) -> str:
        game = self._games[index]
        return f"game {len(self._games) - index}, deal {game.deal}, {result_words(game)}"

    def tell(self, page: Page) -> list[Section]:
        if not self._games:
            return super().tell(page)
        return [Section("Now", [f"Picked: {self._game_words(self._at)}.", f"{self._page_words}."])]

    def label(self, spot: str) -> tuple[str, str] | None:
        shown = enumerate(self._games[self._first : self._first + _ROWS], self._first)
        found = (("Games", self._game_words(at)) for at, game in shown if game.record == spot)
        return next(found, None)

    def is_chosen(self, spot: str) -> bool:
        return bool(self._games) and spot == self._games[self._at].record


class Watching(Screen):
    covers_all = True
    notice_row = 1
    repeating = ("step", "step-back")
    keys = BACK_KEYS | dict.fromkeys(CONFIRM_KEYS, "pause")
    keys |= {"RIGHT": "step", "LEFT": "step-back", "END": "skip", "PAD_R": "skip"}
    keys |= {"F5": "review", "PAD_Y": "review"}
    default = "pause"
    labels: Mapping[str, str] = {
        "step-back": "Step back",
        "step": "Step on",
        "skip": "Skip to the end",
    }

    def __init__(self, shell: Shell, played: Match) -> None:
        super().__init__(shell)
        self._playback = Playback(played)
        self._played, self._match = played, self._playback.match
        self._attempt = Attempt(self._playback.session)
        self._paused, self._frames = False, 0

    def _go_to(self, moves: int) -> None:
        self._playback.go_to(moves)
        self._frames = 0
        self.shell.repaint()

    @property
    def _next(self) -> str:
        return next(iter(self._playback.remaining), "")

    def tick(self) -> None:
        self._frames += 1
        if self._next and not self._paused and self._frames >= DEMO_PAUSE:
            self._go_to(len(self._match.history) + 1)

    def key(self, name: str, repeated: bool) -> None:
        super().key(name, repeated and name not in ("LEFT", "RIGHT"))

    def do(self, command: str) -> None:
        made = len(self._match.history)
        places = {"step": made + 1, "step-back": made - 1, "skip": len(self._played.history)}
        if command in places:
            self._paused = True
            self._go_to(places[command])
        elif command == "pause":
            self._paused = not self._paused and bool(self._next)
            self._go_to(made if self._next else 0)
        elif command == "review" and coaching.can_find_loss(self._played):
            self.shell.show(Reviewing(self.shell, self._played, self._go_on))
        else:
            super().do(command)

    def _go_on(self, loss: "Loss") -> None:
        """The old game keeps its result, so this is a new one, and assisted."""
        match = Match(self._played.game, self._played.deal)
        for move in self._played.history[: loss.kept]:
            match.play(move)
        self.shell.play(self.shell.games.start(CALC, match, Notes(new_id(), assisted=True)))
        if isinstance(table := self.shell.screen, Table):
            table.go_on(loss)

    def _caption(self, describe: coaching.Describe) -> tuple[str, str]:
        move, match = self._next, self._match
        if not move:
            title = "*Won*" if match.winner == 0 else "*Quit*" if match.forfeit else "*Dead end*"
            return title, f"The game ended with {self._attempt.score} points."
        title = f"*Move {len(match.history) + 1} of {len(self._played.history)}*"
        return title, f"{describe(match.view(), move)}." if len(move) == 2 else "Quit."

    def tell(self, page: Page) -> list[Section]:
        position = table_words.position(self._attempt, page.as_manual)
        return [Section("Now", [self.asked(page)]), *position]

    def asked(self, page: Page) -> str:
        title, words = self._caption(table_words.move_words)
        if not self._next:
            return f"{plain(title)}. {words}"
        return f"{plain(title)} is next{', paused' if self._paused else ''}: {words}"

    def paint(self, page: Page) -> None:
        move, match = self._next, self._match
        page.title = "Watching a game"
        source, target = (move[0], move[1]) if len(move) == 2 else (None, None)
        board = layout.Board(match.view(), source, target)
        layout.paint(page, board, has_hand=not self._attempt.is_over)
        layout.heading(page, self._attempt)
        title, words = self._caption(described)
        message.paint(page, layout.USUAL.message, title, words)
        page.spots.clear()
        pad, playing = self.shell.on_gamepad, "Play" if self._paused or not move else "Pause"
        page.button(51, 20, 13, "[←] Back", "step-back", bool(match.history))
        page.button(66, 20, 12, "[→] Step", "step", bool(move))
        page.button(51, 22, 13, f"[{'A' if pad else 'Space'}] {playing}", "pause")
        page.button(66, 22, 12, f"[{'R' if pad else 'End'}] Skip", "skip", bool(move))
        review = [("Y" if pad else "F5", "Where did I lose it?", "review")]
        leave = [("B" if pad else "Esc", "Leave", "back")]
        self.key_bar(page, leave, review if coaching.can_find_loss(self._played) else [])
