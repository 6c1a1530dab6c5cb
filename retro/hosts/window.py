"""Runs a program in Pyxel's frame loop: what a desktop window and a browser tab share."""

from abc import ABC, abstractmethod
from typing import cast

import pyxel

from retro.hosts import audio
from retro.hosts.controls import Controls
from retro.machines.bitmap import Rect
from retro.machines.events import Event
from retro.machines.geometry import Layout, Size
from retro.machines.images import Image
from retro.machines.monitor import Monitor
from retro.machines.program import Program


def has_monitor() -> bool:
    """Whether the engine has the calls that a monitor needs."""
    calls = (pyxel, "resize"), (pyxel, "integer_scale"), (pyxel.Image, "data_ptr")
    return all(hasattr(*call) for call in calls)


class Window(ABC):
    """A process has only one.

    Pyxel's screen is kept at the window's size, so that the monitor draws every pixel. Where that
    size is not known, the screen is the machine's, which Pyxel enlarges and never crops.
    """

    def __init__(self, program: Program, size: Size | None) -> None:
        self.program = program
        self._palette: list[int] = []
        self._fullscreen = False
        self._unsaved = ""
        self.monitor: Monitor | None = None
        self._monitor_for: object = None
        self._wants_whole_scale = self._scale_is_whole = False
        machine = program.machine
        self._size = self._at_least_the_machines(size) if size and has_monitor() else None
        pyxel.init(
            *(self._size or (machine.width, machine.height)),
            title=program.title,
            fps=machine.fps,
            quit_key=pyxel.KEY_NONE,
            display_scale=1 if self._size else None,
            capture_sec=0,  # GIF recording would more than double the memory
        )
        self.controls = Controls(self._to_machine)

    def events(self) -> list[Event]:
        return self.controls.poll()

    @abstractmethod
    def size(self) -> Size | None:
        """The window's, if it can be learnt."""

    def has_even_pixels(self) -> bool:
        """Whether each of the window's pixels is a whole number of the display's."""
        return True

    @abstractmethod
    def set_fullscreen(self, wanted: bool) -> None: ...

    @abstractmethod
    def is_fullscreen(self) -> bool | None:
        """None if that is not known, or is about to change."""

    def step(self, events: list[Event]) -> None:
        self.program.step(events)

    def update(self) -> None:
        program = self.program
        self._follow_window()
        if self.is_fullscreen() not in (None, self._fullscreen):  # the system has changed it
            program.fullscreen = self._fullscreen = not self._fullscreen
        self.step(self.events())
        self.play_sounds()
        if program.fullscreen != self._fullscreen:
            self._fullscreen = program.fullscreen
            self.set_fullscreen(self._fullscreen)
        if program.unsaved != self._unsaved:
            self._unsaved = program.unsaved
            self.show_unsaved(self._unsaved)

    def play_sounds(self) -> None:
        audio.play(*self.program.machine.voices)
        self.program.machine.voices.clear()

    def show_unsaved(self, cause: str) -> None:
        """In the title, which stands beside the button that closes the window."""
        title = self.program.title
        pyxel.title(f"Not saved: {cause} - {title}" if cause else title)

    def draw(self) -> None:
        # A slow machine runs several updates together, and Pyxel rescales only after them.
        self._scale_is_whole = self._wants_whole_scale
        self.program.draw()
        palette = self.program.display.palette
        if self.monitor:
            self.monitor.refresh(afterglow=self.program.flashing)
            palette = self.monitor.palette
        else:
            self.program.display.draw_on(cast(Image, pyxel.screen))
        if palette != self._palette:
            self._palette = list(palette)
            pyxel.colors[:] = self._palette
        if place := self.controls.position:
            is_needed = self.program.needs_system_pointer or not self.is_on_picture(*place)
            self.controls.show_system_pointer(is_needed)

    def layout(self) -> Layout:
        """Where the picture lies in the window. With no monitor, Pyxel enlarges it to fit."""
        if self.monitor:
            return self.monitor.layout
        machine = self.program.machine
        across, down = self.size() or (machine.width, machine.height)
        scale = max(1, min(across / machine.width, down / machine.height))
        width, height = int(scale * machine.width), int(scale * machine.height)
        return Layout(Rect((across - width) // 2, (down - height) // 2, width, height))

    def is_on_picture(self, x: int, y: int) -> bool:
        return 0 <= x < self.program.machine.width and 0 <= y < self.program.machine.height

    def _follow_window(self) -> None:
        """Before Pyxel notices a new size: resize() multiplies the window by the scale in use."""
        if not (has_monitor() and (size := self.size() or self._size)):
            return
        size = self._at_least_the_machines(size)
        source = size, self.program.monitor, self.has_even_pixels()
        if source == self._monitor_for:
            return
        pyxel.integer_scale(True)
        self._wants_whole_scale = True
        self._size = self._size or (0, 0)
        if size != self._size and not self._scale_is_whole:
            return
        if size != self._size:
            pyxel.resize(*size)
        self._size, self._monitor_for = size, source
        screen = memoryview(pyxel.screen.data_ptr()).cast("B")
        self.monitor = Monitor(self.program.display, screen, *source)

    def _at_least_the_machines(self, size: Size) -> Size:
        machine = self.program.machine
        return max(size[0], machine.width), max(size[1], machine.height)

    def _to_machine(self, x: int, y: int) -> tuple[int, int]:
        if not self.monitor:
            return x, y
        return self.monitor.layout.to_machine(self.program.display.signal, x, y)
