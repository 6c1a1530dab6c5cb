"""Stands in for Pyxel's wasm engine, with only the calls that the programs may make there.

The real `cli.py` goes beside it, and `constants.json` holds the real engine's constants.
"""

import ctypes
import json
import re
from pathlib import Path
from types import SimpleNamespace

_constants = Path(__file__).with_name("constants.json")
globals().update(json.loads(_constants.read_text()) if _constants.exists() else {})

colors = []
input_keys = []
mouse_x = mouse_y = 0

screen = _update = _draw = _fps = _title = None
_held, _pressed, _released = set(), set(), set()
_played = []
_whole_scale = False


class Image:
    def __init__(self, width, height):
        self.width, self.height = width, height
        self._pixels = bytearray(width * height)
        self.pal()

    def data_ptr(self):
        return (ctypes.c_uint8 * len(self._pixels)).from_buffer(self._pixels)

    def set(self, x, y, data):
        for row, digits in enumerate(data, y):
            start = row * self.width + x
            self._pixels[start : start + len(digits)] = bytes.fromhex("0" + "0".join(digits))

    def pal(self, col1=None, col2=None):
        if col1 is None:
            self._palette = bytearray(range(256))
        else:
            self._palette[col1] = col2

    def cls(self, col):
        self.rect(0, 0, self.width, self.height, col)

    def rect(self, x, y, w, h, col):
        left, right = max(x, 0), min(x + w, self.width)
        line = bytes([self._palette[col]]) * (right - left)
        for row in range(max(y, 0), min(y + h, self.height)):
            start = row * self.width + left
            self._pixels[start : start + len(line)] = line

    def blt(self, x, y, img, u, v, w, h, colkey=None):
        assert min(w, h) >= 0, "the double does not flip"
        left, right = max(0, -x, -u), min(w, self.width - x, img.width - u)
        rows = range(max(0, -y, -v), min(h, self.height - y, img.height - v))
        length = right - left
        if length <= 0:
            return
        sources = [(v + row) * img.width + u + left for row in rows]
        targets = [(y + row) * self.width + x + left for row in rows]
        source = b"".join([img._pixels[start : start + length] for start in sources])
        new = source.translate(self._palette)
        if colkey is not None:
            old = b"".join([self._pixels[start : start + length] for start in targets])
            clear = int.from_bytes(source.translate((bytes(colkey) + b"\xff").ljust(256, b"\0")))
            new = (int.from_bytes(old) & clear | int.from_bytes(new) & ~clear).to_bytes(len(new))
        for row, start in enumerate(targets):
            self._pixels[start : start + length] = new[row * length : (row + 1) * length]


class Sound:
    def set(self, notes, tones, volumes, effects, speed):
        assert re.fullmatch(r"(\s|r|[a-g][#-]?[0-4])*", notes.lower()), notes
        self._notes = notes

    def pcm(self, filename):
        self._notes = Path(filename).read_bytes()[:4].decode()


channels = [SimpleNamespace(gain=0.125, detune=0) for _ in range(4)]


def init(
    width,
    height,
    title=None,
    fps=30,
    quit_key=None,
    display_scale=None,
    capture_sec=10,
    headless=False,
):
    global screen, _fps, _title
    assert screen is None, "init works once"
    screen, _fps, _title = Image(width, height), fps, title


def resize(width, height):
    global screen
    screen = Image(width, height)


def integer_scale(enabled):
    global _whole_scale
    _whole_scale = enabled


def run(update, draw):
    global _update, _draw
    _update, _draw = update, draw


def btn(key):
    return key in _held


def btnp(key):
    return key in _pressed


def btnr(key):
    return key in _released


def btnv(key):
    return 0


def set_btn(key, state):
    (_held.add if state else _held.discard)(key)


def play(ch, snd):
    assert 0 <= ch < 4
    _played.append(snd._notes)


def _pid_exists(pid):
    return False


# What the loader calls.


def _change(name, down):
    code = globals().get(name) if isinstance(name, str) else name
    if code is None or down == (code in _held):
        return
    (_held.add if down else _held.discard)(code)
    (_pressed if down else _released).add(code)
    if down and not str(name).startswith("MOUSE_"):
        input_keys.append(code)


def _point(x, y):
    global mouse_x, mouse_y
    mouse_x, mouse_y = x, y


def _frames(count):
    for _ in range(count):
        _update()
        for changes in (_pressed, _released, input_keys):
            changes.clear()
    _draw()


def _picture():
    rgba = bytearray(b"\xff" * 4 * len(screen._pixels))
    for channel, shift in enumerate((16, 8, 0)):
        levels = bytes(colour >> shift & 255 for colour in colors)
        rgba[channel::4] = screen._pixels.translate(levels.ljust(256, b"\0"))
    return rgba
