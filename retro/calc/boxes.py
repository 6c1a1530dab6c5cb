"""The boxes that the original did not have: resume, menu, options, deal number, questions."""

from collections.abc import Callable

from retro.calc.options import MONITOR_SPOT, PHOSPHOR_SPOT, applies
from retro.calc.page import Page, wrapped
from retro.calc.screen import BACK_KEYS, HELP_KEYS, Screen, Shell, centred
from retro.cards import LAST_DEAL, parse_deal
from retro.machines.bitmap import Rect
from retro.play import daily, settings
from retro.play.games import Offer
from retro.play.session import Session


class ResumeBox(Screen):
    """Offers the unfinished games in turn."""

    keys = BACK_KEYS | HELP_KEYS | {"R": "resume", "O": "other", "N": "new"}
    repeating = ("other",)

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

    def paint(self, page: Page) -> None:
        games = self._games
        box = Rect(12, 9, 56, 10) if self._offers_today else Rect(12, 11, 56, 8)
        assert games.session, "the box is shown only with a game to offer"
        match, several = games.session.match, games.count > 1
        moves, game = len(match.history), "A game" if page.as_manual else f"Deal *{match.deal}*"
        if (day := games.session.notes.daily) and not page.as_manual:
            game = f"The daily deal of *{daily.date_words(day)}*"
        heading = f"Game {games.number} of {games.count}" if several else "Welcome back"
        page.panel(box, heading, "box")
        page.centre(box.y + 2, f"{game} was left unfinished", "box")
        page.centre(box.y + 3, f"after *{moves}* {'move' if moves == 1 else 'moves'}.", "box")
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
        self.choice_bar(page)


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
        for y, line in enumerate(self._lines, box.y + 2):
            page.centre(y, line, "box")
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
        self._table = table
        in_play = self._IN_PLAY if table else ()
        self._items = [*in_play[:2], *self._ANYWHERE, *in_play[2:], ("Esc", "Back", "back")]
        if shell.options["as-manual"]:
            additions = "hint", "demo", "deal", "statistics"
            self._items = [item for item in self._items if item[2] not in additions]
        if games_waiting:
            self._items.append(("G", "Saved games", "saved"))
        if not shell.options["as-manual"]:
            self._items.append(("D", "Daily deal", "daily"))
        self.keys = {key: command for key, _, command in self._items}
        self.keys |= BACK_KEYS | {"F10": "back", "PAD_START": "back"}
        self.focus = self._items[0][2]

    def do(self, command: str) -> None:
        if self._table and any(command == offered for _, _, offered in self._IN_PLAY):
            self.shell.back()
            self._table.do(command)
        else:
            super().do(command)

    def paint(self, page: Page) -> None:
        box = centred(56, 3 * ((len(self._items) + 1) // 2) + 2)
        page.panel(box, "Menu", "box")
        for index, (key, label, command) in enumerate(self._items):
            x, y = box.x + 3 + 26 * (index % 2), box.y + 2 + 3 * (index // 2)
            page.button(x, y, 23, f"[{key:<3}] {label:<14}", command)
        self.choice_bar(page)


class OptionsBox(Screen):
    keys = BACK_KEYS
    repeating = ("volume",)

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.focus = "mono"

    def do(self, command: str) -> None:
        if command == "backup" and self.shell.host.transfers:
            self.shell.host.transfers.open_backup()
        else:
            super().do(command)

    def paint(self, page: Page) -> None:
        options, host, store = self.shell.options, self.shell.host, self.shell.store
        monitor_key = "Shift+F3" if host.kind == "browser" else "F12"  # which a browser keeps
        deals = "Winnable only" if options["winnable-only"] else "Any"
        every_row = (
            ("Display", "F2", "mono", "Mono" if options["mono"] else "Colour"),
            ("Mono monitor", "F3", PHOSPHOR_SPOT, options.phosphor.title()),
            ("Sound", "F4", "mute", "Off" if options["mute"] else "On"),
            ("Full screen", "F11", "fullscreen", "On" if options["fullscreen"] else "Off"),
            ("Current card", "", "no-flashing", "Steady" if options["no-flashing"] else "Flashing"),
            ("Picture", monitor_key, MONITOR_SPOT, settings.monitor(store).title()),
            ("Volume", "", "volume", f"{settings.volume(store)}%"),
            ("As the manual", "", "as-manual", "On" if options["as-manual"] else "Off"),
            ("New deals", "", "winnable-only", deals),
        )
        rows = [row for row in every_row if applies(row[2], host)]
        box = centred(48, 4 + 2 * len(rows))
        page.panel(box, "Options", "box")
        shown = rows[:-1] if options["as-manual"] else rows  # The box stays, so no button moves.
        for index, (label, key, command, value) in enumerate(shown):
            y = box.y + 1 + 2 * index
            page.say(box.x + 4, y, f"{label}[{key:>{18 - len(label)}}]", "box")
            page.button(box.x + 24, y, 19, value, command)
        if host.transfers:
            page.button(box.x + 4, box.bottom - 3, 17, "Back up, restore", "backup")
        page.button(box.x + 24, box.bottom - 3, 19, "[Esc] Back", "back")
        self.choice_bar(page)


class DealBox(Screen):
    """A number is typed, or picked from a keypad by finger or gamepad."""

    _DIGITS = tuple("1234567890")
    repeating = (*_DIGITS, "erase")
    keys = BACK_KEYS | {digit: digit for digit in _DIGITS} | {"PAD_START": "play"}
    keys |= dict.fromkeys(("BACKSPACE", "DELETE", "PAD_X"), "erase")

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self.focus = "1" if shell.on_gamepad else "play"
        self._typed = ""
        self._refused = False

    def key(self, name: str, repeated: bool) -> None:
        if name in self._DIGITS:
            self.focus = "play"  # so that Enter ends the number
        super().key(name, repeated and name != "BACKSPACE")

    def do(self, command: str) -> None:
        if command in self._DIGITS and len(self._typed) < len(str(LAST_DEAL)):
            self._typed, self._refused = (self._typed + command).lstrip("0") or "0", False
        elif command in self._DIGITS:
            self._refuse()
        elif command == "erase":
            self._typed, self._refused = self._typed[:-1], False
        elif command == "play":
            try:
                number = parse_deal(self._typed)
            except ValueError:
                self._refuse()
            else:
                self.shell.typed_deal(number)
        else:
            super().do(command)

    def _refuse(self) -> None:
        self._refused = True
        self.shell.sound("beep")

    def paint(self, page: Page) -> None:
        box = centred(48, 16)
        page.panel(box, "Deal number", "box")
        limits = f"from 1 to {LAST_DEAL:,}"
        prompt = f"[A deal is a number {limits}.]" if self._refused else f"Type a number {limits}."
        page.centre(box.y + 2, prompt, "box")
        field = box.centre[0] - 7
        page.write(field, box.y + 4, f"  {self._typed:<12}", "field")
        if page.flashing:
            page.cursor = field + 2 + len(self._typed), box.y + 4
        else:
            page.write(field + 2 + len(self._typed), box.y + 4, "_", "field")
        for index, digit in enumerate(self._DIGITS):
            page.button(box.x + 3 + 9 * (index % 5), box.y + 6 + 2 * (index // 5), 6, digit, digit)
        page.button(box.x + 3, box.y + 11, 11, "Erase", "erase")
        page.button(box.x + 17, box.y + 11, 14, "Play", "play")
        page.button(box.x + 34, box.y + 11, 11, "Back", "back")
        page.centre(box.y + 13, "An unfinished game is kept for later.", "box")
        self.choice_bar(page)
