"""Keeps a page's words in step with the program, and takes the presses of its buttons."""

import json

from retro.hosts.page import Page
from retro.machines.bitmap import Rect
from retro.machines.events import Button, Event, Move
from retro.machines.program import Program

WAIT, UNAVAILABLE = "Not yet. Try again in a moment.", "That cannot be used now."
_FRAMES_BETWEEN_LOOKS = 5


class Narrator:
    def __init__(self, program: Program, page: Page) -> None:
        self._program, self._page = program, page
        self._frames_since_look = 0
        self._had_input = False
        self._signs: object = None
        self._shown = self._refusal = ""
        self._rects: dict[str, Rect] = {}

    def presses(self) -> list[Event]:
        """A button that was chosen by its name cannot have been missed, so this is no slip."""
        if not (name := self._page.takePress()):
            return []
        spots = self._program.spots()
        rect = spots.get(name) or self._rects.get(name)
        if name not in spots:
            self._refusal = UNAVAILABLE if len(spots) > 1 else WAIT
            # The click is made all the same, because it stops a demo. It must not hit another spot.
            if rect and any(spot.holds(*rect.centre) for spot in spots.values()):
                return []
        if not rect:
            return []
        press = Button(*rect.centre, down=True, deliberate=True)
        return [Move(*rect.centre), press, press._replace(down=False)]

    def step(self, events: list[Event], picture: Rect | None) -> None:
        """Call it after each frame, with that frame's events and the picture's place."""
        self._frames_since_look += 1
        if any(not isinstance(event, Move) for event in events):
            self._had_input = True  # This frame may have made a move and saved it, which is enough.
        elif self._frames_since_look >= _FRAMES_BETWEEN_LOOKS:
            self._frames_since_look = 0
            self._look(picture)

    def _look(self, picture: Rect | None) -> None:
        """A reading is dear to build, so it waits for some sign of a change."""
        program = self._program
        news = [*filter(None, [self._refusal]), *program.take_news()]
        signs = picture, program.spots(), [*program.text()]
        if news or self._had_input or signs != self._signs:
            self._show_reading(picture)
        if news:
            self._page.announce(json.dumps(news))
        self._signs, self._had_input, self._refusal = signs, False, ""

    def _show_reading(self, picture: Rect | None) -> None:
        machine, reading = self._program.machine, self._program.reading()
        text = json.dumps([picture, (machine.width, machine.height), reading])
        if text != self._shown:
            self._shown = text
            self._rects = {control.name: control.rect for control in reading.controls}
            self._page.showReading(text)
