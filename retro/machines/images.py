"""The images that a host lends to a machine, to draw on."""

from collections.abc import Hashable
from typing import Protocol

from retro.machines.bitmap import Bitmap


class Image(Protocol):
    """All that the machines may ask of a Pyxel image."""

    def set(self, x: int, y: int, data: list[str]) -> None: ...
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


class Images(Hashable, Protocol):
    def new(self, width: int, height: int) -> Image: ...
    def sprite(self, bitmap: Bitmap) -> Image:
        """An image of the bitmap, which is shared and must not be drawn on."""

    def pixels(self, image: Image) -> bytes: ...
