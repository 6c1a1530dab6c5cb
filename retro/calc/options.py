"""The player's choices, each remembered as soon as it is made."""

from retro.machines.cga import PHOSPHORS
from retro.machines.program import Host
from retro.play import settings
from retro.play.settings import Preference
from retro.store import Store

# By the command that turns each. Card Pro shares all but the first two.
SWITCHES = {
    "mono": Preference("calc.mono", False),
    "as-manual": settings.CALC_AS_MANUAL,
    "mute": settings.MUTE,
    "no-flashing": settings.NO_FLASHING,
    "winnable-only": settings.WINNABLE_ONLY,
    "fullscreen": settings.FULLSCREEN,
}
_PHOSPHOR = "calc.monitor"
# Scripts know these two spots by the labels in the Options box: Mono monitor, and Picture.
PHOSPHOR_SPOT, MONITOR_SPOT = "monitor", "picture"


def applies(command: str, host: Host) -> bool:
    """A terminal has its own picture and its own bell, and not every browser can fill a screen."""
    if command == "fullscreen":
        return host.can_fill_screen
    return host.kind != "terminal" or command not in (MONITOR_SPOT, "volume")


class Options:
    def __init__(self, store: Store, mono: bool) -> None:
        self._store = store
        if mono:  # /B lasts for this run only
            store.settings.override({SWITCHES["mono"].name: True})
        self.phosphor = settings.one_of(store, _PHOSPHOR, PHOSPHORS) or "white"

    def __getitem__(self, switch: str) -> bool:
        return SWITCHES[switch].get(self._store)

    def toggle(self, switch: str) -> None:
        settings.toggle(self._store, SWITCHES[switch])

    def next_phosphor(self) -> None:
        """In colour the change could not be seen, so mono comes on first."""
        if not self["mono"]:
            self.toggle("mono")
            return
        names = list(PHOSPHORS)
        self.phosphor = names[(names.index(self.phosphor) + 1) % len(names)]
        self._store.settings.set(_PHOSPHOR, self.phosphor)
