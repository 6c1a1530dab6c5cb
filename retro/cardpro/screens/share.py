"""Share: shows the message that was sent, and takes the name that signs it."""

from collections.abc import Callable
from functools import partial
from string import ascii_uppercase

from retro.cardpro.graphics import SMALL, SYSTEM, Pen, Rect, palette as c
from retro.cardpro.ui import Shell, Spot, button, in_a_grid, in_a_row
from retro.cardpro.ui.requesters import Requester
from retro.machines.reading import Section
from retro.play.challenges import NAME_LIMIT
from retro.play.share_text import INVITATION
from retro.play.sharing import NameEntry, Sharing, Writer

_WIDTH, _TEXT_WIDTH, _PITCH = 308, 280, 9
_MOST_LINES, _MOST_STATUS_LINES = 17, 3


class Share(Requester):
    default = "close"

    def __init__(self, shell: Shell, write: Writer) -> None:
        super().__init__(shell, "Share", _WIDTH, 0)
        self._sharing = Sharing(shell.store, shell.host, write)
        self._lay_out()

    def _lay_out(self) -> None:
        message = self._sharing.message
        parts = [(line, c.BLACK) for line in (*message.lines, INVITATION)]
        lines = [
            (line, ink)
            for text, ink in (*parts, (message.invitation, c.BLUE))
            for line in SMALL.wrapped(text, _TEXT_WIDTH)
        ]
        if len(lines) > _MOST_LINES:
            lines[_MOST_LINES - 1 :] = [("...", c.BLUE)]
        self._lines = lines
        self._status = SMALL.wrapped(self._sharing.status, _TEXT_WIDTH)[:_MOST_STATUS_LINES]
        height = 68 + _PITCH * (len(lines) + len(self._status))
        self.box = self.box._replace(y=126 - height // 2, h=height)

    def step(self) -> None:
        if self._sharing.step():
            self._lay_out()

    def _send(self) -> None:
        self._sharing.send()
        self._lay_out()
        self.shell.announcer.say(self._sharing.status)

    def _rename(self, name: str) -> None:
        self._sharing.rename(name)
        self._lay_out()

    def _ask_for_name(self) -> None:
        self.shell.push(Name(self.shell, self._sharing.name, self._rename))

    def spots(self) -> list[Spot]:
        buttons = [
            button(self._sharing.name_label, self._ask_for_name, "N", name="name"),
            button(self._sharing.again_label, self._send, "A", name="again"),
            button("Close", self.back),
        ]
        return in_a_row(buttons, 160, self.box.bottom - 21, gap=6)

    def state(self) -> list[str]:
        return [self._sharing.status]

    def tell(self) -> list[Section]:
        return self._sharing.tell()

    def draw(self, pen: Pen) -> None:
        if self.covered:  # It would only be clutter behind the name.
            return
        super().draw(pen)
        sheet = Rect(self.box.x + 8, self.box.y + 25, _WIDTH - 16, _PITCH * len(self._lines) + 10)
        pen.plaque(sheet, c.IVORY, c.WHITE, c.GREY)
        for row, (line, ink) in enumerate(self._lines):
            pen.text(line, sheet.x + 6, sheet.y + 6 + _PITCH * row, ink, SMALL, shadow=False)
        ink = c.LIME if self._sharing.has_worked else c.CREAM
        for row, line in enumerate(self._status):
            pen.centred(line, 160, sheet.bottom + 6 + _PITCH * row, ink, SMALL)


class Name(Requester):
    """Takes a name from the keys, or from its own letters."""

    default = "done"
    asked = NameEntry.ASKED

    def __init__(self, shell: Shell, name: str, then: Callable[[str], object]) -> None:
        super().__init__(shell, "Your name", 308, 184)
        self._entry, self._then = NameEntry(name), then

    def types(self, key: str) -> bool:
        if is_typed := self._entry.type(key):
            self.shell.cursor.focus = None  # Return then ends the name.
        return is_typed

    def shortcut(self) -> None:
        self._entry.type("BACKSPACE")

    def _done(self) -> None:
        self.shell.pop()
        self._then(self._entry.name)

    def spots(self) -> list[Spot]:
        press = partial(partial, self._entry.type)
        keys = [button(letter, press(letter), repeats=True) for letter in ascii_uppercase]
        keys.append(button("Space", press("SPACE")))
        keys.append(button("←", press("BACKSPACE"), name="erase", repeats=True))
        grid = in_a_grid(keys, Rect(self.box.x + 8, self.box.y + 62, 40, 22), 7)
        done = in_a_row([button("Done", self._done)], 160, self.box.bottom - 22, padding=40)
        return [*grid, *done, self._close_button()]

    def state(self) -> list[str]:
        return [self._entry.words]

    def tell(self) -> list[Section]:
        return [Section("Now", [self.asked, *self.state()])]

    def label(self, spot: Spot) -> tuple[str, str]:
        if len(spot.name) == 1 or spot.name == "space":
            return "Letters", spot.label or ""
        return (
            ("Commands", "Erase the last letter") if spot.name == "erase" else super().label(spot)
        )

    def draw(self, pen: Pen) -> None:
        super().draw(pen)
        width, text = 8 * NAME_LIMIT + 20, self._entry.text
        field = Rect(160 - width // 2, self.box.y + 27, width, 15)
        pen.bevel(field, c.BLACK, c.BLACK, c.BLUE)
        pen.text(text, field.x + 6, field.y + 4, c.LIME)
        if self.shell.pace.blink():
            pen.fill(Rect(field.x + 6 + SYSTEM.width(text), field.y + 3, 7, 9), c.ORANGE)
        pen.centred(self.asked, 160, self.box.y + 48, c.SILVER, SMALL)
