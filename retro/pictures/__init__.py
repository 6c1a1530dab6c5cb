"""Reads and writes picture files, and fits pictures to a size and a palette."""

from retro.pictures.files import encode, load, save
from retro.pictures.picture import BadPicture

__all__ = ["BadPicture", "encode", "load", "save"]
