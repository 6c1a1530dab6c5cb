"""Gathers the screen in front into a reading, with the words that all screens share."""

from itertools import chain

from retro.calc.page import BAR_COPY, Page
from retro.calc.screen import ANY_KEY, Screen
from retro.machines.reading import Control, Reading, Section

_COMMANDS, _NOTICE = "Commands", "Notice"
_REPEATS = "Key bar"  # Each of its spots repeats another, so a web page needs no button for it.


def reading(screen: Screen, page: Page, notice: str | None) -> Reading:
    groups: dict[str, list[Control]] = {group: [] for group in (_NOTICE, *screen.groups)}
    for name, rect in sorted(page.spots.items(), key=lambda spot: spot[0].startswith(BAR_COPY)):
        command = name.removeprefix(BAR_COPY)
        group, label = screen.label(command) or _shared_label(screen, page, command)
        if name != command:
            group, label = _REPEATS, f"{label}, on the key bar"
        is_on = page.labels.get(command, ("", True))[1] and screen.is_usable(command)
        control = Control(name, label, group, rect, is_on, screen.is_chosen(name))
        groups.setdefault(group, []).append(control)
    sections = [Section(_NOTICE, [notice] if notice else []), *screen.tell(page)]
    wanted = screen.focus, screen.default, ANY_KEY
    default = next((name for name in wanted if name and name in page.spots), "")
    told = [section for section in sections if section.sentences]
    return Reading(page.title, told, [*chain(*groups.values())], default)


def _shared_label(screen: Screen, page: Page, command: str) -> tuple[str, str]:
    """Most spots have the words of their buttons. The key bar's are often too short."""
    if command == "notice":
        return _NOTICE, "Close the notice"
    fuller = {
        "mono": f"Change to {'colour' if page.mono else 'black and white'}",
        "mute": f"Turn the sound {'on' if screen.shell.options['mute'] else 'off'}",
        "deal": "Deal number",
        "daily": "Daily deal",
        "today": "Today's deal",
        **screen.labels,
    }
    return _COMMANDS, fuller.get(command) or page.labels[command][0]
