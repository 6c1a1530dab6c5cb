"""What a host needs of a machine, and of a program that runs on it."""

from typing import Literal, NamedTuple, Protocol

from retro.machines.bitmap import Bitmap, Rect
from retro.machines.events import Event
from retro.machines.geometry import Signal, Size
from retro.machines.guard import Target
from retro.machines.images import Image
from retro.machines.reading import Reading
from retro.machines.sound import Voice


class Machine(Protocol):
    width: int
    height: int
    fps: int
    voices: list[Voice]  # sounds that have begun since the host last took them


class Display(Protocol):
    """A machine's picture, as indices into its palette."""

    signal: Signal

    @property
    def is_mono(self) -> bool: ...
    @property
    def palette(self) -> list[int]:
        """24-bit colours, at most 256."""

    def scanlines(self) -> list[bytes]:
        """The lines that the monitor is sent. The CGA's are half as many as its height."""

    def borders(self) -> bytes:
        """For each line, the colour of the overscan beside it."""

    def draw_on(self, screen: Image) -> None:
        """Bring an image of the machine's size up to date, where there is no monitor."""


class Transfers(Protocol):
    """How pictures and backups come and go where there are no folders."""

    def pick(self) -> None:
        """Ask for a file, which arrives as a drop."""

    def open_backup(self) -> None:
        """Let the player make a backup, or restore one. The program waits meanwhile."""

    def download(self, name: str, width: int, height: int, rgb: bytes) -> None: ...


Sent = Literal["waiting", "copied", "shared", "cancelled", "printed", "scripted", "failed"]


class Sharer(Protocol):
    """How a text leaves the program: by the clipboard, a share sheet or the terminal."""

    def send(self, text: str) -> None:
        """It returns at once."""

    @property
    def outcome(self) -> Sent:
        """What has become of the latest text."""


class Host(NamedTuple):
    """Where a program runs, which decides what it can offer."""

    kind: Literal["desktop", "browser", "terminal"] = "desktop"
    can_fill_screen: bool = True
    transfers: Transfers | None = None
    sharer: Sharer | None = None  # Whatever runs the program puts its own here.
    address: str = ""  # A page knows where the pages are.

    @property
    def can_quit(self) -> bool:
        return self.kind != "browser"


DESKTOP, TERMINAL = Host(), Host("terminal", can_fill_screen=False)


class SmallButton(NamedTuple):
    """One that a phone shows again, at a finger's size, beside the picture."""

    name: str  # of its spot
    label: str
    enabled: bool = True
    lit: bool = False


class Program(Protocol):
    title: str
    host: Host
    finished: bool  # the user has left
    fullscreen: bool  # as the user wants it; a host corrects it if that is not so
    window_size: Size | None  # as the user last left it

    @property
    def machine(self) -> Machine: ...

    @property
    def monitor(self) -> str: ...  # one of geometry.MODES
    @property
    def flashing(self) -> bool: ...
    @property
    def display(self) -> Display: ...

    @property
    def pointer_shown(self) -> bool: ...
    @property
    def needs_system_pointer(self) -> bool:
        """Whether the program has put its own pointer away until the mouse is moved."""

    @property
    def unsaved(self) -> str:
        """Why something could not be saved, or nothing if all is saved."""

    @property
    def awaits_hint(self) -> bool:
        """Whether input is refused until a hint has been worked out."""

    def icon(self) -> tuple[Bitmap, list[int]]:
        """The window's icon, in at most 16 colours, and the 24-bit colours that it indexes."""

    def step(self, events: list[Event]) -> None:
        """Run one frame."""

    def draw(self) -> None:
        """Bring the machine's picture up to date. Skipping it changes nothing else."""

    def text(self) -> list[str]:
        """What the last draw() wrote."""

    def spots(self) -> dict[str, Rect]:
        """The places that can be used right now."""

    def target_at(self, x: int, y: int) -> Target:
        """What a click there would act on."""

    def reading(self) -> Reading:
        """The screen in plain words."""

    def take_news(self) -> list[str]:
        """What has happened since the last call, and then what is asked, if that is new."""

    def reveal(self, spot: str) -> str:
        """For a script: bring a spot into view if it is on another page, and give its name now."""

    def small_buttons(self) -> list[SmallButton]: ...
    def bookmark(self) -> str:
        """The game on the table, and the settings given for this run, for a start in its place."""

    def ask_to_leave(self) -> None:
        """Finish, unless something is unsaved: then the player is asked first, once."""

    def close(self) -> None:
        """Save whatever is not saved yet."""


def picture_of(program: Program) -> Bitmap:
    """What the program shows now, at the machine's size."""
    program.draw()
    machine, lines = program.machine, program.display.scanlines()
    pixels = b"".join(line * (machine.height // len(lines)) for line in lines)
    return Bitmap(machine.width, machine.height, pixels)
