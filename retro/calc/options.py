"""The player's choices, each remembered as soon as it is made."""

from retro.calc.words import plain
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
_SWITCH_WORDS = {  # The name, and the value when off and when on.
    "mono": ("Display", "Colour", "Mono"),
    "as-manual": ("As the manual", "Off", "On"),
    "mute": ("Sound", "On", "Off"),
    "no-flashing": ("Current card", "Flashing", "Steady"),
    "winnable-only": ("New deals", "Any", "Winnable only"),
    "fullscreen": ("Full screen", "Off", "On"),
}
_PHOSPHOR = "calc.monitor"
# Scripts know these two spots by the labels in the Options box: Mono monitor, and Picture.
PHOSPHOR_SPOT, MONITOR_SPOT = "monitor", "picture"
# The commands that change a setting, in the order of the Options box.
SETTINGS = (
    *("mono", PHOSPHOR_SPOT, "mute", "fullscreen", "no-flashing"),
    *(MONITOR_SPOT, "volume", "as-manual", "winnable-only"),
)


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

    def setting(self, command: str) -> tuple[str, str]:
        """The name and the value of what a command changes."""
        if command == PHOSPHOR_SPOT:
            return "Mono monitor", self.phosphor.title()
        if command == MONITOR_SPOT:
            return "Picture", settings.monitor(self._store).title()
        if command == "volume":
            return "Volume", f"{settings.volume(self._store)}%"
        name, when_off, when_on = _SWITCH_WORDS[command]
        return name, when_on if self[command] else when_off

    def words(self, command: str) -> str:
        name, value = self.setting(command)
        return plain(f"{name}: {value.lower()}")

    def change(self, command: str) -> None:
        if command == PHOSPHOR_SPOT:
            self._next_phosphor()
        elif command == MONITOR_SPOT:
            settings.next_monitor(self._store)
        elif command == "volume":
            settings.next_volume(self._store)
        else:
            self.toggle(command)

    def toggle(self, switch: str) -> None:
        settings.toggle(self._store, SWITCHES[switch])

    def _next_phosphor(self) -> None:
        """In colour the change could not be seen, so mono comes on first."""
        if not self["mono"]:
            self.toggle("mono")
            return
        names = list(PHOSPHORS)
        self.phosphor = names[(names.index(self.phosphor) + 1) % len(names)]
        self._store.settings.set(_PHOSPHOR, self.phosphor)
