"""Every finished game, a page at a time, and a table on which to watch one."""

from retro.calc import layout
from retro.calc.attempt import Attempt
from retro.calc.coach import DEMO_PAUSE, described
from retro.calc.page import Page, wrapped
from retro.calc.screen import BACK_KEYS, CONFIRM_KEYS, Screen, Shell
from retro.calc.solving import Reviewing
from retro.machines.bitmap import Rect
from retro.match import Match
from retro.play import coaching, playback
from retro.play.categories import CALC
from retro.play.playback import Playback
from retro.store.log import WON, Event

_ROWS = 14
_BOX = Rect(9, 1, 62, 22)


def outcome(game: Event) -> str:
    return "won" if game.details.outcome == WON else "quit" if game.details.ended else ""


def _remark(game: Event) -> str:
    return ", ".join(filter(None, (outcome(game), "assisted" if game.details.assisted else "")))


class HistoryBox(Screen):
    """The spots of the rows bear the names of their records."""

    keys = BACK_KEYS | {"W": "watch", "PAD_X": "watch", "R": "lost-where", "PAD_Y": "lost-where"}
    keys |= dict.fromkeys(CONFIRM_KEYS, "ending")
    repeating = ("newer", "older")

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._results = shell.games.results(CALC)
        self._games = self._results.history.games[::-1]
        self._at = 0

    def _go_to(self, index: int) -> None:
        self._at = max(0, min(index, len(self._games) - 1))

    def key(self, name: str, repeated: bool) -> None:
        whole = len(self._games)
        steps = {"UP": -1, "DOWN": 1, "LEFT": -_ROWS, "RIGHT": _ROWS, "HOME": -whole, "END": whole}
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
        first = self._at - self._at % _ROWS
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
            page.centre(y + 7, "No game is finished yet.", "box")
        pad, lost = self.shell.on_gamepad, count and self._games[self._at].details.outcome != WON
        ending, watch, review = ("A", "X", "Y") if pad else ("Enter", "W", "R")
        page.button(x, y + 16, 17, f"[{ending}] Ending", "ending", bool(count))
        page.button(x + 23, y + 16, 13, f"[{watch}] Watch", "watch", bool(count))
        page.button(x + 42, y + 16, 13, f"[{review}] Review", "lost-where", bool(lost))
        page.button(x, y + 18, 11, "[←] Newer", "newer", first > 0)
        page.centre(y + 18, f"Page {first // _ROWS + 1} of {max(1, -(-count // _ROWS))}", "box")
        page.button(x + 44, y + 18, 11, "Older [→]", "older", first + _ROWS < count)
        self.key_bar(page, [("↑↓", "Pick", ""), ("B" if pad else "Esc", "Back", "back")])


class Watching(Screen):
    covers_all = True
    notice_row = 1
    repeating = ("step", "step-back")
    keys = BACK_KEYS | dict.fromkeys(CONFIRM_KEYS, "pause")
    keys |= {"RIGHT": "step", "LEFT": "step-back", "END": "skip", "PAD_R": "skip"}
    keys |= {"F5": "review", "PAD_Y": "review"}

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
            box = Reviewing(self.shell, self._played, lambda found: self._return_to(found.kept))
            self.shell.show(box)
        else:
            super().do(command)

    def _return_to(self, moves: int) -> None:
        self.shell.back()
        self._paused = True
        self._go_to(moves)

    def paint(self, page: Page) -> None:
        move, match = self._next, self._match
        source, target = (move[0], move[1]) if len(move) == 2 else (None, None)
        layout.paint(page, self._attempt, source, target)
        if not move:
            title = "*Won*" if match.winner == 0 else "*Quit*" if match.forfeit else "*Dead end*"
            words = f"The game ended with {self._attempt.score} points."
        else:
            title = f"*Move {len(match.history) + 1} of {len(self._played.history)}*"
            words = f"{described(match.view(), move)}." if source else "Quit."
        layout.message(page, title, wrapped(words, layout.MESSAGE_WIDTH))
        page.spots.clear()
        pad, playing = self.shell.on_gamepad, "Play" if self._paused or not move else "Pause"
        page.button(51, 20, 13, "[←] Back", "step-back", bool(match.history))
        page.button(66, 20, 12, "[→] Step", "step", bool(move))
        page.button(51, 22, 13, f"[{'A' if pad else 'Space'}] {playing}", "pause")
        page.button(66, 22, 12, f"[{'R' if pad else 'End'}] Skip", "skip", bool(move))
        review = [("Y" if pad else "F5", "Where did I lose it?", "review")]
        leave = [("B" if pad else "Esc", "Leave", "back")]
        self.key_bar(page, leave, review if coaching.can_find_loss(self._played) else [])
