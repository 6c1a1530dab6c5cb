"""Reads the pictures in resources/cardpro/art.

A sheet is text: ': name' starts a picture, and each row below it has one palette letter a pixel.
"""

from functools import cache

from retro.cardpro.graphics import palette
from retro.machines.bitmap import Bitmap
from retro.support import assets

BACKS = ("lattice", "boing", "sunset", "deco")

_REGISTERS = bytes.maketrans(palette.LETTERS.encode(), bytes(range(len(palette.LETTERS))))


@cache
def picture(sheet: str, name: str) -> Bitmap:
    rows = assets.content(assets.sections(f"cardpro/art/{sheet}.txt")[name])
    letters = "".join(rows)
    if len({len(row) for row in rows}) != 1 or not set(letters) <= set(palette.LETTERS):
        raise ValueError(f"{name} in {sheet}.txt is not a rectangle of palette letters")
    return Bitmap(len(rows[0]), len(rows), letters.encode().translate(_REGISTERS))


def as_card(pixels: bytes) -> Bitmap:
    """A picture of a card's size, with its corners rounded off like those of the faces."""
    blank = picture("cards", "blank")
    if len(pixels) != len(blank.pixels):
        raise ValueError(f"a card is {blank.width} by {blank.height} pixels")
    cut = bytes(
        pixel if paper else palette.BACKDROP
        for pixel, paper in zip(pixels, blank.pixels, strict=True)
    )
    return blank._replace(pixels=cut)
