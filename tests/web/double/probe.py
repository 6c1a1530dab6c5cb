"""Runs in the browser, and lets a test run frames and look at the program."""

import json
import sys  # noqa: F401
import zlib  # noqa: F401

import pyxel
from playouts import playout  # noqa: F401

from retro.machines.program import picture_of  # noqa: F401

window = pyxel.rig_update.__wrapped__.__self__
program = window.program
store = program.store


def finished(game):
    return len(program.games.results(game).history.games)


def frames(count):
    pyxel.rig_frames(count)


def until(condition, limit=5000):
    for _ in range(0, limit, 10):
        if condition():
            return
        frames(10)
    raise AssertionError(f"waited in vain at: {program.text()}")


def picture():
    """The machine's picture on the engine's screen, and the machine's own size."""
    return [*window.monitor.layout.picture, program.machine.width, program.machine.height]


def table():
    return getattr(program.screens[0], "table", program.screens[0])


def match():
    return getattr(table(), "attempt", table()).match


def ask(source):
    return json.dumps(eval(source))
