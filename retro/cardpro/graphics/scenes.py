"""The places where the games are played, as resources/cardpro/scenes.txt describes them."""

from functools import lru_cache
from typing import NamedTuple

from retro.cardpro.graphics import art, palette
from retro.cardpro.graphics.pen import Pen, Theme
from retro.machines.amiga import HEIGHT, WIDTH, Copper, gradient
from retro.machines.bitmap import Bitmap
from retro.machines.images import Image, Images
from retro.support import assets


class Scene(NamedTuple):
    theme: Theme
    copper: Copper
    picture: Image


def draw_scene(pen: Pen, game: str, bottom: int) -> None:
    """It also gives the pen the scene's colours for boxes and labels."""
    scene = _scene(pen.images, game)
    pen.theme = scene.theme
    pen.copper(_above(scene.copper, bottom))
    pen.stamp(scene.picture, 0, 0, WIDTH, bottom)


def draw_scenery(pen: Pen, section: str) -> None:
    """Add another section's pictures to the scene that has been drawn."""
    pen.stamp(_scene(pen.images, section).picture, 0, 0, WIDTH, HEIGHT)


@lru_cache(maxsize=8)
def _above(copper: Copper, bottom: int) -> Copper:
    return tuple(move for move in copper if move[0] < bottom)


def _steps(name: str) -> list[list[str]]:
    steps = []
    for line in assets.sections("cardpro/scenes.txt")[name].splitlines():
        if (words := line.partition("#")[0].split()) and words[0] == "scene":
            steps += _steps(words[1])
        elif words:
            steps.append(words)
    return steps


@lru_cache(maxsize=2)
def _scene(images: Images, game: str) -> Scene:
    theme, picture = Theme(), images.new(WIDTH, HEIGHT)
    copper: Copper = ()
    for step in _steps(game):
        match step:
            case ["colours", *names]:
                theme = Theme(*map(palette.NAMES.index, names))
            case ["copper", register, top, lines, *colours]:
                blend = (int(colour, 16) for colour in colours)
                copper += gradient(palette.NAMES.index(register), int(top), int(lines), *blend)
            case ["tile", name, top, lines]:
                _tile(picture, images, art.picture("scenery", name), int(top), int(lines))
            case ["art", name, x, y]:
                _put(picture, images, art.picture("scenery", name), int(x), int(y))
            case ["pair", name, x, y]:
                _put(picture, images, part := art.picture("scenery", name), int(x), int(y))
                _put(picture, images, _mirrored(part), WIDTH - int(x) - part.width, int(y))
            case _:
                raise ValueError(f"scenes.txt: cannot draw {' '.join(step)!r}")
    return Scene(theme, copper, picture)


def _mirrored(part: Bitmap) -> Bitmap:
    return part._replace(pixels=b"".join(row[::-1] for row in part.rows()))


def _put(picture: Image, images: Images, part: Bitmap, x: int, y: int) -> None:
    picture.blt(x, y, images.sprite(part), 0, 0, part.width, part.height, 0)


def _tile(picture: Image, images: Images, part: Bitmap, top: int, lines: int) -> None:
    for y in range(top, top + lines, part.height):
        for x in range(0, WIDTH, part.width):
            rows = min(part.height, top + lines - y)
            picture.blt(x, y, images.sprite(part), 0, 0, part.width, rows, 0)
