"""Runs a program in a window on the desktop."""

import atexit
import gc
import os
import signal
import threading
from collections.abc import Callable
from typing import TypeVar

import pyxel

from retro.hosts import reopening, sdl, system
from retro.hosts.clipboard import Clipboard
from retro.hosts.engine_clock import EngineClock, rounding_up_after
from retro.hosts.window import Window
from retro.machines.events import Button, Drop, Event, Key, Move
from retro.machines.geometry import Size, window_size
from retro.machines.program import Program
from retro.support.streams import report_unsaved

Loaded = TypeVar("Loaded")


def connect(meanwhile: Callable[[], Loaded]) -> Loaded:
    """Connect to the display while another thread imports the program. Raises NoWindow."""
    loaded: list[Loaded] = []

    def load() -> None:
        loaded.append(meanwhile())
        # Pyxel's init imports this to find its caller, and then resolves every module's path.
        import inspect

        inspect.getmodule(inspect.currentframe())

    thread = threading.Thread(target=load)
    gc.disable()  # A start makes many objects and drops few, so collecting would only waste time.
    with system.engine_silenced():
        thread.start()
        try:
            system.room()
        finally:
            thread.join()
    gc.freeze()
    gc.enable()
    return loaded[0] if loaded else meanwhile()  # If the thread failed, its fault is raised here.


class DesktopWindow(Window):
    def __init__(self, program: Program) -> None:
        """Raises NoWindow."""
        folder = system.working_folder()
        signal.signal(signal.SIGINT, signal.SIG_DFL)  # so that SDL makes Ctrl-C a clean quit
        with system.engine_silenced():
            size = _opening_size(program, system.room())
            self._report = None if sdl.is_reachable() else system.WindowReport(size)
            try:
                super().__init__(program, size)
            except BaseException as panic:  # the engine fails with a Rust panic, not an Exception
                raise system.NoWindow(f"Pyxel cannot open a window: {panic}") from None
        os.chdir(folder)  # Pyxel has moved to its caller's folder
        program.host = program.host._replace(sharer=Clipboard())
        self._closing = sdl.filter_events(holds_closing=lambda: bool(program.unsaved))
        self._clock = EngineClock(program.machine.fps)
        self._waiting: list[Event] = []
        self._kept_size = self._latest_size = size
        self._frames_at_size = 0
        icon, colours = program.icon()
        pyxel.colors[:] = colours
        pyxel.icon([row.hex()[1::2] for row in icon.rows()], 4)

    def run(self) -> None:
        """This never returns: closing the window ends the process."""
        atexit.register(self._close)
        pyxel.run(rounding_up_after(self.update), rounding_up_after(self.draw))

    def _close(self) -> None:
        self._keep_size()
        self.program.close()
        report_unsaved(self.program.unsaved)

    def events(self) -> list[Event]:
        return [*super().events(), *map(Drop, pyxel.dropped_files)]

    def size(self) -> Size | None:
        return self._report.size(self._fullscreen) if self._report else sdl.window_size()

    def set_fullscreen(self, wanted: bool) -> None:
        pyxel.fullscreen(wanted)

    def is_fullscreen(self) -> bool | None:
        return sdl.is_fullscreen()

    def step(self, events: list[Event]) -> None:
        self._waiting += events
        if any(map(self._shows_player, events)):
            self._clock.note_input()
        for _ in range(self._clock.frames_due()):
            waiting, self._waiting = self._waiting, []
            self.program.step(waiting)

    def _shows_player(self, event: Event) -> bool:
        """A press is left to finish first, and the pointer is reported outside the window too."""
        if isinstance(event, Key | Button):
            return not event.down
        return isinstance(event, Move) and self.is_on_picture(event.x, event.y)

    def update(self) -> None:
        super().update()
        program = self.program
        self._watch_size()
        if self._closing.is_set():
            self._closing.clear()
            program.ask_to_leave()
        if program.finished:
            pyxel.quit()
        if self._clock.wants_new_window and not (self._waiting or program.unsaved):
            program.close()  # first, since a bookmark names the save as it was last written
            place = self._report.place() if self._report else sdl.window_place()
            reopening.reopen(program.bookmark(), None if self._fullscreen else place)

    def _watch_size(self) -> None:
        """A size is kept once it has lasted a second, since a full screen is left by stages."""
        size = None if self._fullscreen else self._size
        self._frames_at_size = self._frames_at_size + 1 if size == self._latest_size else 0
        self._latest_size = size
        if self._frames_at_size == self.program.machine.fps:
            self._keep_size()

    def _keep_size(self) -> None:
        if self._latest_size not in (None, self._kept_size):
            self.program.window_size = self._kept_size = self._latest_size


def _opening_size(program: Program, room: Size | None) -> Size | None:
    if size := program.window_size:
        return (min(size[0], room[0]), min(size[1], room[1])) if room else size
    return room and window_size(program.display.signal, room, program.monitor)
