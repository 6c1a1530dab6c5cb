"""The boxes that the original did not have: resume, menu, options, questions."""

from collections.abc import Callable, Mapping
from datetime import date

from retro.calc.options import MONITOR_SPOT, PHOSPHOR_SPOT, SETTINGS, applies
from retro.calc.page import Page, wrapped
from retro.calc.screen import BACK_KEYS, HELP_KEYS, Screen, Shell, centred
from retro.calc.words import full_date, sentences
from retro.machines.bitmap import Rect
from retro.machines.reading import Section
from retro.play import daily
from retro.play.games import Offer
from retro.play.session import Session


class ResumeBox(Screen):
    """Offers the unfinished games in turn."""

    keys = BACK_KEYS | HELP_KEYS | {"R": "resume", "O": "other", "N": "new"}
    repeating = ("other",)
    labels: Mapping[str, str] = {"other": "Offer another game"}

    def __init__(
        self,
        shell: Shell,
        games: Offer,
        resume: Callable[[Session], None],
        again: int | None = None,  # the deal that was asked for
    ) -> None:
        super().__init__(shell)
        self.focus = "resume"
        self._games, self._resume, self._again = games, resume, again

    @property
    def _offers_today(self) -> bool:
        day = self._games.session.notes.daily if self._games.session else None
        return daily.is_past(day) and not self.shell.options["as-manual"]

    def key(self, name: str, repeated: bool) -> None:
        if name != "D":
            super().key(name, repeated)
        elif self._offers_today and not repeated:
            self.shell.run_command("today")

    def do(self, command: str) -> None:
        if command == "resume" and self._games.session:
            self._resume(self._games.session)
        elif command == "other":
            self._games.advance()
            self.focus = "resume" if self.focus == "today" else self.focus  # That button may go.
        elif command == "new" and self._again:
            self.shell.deal(self._again)
        elif command == "new":
            self.shell.back()
            self.shell.new_game()
        else:
            super().do(command)

    def _lines(self, page: Page, date_words: Callable[[date], str]) -> list[str]:
        session = self._games.session
        assert session, "the box is shown only with a game to offer"
        moves = len(session.match.history)
        game = "A game" if page.as_manual else f"Deal *{session.match.deal}*"
        if (day := session.notes.daily) and not page.as_manual:
            game = f"The daily deal of *{date_words(day)}*"
        after = f"after *{moves}* {'move' if moves == 1 else 'moves'}."
        return [f"{game} was left unfinished", after]

    def tell(self, page: Page) -> list[Section]:
        games, told = self._games, sentences(self._lines(page, full_date))
        which = [f"It is game {games.number} of {games.count}."] if games.count > 1 else []
        return [Section("Now", told + which)]

    def paint(self, page: Page) -> None:
        games, several = self._games, self._games.count > 1
        box = Rect(12, 9, 56, 10) if self._offers_today else Rect(12, 11, 56, 8)
        heading = f"Game {games.number} of {games.count}" if several else "Welcome back"
        page.panel(box, heading, "box")
        page.title = "Welcome back"  # A new title would take the focus from Other.
        page.prose(box.y + 2, self._lines(page, daily.date_words))
        new = "[N] Start again" if self._again else "[N] New game"
        if several:
            page.button(box.x + 3, box.y + 5, 14, "[R] Resume", "resume")
            page.button(box.x + 19, box.y + 5, 13, "[O] Other", "other")
            page.button(box.x + 34, box.y + 5, 19, new, "new")
        else:
            page.button(box.x + 9, box.y + 5, 17, "[R] Resume", "resume")
            page.button(box.x + 29, box.y + 5, 19 if self._again else 17, new, "new")
        if self._offers_today:
            page.button(box.centre[0] - 11, box.y + 7, 22, "[D] Today's deal", "today")
        page.write(box.x + 2, box.y, "[■]", "box.key")
        page.spot("back", Rect(box.x, box.y, 7, 1), above=8, below=8)
        self.choice_bar(page, ("X" if self.shell.on_gamepad else "H", "Help", "help"))


class Question(Screen):
    """Before something that cannot be taken back."""

    keys = BACK_KEYS

    def __init__(
        self, shell: Shell, title: str, lines: list[str], no: str, act: Callable[[], None]
    ) -> None:
        super().__init__(shell)
        self.focus = "back"
        self._title, self._lines, self._no, self._act = title, lines, no, act

    def do(self, command: str) -> None:
        if command == "yes":
            self.shell.back()
            self._act()
        else:
            super().do(command)

    def paint(self, page: Page) -> None:
        box = centred(48, 6 + len(self._lines))
        page.panel(box, self._title, "box")
        page.prose(box.y + 2, self._lines)
        page.button(box.x + 6, box.bottom - 3, 15, self._no, "back")
        page.button(box.x + 27, box.bottom - 3, 15, self._title, "yes")
        self.choice_bar(page)


