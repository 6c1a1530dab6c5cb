"""The player's choices, each remembered as soon as it is made."""

from retro.machines.cga import PHOSPHORS
from retro.store import Store

# The command that turns each switch, and its name in the store. Card Pro shares all but the first.
SWITCHES = {
    "mono": "calc.mono",
    "mute": "mute",
    "no-flashing": "no-flashing",
    "winnable-only": "winnable-only",
    "fullscreen": "fullscreen",
}


class Options:
    def __init__(self, store: Store, mono: bool) -> None:
        self._store = store
        if mono:  # /B lasts for this run only
            store.settings.override({SWITCHES["mono"]: True})
        self._on = {switch: store.setting(name, False) for switch, name in SWITCHES.items()}
        phosphor = store.setting("calc.monitor", "white")
        self.phosphor = phosphor if phosphor in PHOSPHORS else "white"

    def __getitem__(self, switch: str) -> bool:
        return self._on[switch]

    def toggle(self, switch: str) -> None:
        self._on[switch] = not self._on[switch]
        self._store.set_setting(SWITCHES[switch], self._on[switch])

    def next_monitor(self) -> None:
        """In colour the change could not be seen, so mono comes on first."""
        if not self["mono"]:
            self.toggle("mono")
            return
        names = list(PHOSPHORS)
        self.phosphor = names[(names.index(self.phosphor) + 1) % len(names)]
        self._store.set_setting("calc.monitor", self.phosphor)
