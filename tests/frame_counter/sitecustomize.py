"""Python runs this first in a test's window. It adds a byte to a file in each frame."""

import os

import pyxel

run = pyxel.run


def counting(update, draw):
    file = os.open(os.environ["FRAMES_FILE"], os.O_WRONLY | os.O_APPEND)
    run(lambda: (os.write(file, b"."), update()), draw)


pyxel.run = counting
