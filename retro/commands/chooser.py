"""A menu of the two programs, for an executable that is started by a double click."""

from retro.calc.mouse import cell_at, spot_at
from retro.calc.page import SCREEN, Page
from retro.calc.program import Calc
from retro.machines import cga
from retro.machines.bitmap import Bitmap, Rect
from retro.machines.cga_renderer import CgaRenderer
from retro.machines.events import ARROWS, Button, Event, Key, Move
from retro.machines.geometry import TUBE, Size
from retro.machines.guard import Target
from retro.machines.program import DESKTOP, SmallButton
from retro.machines.reading import Reading

_CHOICES = {
    "calc": ("[1] CALC", "Calculation solitaire, on a PC of 1992"),
    "cardpro": ("[2] Card Pro 2", "Twelve card games and a paint program, on an Amiga"),
}
_KEYS = {"1": "calc", "KP_1": "calc", "2": "cardpro", "KP_2": "cardpro"}
_BOX = Rect(10, 4, 60, 15)


class Chooser:
    title, host = "The Card Room", DESKTOP
    monitor, flashing, pointer_shown, awaits_hint = TUBE, True, True, False
    unsaved, needs_system_pointer = "", False
    window_size: Size | None = None

    def __init__(self) -> None:
        self.machine = cga.Cga()
        self.display = CgaRenderer(self.machine)
        self.finished = self.fullscreen = False
        self.chosen: str | None = None
        self._focus = "calc"
        self.draw()

    def step(self, events: list[Event]) -> None:
        self.machine.frame += 1
        for event in events:
            if isinstance(event, Move):
                self.machine.mouse = cell_at(event.x, event.y)
            elif isinstance(event, Button) and not event.down:
                self.chosen = spot_at(self._spots, event.x, event.y)
            elif isinstance(event, Key) and event.down:
                self._key(event.name)
            if self.chosen:
                self.finished = True
                return

    def _key(self, name: str) -> None:
        if name in (*ARROWS, "TAB"):
            self._focus = next(choice for choice in _CHOICES if choice != self._focus)
        self.chosen = self._focus if name in ("RETURN", "SPACE", "PAD_A") else _KEYS.get(name)
        self.finished |= name == "ESCAPE"

    def draw(self) -> None:
        page = Page(self.machine, mono=False, flashing=True, as_manual=False)
        page.focus = self._focus
        page.fill(SCREEN, "desk", "░")
        page.panel(_BOX, self.title, "box")
        page.centre(_BOX.y + 2, "*Which program?*", "box")
        for row, (name, (label, note)) in enumerate(_CHOICES.items()):
            page.button(27, _BOX.y + 4 + 5 * row, 26, label, name)
            page.centre(_BOX.y + 6 + 5 * row, note, "box")
        page.key_bar([("↑↓", "Pick", ""), ("Enter", "Run", ""), ("Esc", "Leave", "")], [])
        self.machine.border, self._spots = page.styles["border"] >> 4, page.spots

    def text(self) -> list[str]:
        return self.machine.text()

    def spots(self) -> dict[str, Rect]:
        return self._spots

    def target_at(self, x: int, y: int) -> Target:
        return Target(self, spot_at(self._spots, x, y))

    def reading(self) -> Reading:
        return Reading(self.title, [], [])  # Only a browser or a script asks, and neither runs it.

    def take_news(self) -> list[str]:
        return []

    def reveal(self, spot: str) -> str:
        return spot

    def small_buttons(self) -> list[SmallButton]:
        return []

    def icon(self) -> tuple[Bitmap, list[int]]:
        return Calc.icon()

    def bookmark(self) -> str:
        return ""

    def ask_to_leave(self) -> None:
        self.finished = True

    def close(self) -> None:
        if self.chosen:
            print(self.chosen, flush=True)
