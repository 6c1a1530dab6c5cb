"""What the host and the script driver need of a machine, and of a program that runs on it."""

from typing import Protocol

from retro.hardware.bitmap import Bitmap, Rect
from retro.hardware.events import Event
from retro.hardware.sound import Voice


class Image(Protocol):
    """All that the machines may ask of a Pyxel image."""

    def cls(self, col: int) -> None: ...
    def rect(self, x: float, y: float, w: float, h: float, col: int) -> None: ...
    def pal(self, col1: int = ..., col2: int = ...) -> None: ...
    def blt(
        self,
        x: float,
        y: float,
        img: "Image",
        u: float,
        v: float,
        w: float,
        h: float,
        colkey: int = ...,
    ) -> None: ...


class Machine(Protocol):
    width: int
    height: int
    fps: int
    picture: Image  # what the monitor shows, as indices into the palette
    palette: list[int]  # 24-bit colours, at most 256
    voices: list[Voice]  # sounds that have begun since the host last took them


class Program(Protocol):
    title: str
    finished: bool  # the user has left

    @property
    def machine(self) -> Machine: ...

    @property
    def fullscreen(self) -> bool: ...

    @property
    def pointer_shown(self) -> bool: ...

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

    def close(self) -> None:
        """Save whatever is not saved yet."""
