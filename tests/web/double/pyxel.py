"""Stands in for Pyxel's wasm engine, with only the calls that the programs may make there.

The real `cli.py` goes beside it, and `constants.json` holds the real engine's constants.
"""

import ctypes
import json
import re
import sys
from functools import cache
from pathlib import Path
from types import SimpleNamespace

_constants = Path(__file__).with_name("constants.json")
globals().update(json.loads(_constants.read_text()) if _constants.exists() else {})

colors = []
input_keys = []
mouse_x = mouse_y = 0

screen = rig_update = rig_draw = _fps = _title = _window = None
_held, _pressed, _released = set(), set(), set()
_values, _queue, rig_played = {}, [], []
_whole_scale = False
_placed = 0, 0, 1
_pointer = _reported_pointer = 0, 0


class _Unwind(BaseException):
    """The real `run` throws, to hand control back to the browser."""


class Image:
    def __init__(self, width, height):
        self.width, self.height = width, height
        self.rig_pixels = bytearray(width * height)
        self.pal()

    def data_ptr(self):
        return (ctypes.c_uint8 * len(self.rig_pixels)).from_buffer(self.rig_pixels)

    def set(self, x, y, data):
        for row, digits in enumerate(data, y):
            start = row * self.width + x
            self.rig_pixels[start : start + len(digits)] = bytes.fromhex("0" + "0".join(digits))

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
            self.rig_pixels[start : start + len(line)] = line

    def blt(self, x, y, img, u, v, w, h, colkey=None):
        assert min(w, h) >= 0, "the double does not flip"
        left, right = max(0, -x, -u), min(w, self.width - x, img.width - u)
        rows = range(max(0, -y, -v), min(h, self.height - y, img.height - v))
        length = right - left
        if length <= 0:
            return
        sources = [(v + row) * img.width + u + left for row in rows]
        targets = [(y + row) * self.width + x + left for row in rows]
        source = b"".join([img.rig_pixels[start : start + length] for start in sources])
        new = source.translate(self._palette)
        if colkey is not None:
            old = b"".join([self.rig_pixels[start : start + length] for start in targets])
            clear = int.from_bytes(source.translate((bytes(colkey) + b"\xff").ljust(256, b"\0")))
            new = (int.from_bytes(old) & clear | int.from_bytes(new) & ~clear).to_bytes(len(new))
        for row, start in enumerate(targets):
            self.rig_pixels[start : start + length] = new[row * length : (row + 1) * length]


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
    global screen, _fps, _placed
    assert screen is None, "init works once"
    screen, _fps = Image(width, height), fps
    _placed = rig_placing()
    globals()["title"](title)


def title(title):
    global _title
    _title = title
    if sys.platform == "emscripten":
        __import__("js").document.title = title


def resize(width, height):
    global screen
    screen = Image(width, height)


def integer_scale(enabled):
    global _whole_scale
    _whole_scale = enabled


def run(update, draw):
    global rig_update, rig_draw
    rig_update, rig_draw = update, draw
    raise _Unwind


def btn(key):
    """A key that is pressed and released within a frame is down for that frame."""
    assert not _is_analog(key)
    return key in _held or key in _pressed & _released


def btnp(key):
    assert not _is_analog(key)
    return key in _pressed


def btnr(key):
    assert not _is_analog(key)
    return key in _released


def btnv(key):
    assert _is_analog(key)
    return _values.get(key, 0)


def set_btn(key, state):
    (_pressed if state else _released).add(key)
    (_held.add if state else _held.discard)(key)
    if state and key < _constant("MOUSE_POS_X"):
        input_keys.append(key)


def set_btnv(key, val):
    global mouse_x, mouse_y
    x, y, scale = _placed
    if key == _constant("MOUSE_POS_X"):
        val = mouse_x = int((val - x) / scale)
    elif key == _constant("MOUSE_POS_Y"):
        val = mouse_y = int((val - y) / scale)
    _values[key] = val


def _constant(name):
    return globals().get(name)


@cache
def _is_analog(key):
    return any(re.search("_AXIS_|_POS_|_WHEEL_", n) and v == key for n, v in globals().items())


def play(ch, snd, *, loop=False):
    assert 0 <= ch < 4 and isinstance(loop, bool)
    rig_played.append(snd._notes)


def _pid_exists(pid):
    return False


# What the loader calls.


def rig_connect(window):
    global _window
    _window = window


def rig_placing():
    """The screen is centred in the window, and its scale never drops below 1."""
    width, height = map(int, _window()) if _window else (screen.width, screen.height)
    scale = min(width / screen.width, height / screen.height)
    scale = max(1, int(scale) if _whole_scale else scale)
    x, y = width - int(screen.width * scale), height - int(screen.height * scale)
    return [int(x / 2), int(y / 2), scale]


def rig_change(name, down):
    if (code := _constant(name) if isinstance(name, str) else name) is not None:
        _queue.append((code, down))


def rig_point(x, y):
    global _pointer
    _pointer = x, y


def rig_frames(count):
    """As on a slow machine, the updates run together, and the screen is placed only to draw it."""
    global _reported_pointer, _placed
    for _ in range(count):
        for changes in (_pressed, _released, input_keys):
            changes.clear()
        while _queue:
            set_btn(*_queue.pop(0))
        if _pointer != _reported_pointer:
            _reported_pointer = _pointer
            for axis, value in zip("XY", _pointer, strict=True):
                set_btnv(_constant(f"MOUSE_POS_{axis}"), value)
        rig_update()
    _placed = rig_placing()
    rig_draw()


def rig_picture():
    rgba = bytearray(b"\xff" * 4 * len(screen.rig_pixels))
    for channel, shift in enumerate((16, 8, 0)):
        levels = bytes(colour >> shift & 255 for colour in colors)
        rgba[channel::4] = screen.rig_pixels.translate(levels.ljust(256, b"\0"))
    return rgba
