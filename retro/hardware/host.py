"""The window, its input and its sound: the only module that imports Pyxel."""

import atexit
import os
import signal
import sys
from functools import cache
from typing import cast

import pyxel

from retro.hardware.bitmap import Bitmap
from retro.hardware.events import PAD_BUTTONS, Button, Drop, Event, Key, Move
from retro.hardware.program import Image, Machine, Program
from retro.hardware.sound import Voice

IN_BROWSER = sys.platform == "emscripten"

_HEX_DIGITS = b"0123456789abcdef"
_STICK_THRESHOLD = 16_000
_SHORTCUTS = {("CTRL", "Z"): "UNDO", ("CTRL", "Y"): "AGAIN", ("SHIFT", "TAB"): "PRIOR"}
_PAD = {
    pyxel.GAMEPAD1_BUTTON_A: "PAD_A",
    pyxel.GAMEPAD1_BUTTON_B: "PAD_B",
    pyxel.GAMEPAD1_BUTTON_X: "PAD_X",
    pyxel.GAMEPAD1_BUTTON_Y: "PAD_Y",
    pyxel.GAMEPAD1_BUTTON_LEFTSHOULDER: "PAD_L",
    pyxel.GAMEPAD1_BUTTON_RIGHTSHOULDER: "PAD_R",
    pyxel.GAMEPAD1_BUTTON_START: "PAD_START",
    pyxel.GAMEPAD1_BUTTON_BACK: "PAD_BACK",
    pyxel.GAMEPAD1_BUTTON_DPAD_UP: "UP",
    pyxel.GAMEPAD1_BUTTON_DPAD_DOWN: "DOWN",
    pyxel.GAMEPAD1_BUTTON_DPAD_LEFT: "LEFT",
    pyxel.GAMEPAD1_BUTTON_DPAD_RIGHT: "RIGHT",
}


def new_image(width: int, height: int) -> Image:
    return cast(Image, pyxel.Image(width, height))


def image_of(bitmap: Bitmap) -> Image:
    """Pyxel loads only hex digits, so colours go in fifteen at a time, recoloured on the way."""
    width, height, pixels = bitmap
    image, layer = pyxel.Image(width, height), pyxel.Image(width, height)
    for base in range(0, max(pixels), 15):
        digits = pixels.translate((b"0" * base + _HEX_DIGITS).ljust(256, b"0")[:256]).decode()
        layer.set(0, 0, [digits[start : start + width] for start in range(0, len(pixels), width)])
        for digit in range(1, 16):
            image.pal(digit, base + digit)
        image.blt(0, 0, layer, 0, 0, width, height, 0)
    image.pal()
    return cast(Image, image)


def picture_of(machine: Machine) -> Bitmap:
    """What the monitor shows, as indices into the machine's palette."""
    pixels = bytes(cast(pyxel.Image, machine.picture).data_ptr())
    return Bitmap(machine.width, machine.height, pixels)


@cache
def _key_codes() -> dict[str, int]:
    return {name[4:]: getattr(pyxel, name) for name in dir(pyxel) if name.startswith("KEY_")}


def is_key(name: str) -> bool:
    return name in _key_codes() or name in PAD_BUTTONS


class Controls:
    """Reads the keyboard, mouse and gamepad as events."""

    def __init__(self) -> None:
        self._names = {code: name for name, code in _key_codes().items()}
        self._held: dict[int, str] = {}
        self._position: tuple[int, int] | None = None
        self._stick: str | None = None
        self._buttons_down = [False, False]  # left and right

    def poll(self) -> list[Event]:
        dropped = [] if IN_BROWSER else [Drop(path) for path in pyxel.dropped_files]
        return [*self._keys(), *self._stick_moves(), *self._mouse(), *dropped]

    def _keys(self) -> list[Event]:
        # input_keys keeps the order within a frame. Typed text would play the pad's 2 twice.
        pressed = [(code, self._name(code)) for code in pyxel.input_keys]
        pressed += [(code, name) for code, name in _PAD.items() if pyxel.btnp(code)]
        events: list[Event] = []
        for code, name in pressed:
            if name:
                self._held[code] = name
                events.append(Key(name))
        for code in [code for code in self._held if not pyxel.btn(code)]:
            events.append(Key(self._held.pop(code), down=False))
        return events

    def _name(self, code: int) -> str | None:
        """None for a key pressed with Alt, Ctrl or Cmd, which belongs to the desktop."""
        name = self._names.get(code, "")
        if _is_down(pyxel.KEY_ALT):
            return None
        if _is_down(pyxel.KEY_CTRL) or _is_down(pyxel.KEY_GUI):
            return _SHORTCUTS.get(("CTRL", name))
        return _SHORTCUTS.get(("SHIFT", name), name) if _is_down(pyxel.KEY_SHIFT) else name

    def _stick_moves(self) -> list[Event]:
        x, y = pyxel.btnv(pyxel.GAMEPAD1_AXIS_LEFTX), pyxel.btnv(pyxel.GAMEPAD1_AXIS_LEFTY)
        tilt, direction = max((-x, "LEFT"), (x, "RIGHT"), (-y, "UP"), (y, "DOWN"))
        was, self._stick = self._stick, direction if tilt > _STICK_THRESHOLD else None
        if was == self._stick:
            return []
        return [Key(name, down) for name, down in ((was, False), (self._stick, True)) if name]

    def _mouse(self) -> list[Event]:
        was, self._position = self._position, (pyxel.mouse_x, pyxel.mouse_y)
        events: list[Event] = [Move(*self._position)] if was not in (None, self._position) else []
        for code, right in ((pyxel.MOUSE_BUTTON_LEFT, False), (pyxel.MOUSE_BUTTON_RIGHT, True)):
            changes = [True] * pyxel.btnp(code) + [False] * pyxel.btnr(code)
            # A quick click brings both changes in one frame, and btn() does not tell their order.
            for down in reversed(changes) if self._buttons_down[right] else changes:
                self._buttons_down[right] = down
                events.append(Button(*self._position, down, right))
        return events


