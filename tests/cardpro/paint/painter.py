"""Someone at the paint screen."""

from retro.cardpro.paint.canvas import cell_rect
from tools.player import Player

CELLS = [(x, y) for y in range(44) for x in range(32)]


def in_the_paint_program(store=None, kind=Player):
    player = kind(store=store)
    player.use("start", "paint")
    player.until(lambda: "canvas" in player.spots)
    return player


def to(cell):
    return "move {} {}".format(*cell_rect(cell).centre)


def stroke(player, *cells, button="left"):
    player.do(to(cells[0]), f"press {button}", *map(to, cells[1:]), f"release {button}")


def shown(player):
    return player.app.screens[0].brush.picture


def changes(before, after):
    """The new colour of every cell that differs."""
    return {cell: new for cell, old, new in zip(CELLS, before, after, strict=True) if old != new}
