"""Runs a program in a window on the desktop."""

import atexit
import gc
import os
import signal
import threading
from collections.abc import Callable
from typing import TypeVar

import pyxel

from retro.hosts import sdl, system
from retro.hosts.window import Window
from retro.machines.events import Drop, Event
from retro.machines.geometry import Size, window_size
from retro.machines.program import Program

Loaded = TypeVar("Loaded")


def connect(meanwhile: Callable[[], Loaded]) -> Loaded:
    """Connect to the display while another thread imports the program. Raises NoWindow."""
    loaded: list[Loaded] = []
    thread = threading.Thread(target=lambda: loaded.append(meanwhile()))
    gc.disable()  # a start makes much and drops little
    with system.engine_silenced():
        thread.start()
        try:
            system.room()
        finally:
            thread.join()
    gc.freeze()
    gc.enable()
    return loaded[0] if loaded else meanwhile()  # so that a fault is raised here


class DesktopWindow(Window):
    def __init__(self, program: Program) -> None:
        """Raises NoWindow."""
        folder = os.getcwd()  # noqa: PTH109
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # so that SDL makes Ctrl-C a clean quit
        with system.engine_silenced():
            room = system.room()
            size = room and window_size(program.display.signal, room, program.monitor)
            self._report = None if sdl.is_reachable() else system.WindowReport()
            try:
                super().__init__(program, size)
            except BaseException as panic:  # the engine fails with a Rust panic, not an Exception
                raise system.NoWindow(f"Pyxel cannot open a window: {panic}") from None
        os.chdir(folder)  # Pyxel has moved to its caller's folder
        sdl.filter_keys()
        icon, colours = program.icon()
        pyxel.colors[:] = colours
        pyxel.icon([row.hex()[1::2] for row in icon.rows()], 4)

    def run(self) -> None:
        """This never returns: closing the window ends the process."""
        atexit.register(self.program.close)
        super().run()

    def events(self) -> list[Event]:
        return [*super().events(), *map(Drop, pyxel.dropped_files)]

    def size(self) -> Size | None:
        return self._report.size(self.program.fullscreen) if self._report else sdl.window_size()

    def set_fullscreen(self, wanted: bool) -> None:
        pyxel.fullscreen(wanted)

    def is_fullscreen(self) -> bool | None:
        return sdl.is_fullscreen()

    def update(self) -> None:
        super().update()
        if self.program.finished:
            pyxel.quit()