class LeavingBox(Question):
    """Before the program ends with something unsaved."""

    def __init__(self, shell: Shell, leave: Callable[[], None]) -> None:
        lines = [
            "*Your latest play is not saved:*",
            *wrapped(f"{shell.store.unsaved}.", 42),
            "",
            "Put that right, and it is saved as you go.",
            "If you leave now, it is lost.",
        ]
        super().__init__(shell, "Leave", lines, "Stay", leave)


class Menu(Screen):
    """Everything that has a key, on buttons that a finger or a gamepad can reach."""

    _ANYWHERE = (
        ("F9", "Deal number", "deal"),
        ("S", "Statistics", "statistics"),
        ("O", "Options", "options"),
        ("H", "Help", "help"),
    )
    _IN_PLAY = (("F5", "Hint", "hint"), ("F6", "Demo", "demo"), ("Q", "Quit this game", "quit"))

    def __init__(self, shell: Shell, table: Screen | None, games_waiting: bool) -> None:
        super().__init__(shell)
        self.table = table
        in_play = self._IN_PLAY if table else ()
        self._items = [*in_play[:2], *self._ANYWHERE, *in_play[2:], ("Esc", "Back", "back")]
        if shell.options["as-manual"]:
            additions = "hint", "demo", "deal", "statistics"
            self._items = [item for item in self._items if item[2] not in additions]
        if games_waiting:
            self._items.append(("G", "Saved games", "saved"))
        if not shell.options["as-manual"]:
            self._items += [("D", "Daily deal", "daily"), ("L", "Learn to win", "school")]
        self.keys = {key: command for key, _, command in self._items}
        self.keys |= BACK_KEYS | {"F10": "back", "PAD_START": "back"}
        self.focus = self._items[0][2]

    def do(self, command: str) -> None:
        if self.table and any(command == offered for _, _, offered in self._IN_PLAY):
            self.shell.back()
            self.table.do(command)
        else:
            super().do(command)

    def paint(self, page: Page) -> None:
        box = centred(56, 3 * ((len(self._items) + 1) // 2) + 2)
        page.panel(box, "Menu", "box")
        for index, (key, label, command) in enumerate(self._items):
            x, y = box.x + 3 + 26 * (index % 2), box.y + 2 + 3 * (index // 2)
            page.button(x, y, 23, f"[{key:<3}] {label:<14}", command)
        self.choice_bar(page)

    def tell(self, page: Page) -> list[Section]:
        return [Section("Now", ["Choose from the menu, or go back."])]


class OptionsBox(Screen):
    keys = BACK_KEYS
    repeating = ("volume",)
    labels: Mapping[str, str] = {"backup": "Back up or restore"}

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.focus = "mono"

    def do(self, command: str) -> None:
        if command == "backup" and self.shell.host.transfers:
            self.shell.host.transfers.open_backup()
        else:
            super().do(command)

    def paint(self, page: Page) -> None:
        options, host = self.shell.options, self.shell.host
        monitor_key = "Shift+F3" if host.kind == "browser" else "F12"  # which a browser keeps
        keys = {"mono": "F2", PHOSPHOR_SPOT: "F3", "mute": "F4", "fullscreen": "F11"}
        keys[MONITOR_SPOT] = monitor_key
        rows = [command for command in SETTINGS if applies(command, host)]
        box = centred(48, 4 + 2 * len(rows))
        page.panel(box, "Options", "box")
        shown = rows[:-1] if options["as-manual"] else rows  # The box stays, so no button moves.
        for index, command in enumerate(shown):
            y, key = box.y + 1 + 2 * index, keys.get(command, "")
            label, value = options.setting(command)
            page.say(box.x + 4, y, f"{label}[{key:>{18 - len(label)}}]", "box")
            page.button(box.x + 24, y, 19, value, command)
            page.labels[command] = f"{label}: {value}", True
        if host.transfers:
            page.button(box.x + 4, box.bottom - 3, 17, "Back up, restore", "backup")
        page.button(box.x + 24, box.bottom - 3, 19, "[Esc] Back", "back")
        self.choice_bar(page)

    def tell(self, page: Page) -> list[Section]:
        return [Section("Now", ["Choose an option to change it, or go back."])]

    def label(self, spot: str) -> tuple[str, str] | None:
        return ("Options", self.shell.options.words(spot)) if spot in SETTINGS else None
