"""Pyxel's images, for the machines. They need no window."""

from functools import lru_cache
from typing import cast

import pyxel

from retro.machines.bitmap import Bitmap
from retro.machines.images import Image

_HEX_DIGITS = b"0123456789abcdef"


class PyxelImages:
    @staticmethod
    def new(width: int, height: int) -> Image:
        return cast(Image, pyxel.Image(width, height))

    @staticmethod
    @lru_cache(maxsize=512)
    def sprite(bitmap: Bitmap) -> Image:
        """Pyxel loads only hex digits, so colours go in fifteen at a time, and are recoloured."""
        width, height, pixels = bitmap
        image, layer = pyxel.Image(width, height), pyxel.Image(width, height)
        rows = bitmap.rows()
        for base in range(0, max(pixels), 15):
            to_digits = (b"0" * base + _HEX_DIGITS).ljust(256, b"0")[:256]
            layer.set(0, 0, [row.translate(to_digits).decode() for row in rows])
            for digit in range(1, 16):
                image.pal(digit, base + digit)
            image.blt(0, 0, layer, 0, 0, width, height, 0)
        image.pal()
        return cast(Image, image)

    @staticmethod
    def pixels(image: Image) -> bytes:
        return bytes(cast(pyxel.Image, image).data_ptr())


IMAGES = PyxelImages()
