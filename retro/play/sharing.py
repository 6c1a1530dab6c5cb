"""Hands a message to the host, and says truthfully what became of it."""

from collections.abc import Callable

from retro.machines.program import Host, Sent
from retro.machines.reading import Section
from retro.play import invitations, settings
from retro.play.challenges import NAME_LIMIT
from retro.play.share_text import INVITATION, Message
from retro.store import Store

Writer = Callable[[str, str], Message]  # It is given the player's name and the pages' address.

_OUTCOMES: dict[Sent, str] = {
    "waiting": "One moment.",
    "copied": "Copied. Paste it into a message to a friend.",
    "shared": "Shared.",
    "cancelled": "Not sent.",
    "printed": "Printed in the terminal, where it stays after you leave.",
    "scripted": "Not copied, because a script is playing.",
    "failed": "Not copied: no clipboard was found.",
}
_AGAIN = {"desktop": "Copy again", "browser": "Share again", "terminal": "Print again"}


class Sharing:
    def __init__(self, store: Store, host: Host, write: Writer) -> None:
        self._store, self._host, self._write = store, host, write
        self.again_label = _AGAIN[host.kind]
        self.send()

    def send(self) -> None:
        self.name = settings.player_name(self._store)
        address = self._host.address or invitations.stored_address(self._store)
        self.message = self._write(self.name, address)
        self._outcome: Sent = "waiting"
        self._kept_in = ""
        if self._host.sharer:
            self._host.sharer.send(self.message.text)
        self.step()

    def step(self) -> bool:
        """True if the outcome has changed."""
        sharer, was = self._host.sharer, self._outcome
        self._outcome = sharer.outcome if sharer else "failed"
        if self._outcome == "failed" != was:
            self._kept_in = self._store.keep_shared(self.message.text)
        return self._outcome != was

    def rename(self, name: str) -> None:
        """What was sent before has the old name, so the message is sent again."""
        if name != self.name:
            settings.set_player_name(self._store, name)
            self.send()

    @property
    def name_label(self) -> str:
        return "Change name" if self.name else "Add a name"

    @property
    def has_worked(self) -> bool:
        return self._outcome in ("copied", "shared", "printed")

    @property
    def status(self) -> str:
        place = f" The text is in {self._kept_in}." if self._kept_in else ""
        return _OUTCOMES[self._outcome] + place

    def tell(self) -> list[Section]:
        """The code comes last, since nobody wants to hear it."""
        lines = [f"{line}." for line in self.message.lines]
        invitation = f"{INVITATION} {self.message.invitation}."
        return [Section("Now", [self.status]), Section("The message", [*lines, invitation])]


class NameEntry:
    """Keys have no letter case here, and a gamepad has no Shift, so each word gets a capital."""

    ASKED = "Type the name that your friends will see, or leave it empty."

    def __init__(self, name: str) -> None:
        self.text = name

    def type(self, key: str) -> bool:
        """False if the key types nothing."""
        sign = {"SPACE": " ", "MINUS": "-"}.get(key, key)
        begins_word = self.text[-1:] in ("", " ", "-")
        if key in ("BACKSPACE", "DELETE"):
            self.text = self.text[:-1]
        elif len(sign) > 1:
            return False
        elif len(self.text) < NAME_LIMIT and (sign.isalnum() or not begins_word):
            self.text += sign if begins_word else sign.lower()
        return True

    @property
    def name(self) -> str:
        return self.text.strip()

    @property
    def words(self) -> str:
        return f"The name is {self.name}." if self.name else "There is no name."
