"""Runs a program in Pyxel's frame loop: what a desktop window and a browser tab share."""

from abc import ABC, abstractmethod
from typing import cast

import pyxel

from retro.hosts import audio
from retro.hosts.controls import Controls
from retro.machines.events import Event
from retro.machines.images import Image
from retro.machines.program import Program


class Window(ABC):
    """A process has only one."""

    can_detune = False

    def __init__(self, program: Program, scale: int | None = None) -> None:
        self.program = program
        self._palette: list[int] = []
        self._fullscreen = False
        machine = program.machine
        pyxel.init(
            machine.width,
            machine.height,
            title=program.title,
            fps=machine.fps,
            quit_key=pyxel.KEY_NONE,
            display_scale=scale,
            capture_sec=0,  # GIF recording would more than double the memory
        )
        self.controls = Controls()

    def run(self) -> None:
        pyxel.run(self.update, self.draw)

    def events(self) -> list[Event]:
        return self.controls.poll()

    @abstractmethod
    def set_fullscreen(self, wanted: bool) -> None: ...
    @abstractmethod
    def is_fullscreen(self) -> bool | None:
        """None if that is not known, or is about to change."""

    def update(self) -> None:
        program = self.program
        if self.is_fullscreen() not in (None, self._fullscreen):  # the system has changed it
            program.fullscreen = self._fullscreen = not self._fullscreen
        program.step(self.events())
        for voice in program.machine.voices:
            audio.play(voice, self.can_detune)
        program.machine.voices.clear()
        if program.fullscreen != self._fullscreen:
            self._fullscreen = program.fullscreen
            self.set_fullscreen(self._fullscreen)

    def draw(self) -> None:
        self.program.draw()
        display = self.program.display
        display.draw_on(cast(Image, pyxel.screen))
        if display.palette != self._palette:
            self._palette = list(display.palette)
            pyxel.colors[:] = self._palette