def _is_down(code: int) -> bool:
    return pyxel.btn(code) or pyxel.btnp(code) or pyxel.btnr(code)


@cache
def _sound(voice: Voice) -> pyxel.Sound:
    sound = pyxel.Sound()
    sound.set(voice.notes, voice.tones, voice.volumes, voice.effects, voice.speed)
    return sound


class Window:
    """Runs a program in Pyxel's window, of which a process has only one."""

    def __init__(self, program: Program, headless: bool = False) -> None:
        self._program = program
        self._palette: list[int] = []
        self._fullscreen = False
        if IN_BROWSER:
            self._open(None, headless=False)
        else:
            self._open_on_desktop(headless)
        self._controls = Controls()

    def _open(self, scale: int | None, headless: bool) -> None:
        machine = self._program.machine
        pyxel.init(
            machine.width,
            machine.height,
            title=self._program.title,
            fps=machine.fps,
            quit_key=pyxel.KEY_NONE,
            display_scale=scale,
            capture_sec=0,  # GIF recording would more than double the memory
            headless=headless,
        )

    def _open_on_desktop(self, headless: bool) -> None:
        from retro.hardware import desktop

        machine, folder = self._program.machine, os.getcwd()  # noqa: PTH109
        if headless:
            os.environ["SDL_AUDIODRIVER"] = "dummy"
        else:
            signal.signal(signal.SIGINT, signal.SIG_DFL)  # so that SDL makes Ctrl-C a clean quit
        with desktop.engine_silenced():
            library = sys.modules["pyxel.pyxel_binding"].__file__ or ""
            scale = 1 if headless else desktop.largest_scale(machine.width, machine.height, library)
            try:
                self._open(scale, headless)
            except BaseException as panic:  # the engine fails with a Rust panic, not an Exception
                raise desktop.NoWindow(f"Pyxel cannot open a window: {panic}") from None
        os.chdir(folder)  # Pyxel has moved to this file's folder
        if not headless:
            icon, colours = self._program.icon()
            pyxel.colors[:] = colours
            pyxel.icon([row.hex()[1::2] for row in icon.rows()], 4)

    def run(self) -> None:
        """On the desktop this never returns: closing the window ends the process."""
        if not IN_BROWSER:
            atexit.register(self._program.close)
        pyxel.run(self.update, self.draw)

    def events(self) -> list[Event]:
        return self._controls.poll()

    def fill_screen(self, wanted: bool) -> None:
        pyxel.fullscreen(wanted)

    def update(self) -> None:
        program = self._program
        program.step(self.events())
        self.play_sounds()
        if program.fullscreen != self._fullscreen:
            self._fullscreen = program.fullscreen
            self.fill_screen(self._fullscreen)
        if program.finished and not IN_BROWSER:
            pyxel.quit()

    def play_sounds(self) -> None:
        voices = self._program.machine.voices
        for voice in voices:
            if not IN_BROWSER:  # there we keep to the engine's long-standing core
                pyxel.channels[voice.channel].detune = voice.detune
            pyxel.play(voice.channel, _sound(voice))
        voices.clear()

    def draw(self) -> None:
        self._program.draw()
        machine = self._program.machine
        if machine.palette != self._palette:
            self._palette = list(machine.palette)
            pyxel.colors[:] = self._palette
        pyxel.blt(0, 0, cast(pyxel.Image, machine.picture), 0, 0, machine.width, machine.height)
