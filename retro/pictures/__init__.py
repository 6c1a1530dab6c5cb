"""Reads and writes picture files, and fits pictures to a size and a palette."""

from retro.pictures.files import encode, load, save
from retro.pictures.picture import BadPicture, Steps, finished

__all__ = ["BadPicture", "Steps", "encode", "finished", "load", "save"]
