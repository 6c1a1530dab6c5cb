"""Share: shows the message that was sent, and takes the name that signs it."""

from collections.abc import Callable, Mapping
from functools import partial
from string import ascii_lowercase

from retro.calc.page import Page, wrapped
from retro.calc.screen import BACK_KEYS, Screen, Shell, centred
from retro.machines.bitmap import Rect
from retro.machines.reading import Section
from retro.play import share_text
from retro.play.challenges import NAME_LIMIT
from retro.play.session import Session
from retro.play.sharing import NameEntry, Sharing

_TEXT_WIDTH, _MOST_LINES, _MOST_STATUS_LINES = 64, 11, 3


class ShareBox(Screen):
    keys = BACK_KEYS | {"N": "name", "A": "again"}

    def __init__(self, shell: Shell, session: Session) -> None:
        super().__init__(shell)
        self.focus = "back"
        self._sharing = Sharing(shell.store, shell.host, partial(share_text.of_game, session))

    def tick(self) -> None:
        if self._sharing.step():
            self.shell.repaint()

    def do(self, command: str) -> None:
        if command == "name":
            self.shell.show(NameBox(self.shell, self._sharing.name, self._sharing.rename))
        elif command == "again":
            self._sharing.send()
            self.shell.announcer.say(self._sharing.status)
        else:
            super().do(command)

    def paint(self, page: Page) -> None:
        sharing = self._sharing
        parts = sharing.message.text.split("\n")
        lines = [line for part in parts for line in wrapped(part, _TEXT_WIDTH)]
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = ["..."]
        status = wrapped(sharing.status, _TEXT_WIDTH)[:_MOST_STATUS_LINES]
        box = centred(_TEXT_WIDTH + 8, len(lines) + len(status) + 8)
        page.panel(box, "Share", "box")
        sheet = Rect(box.x + 3, box.y + 2, _TEXT_WIDTH + 2, len(lines))
        page.fill(sheet, "field")
        # Nothing here is read for marks, since a name or a folder may hold any sign.
        for y, line in enumerate(lines, sheet.y):
            page.write(sheet.x + 1, y, line, "field")
        for y, line in enumerate(status, sheet.bottom + 1):
            page.write(box.centre[0] - len(line) // 2, y, line, "box.bright")
        x, y = box.x + 6, box.bottom - 3
        page.button(x, y, 19, f"[N] {sharing.name_label}", "name")
        page.button(x + 22, y, 19, f"[A] {sharing.again_label}", "again")
        page.button(x + 44, y, 15, "Back", "back")
        self.choice_bar(page)

    def tell(self, page: Page) -> list[Section]:
        return self._sharing.tell()

    def asked(self, page: Page) -> str:
        return self._sharing.status


class NameBox(Screen):
    """A name is typed, or picked from the letters by finger or gamepad."""

    repeating = (*ascii_lowercase, "erase")
    keys = BACK_KEYS | {"PAD_START": "done", "PAD_X": "erase"}
    labels: Mapping[str, str] = {"erase": "Erase the last letter"}

    def __init__(self, shell: Shell, name: str, then: Callable[[str], object]) -> None:
        super().__init__(shell)
        self.focus = "a" if shell.on_gamepad else "done"
        self._entry, self._then = NameEntry(name), then

    def key(self, name: str, repeated: bool) -> None:
        if self._entry.type(name):
            self.focus = "done"  # so that Enter ends the name
        else:
            super().key(name, repeated)

    def do(self, command: str) -> None:
        if command == "done":
            self.shell.back()
            self._then(self._entry.name)
        elif not self._entry.type("BACKSPACE" if command == "erase" else command.upper()):
            super().do(command)

    def paint(self, page: Page) -> None:
        box, text = centred(68, 17), self._entry.text
        page.panel(box, "Your name", "box")
        page.prose(box.y + 2, [NameEntry.ASKED])
        field = box.centre[0] - NAME_LIMIT // 2 - 2
        page.write(field, box.y + 4, f"  {text:<{NAME_LIMIT + 2}}", "field")
        if page.flashing:
            page.cursor = field + 2 + len(text), box.y + 4
        else:
            page.write(field + 2 + len(text), box.y + 4, "_", "field")
        for index, key in enumerate((*ascii_lowercase, "space", "erase")):
            x, y = box.x + 3 + 9 * (index % 7), box.y + 6 + 2 * (index // 7)
            page.button(x, y, 7, key.title(), key)
            if len(key) == 1:  # A phone has no room to show every letter again.
                del page.labels[key]
        page.button(box.x + 12, box.bottom - 3, 16, "Done", "done")
        page.button(box.x + 39, box.bottom - 3, 16, "Back", "back")
        self.choice_bar(page)

    def tell(self, page: Page) -> list[Section]:
        return [Section("Now", [NameEntry.ASKED, self._entry.words])]

    def asked(self, page: Page) -> str:
        return self._entry.words if self._entry.name else NameEntry.ASKED

    def label(self, spot: str) -> tuple[str, str] | None:
        return ("Letters", spot.title()) if len(spot) == 1 or spot == "space" else None
