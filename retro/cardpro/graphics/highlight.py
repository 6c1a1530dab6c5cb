"""A card that is lit up. Its paper turns gold, which shows even on the edge of a fan."""

from functools import cache

from retro.cardpro.graphics import faces, palette as c
from retro.cards import Card
from retro.machines.bitmap import Bitmap

_GILDED = bytes.maketrans(bytes([c.WHITE]), bytes([c.GOLD]))


@cache
def lit_face(card: Card, four_colour: bool) -> Bitmap:
    face = faces.face(card, four_colour)
    return face._replace(pixels=face.pixels.translate(_GILDED))
