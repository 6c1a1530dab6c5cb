"""A table's surroundings: the scene, the title bar, and the console with its words and buttons."""

from typing import NamedTuple

from retro.cardpro.graphics import SMALL, SYSTEM, Rect, fitting, palette as c
from retro.cardpro.graphics.pen import GOLD_SHINE, LEFT, RIGHT, Pen
from retro.cardpro.graphics.scenes import draw_scene
from retro.cardpro.ui import Spot, in_a_row
from retro.machines.amiga import HEIGHT, WIDTH

BAR_HEIGHT = 14
MENU_BUTTON, HELP_BUTTON = Rect(0, 0, 36, BAR_HEIGHT), Rect(284, 0, 36, BAR_HEIGHT)
DEAL_BUTTON, SETTINGS_BUTTON = Rect(196, 0, 73, BAR_HEIGHT), Rect(269, 0, 15, BAR_HEIGHT)
_SILVER_SHINE = (0xFFF, 0xCDF, 0x89C)
_BUTTONS_Y, _ENDING_TOP = 241, 213
Line = tuple[str, int]  # words, and their colour


class Ending(NamedTuple):
    heading: str
    summary: str
    won: bool = False
    lost: bool = False  # neither, in a game that has only a score
    glint: int = 0  # After a win, the heading's colours roll round by so many steps.

    @property
    def shine(self) -> tuple[int, ...]:
        colours = _SILVER_SHINE if self.lost else GOLD_SHINE
        turn = -self.glint % len(colours)
        return colours[turn:] + colours[:turn]


class Status(NamedTuple):
    """All that a console shows, apart from its buttons."""

    title: str
    note: str  # beside the deal number
    lines: list[Line]
    score: int
    ending: Ending | None


class Console:
    """Along the bottom of the screen. It grows upwards to hold the ending."""

    centre = 160, 113  # of the table, above an ending
    bar_end = DEAL_BUTTON.x  # The title and the note end here.

    def __init__(self, top: int = 227) -> None:
        self.top = top

    def edge(self, over: bool) -> int:
        return _ENDING_TOP if over else self.top

    def place(self, own: list[Spot], common: list[Spot]) -> list[Spot]:
        return in_a_row(own, 2, _BUTTONS_Y, LEFT, 2) + in_a_row(common, 318, _BUTTONS_Y, RIGHT, 2)

    def place_ending(self, buttons: list[Spot]) -> list[Spot]:
        crowded = sum(len(spot.label or "") for spot in buttons) > 32
        return in_a_row(buttons, 160, _BUTTONS_Y + 1, gap=2, padding=6 if crowded else 10)

    def place_details(self, details: Spot, buttons: list[Spot]) -> Spot:
        """It stands apart from the ending's buttons, which say what to do next."""
        return details._replace(rect=Rect(274, _ENDING_TOP + 3, 44, 14))

    def place_share(self, share: Spot, buttons: list[Spot]) -> Spot:
        return share._replace(rect=Rect(2, _ENDING_TOP + 3, 42, 14))

    def draw_background(self, pen: Pen, game: str, over: bool) -> None:
        pen.gradient(c.BACKDROP, 0, BAR_HEIGHT, 0x45B, 0x238, 0x114)
        draw_scene(pen, game, self.edge(over))

    def draw(self, pen: Pen, status: Status) -> None:
        pen.fill(Rect(0, 0, WIDTH, BAR_HEIGHT), c.BACKDROP)
        pen.fill(Rect(0, BAR_HEIGHT - 1, WIDTH, 1), c.BLACK)
        room = self.bar_end - 44 - SMALL.width(status.note)
        pen.text(status.title, 38, 3, c.GOLD, fitting(status.title, room))
        pen.text(status.note, self.bar_end - 2, 4, c.SKY, SMALL, RIGHT)
        self.draw_words(pen, status)

    def draw_standing(self, pen: Pen, standing: str, buttons_centred: bool) -> None:
        x, align = (3, LEFT) if buttons_centred else (190, RIGHT)
        pen.text(standing, x, _BUTTONS_Y + 4, c.SKY, SMALL, align)

    def draw_words(self, pen: Pen, status: Status) -> None:
        ending, top = status.ending, self.edge(status.ending is not None)
        pen.gradient(c.BACKDROP, top, HEIGHT - top, 0x227, 0x114, 0x002)
        pen.fill(Rect(0, top, WIDTH, HEIGHT - top), c.BACKDROP)
        pen.fill(Rect(0, top - 1, WIDTH, 1), c.BLACK)
        pen.fill(Rect(0, top, WIDTH, 1), c.BLUE)
        if not ending:
            self._draw_lines(pen, status.lines)
            return
        pen.heading(ending.heading, 160, top + 2, ending.shine)
        _line(pen, ending.summary, top + 19, c.WHITE)

    def _draw_lines(self, pen: Pen, lines: list[Line]) -> None:
        for row, (text, colour) in enumerate(lines):
            _line(pen, text, self.top + 4 + 10 * row, colour)


class TallConsole(Console):
    """It holds whole paragraphs, and still clears four rows of cards."""

    def __init__(self, bar_end: int = DEAL_BUTTON.x, bottom: int = _BUTTONS_Y) -> None:
        super().__init__(top=204)
        self.bar_end, self._room = bar_end, bottom - self.top - 2

    def _draw_lines(self, pen: Pen, lines: list[Line]) -> None:
        """In the largest type that fits. As a last resort, the paragraphs run on."""
        run_on = [(" ".join(text for text, _ in lines), c.WHITE)]
        ways = [(SYSTEM, 10, lines), *((SMALL, pitch, lines) for pitch in (10, 8, 7))]
        for font, pitch, paragraphs in (*ways, (SMALL, 7, run_on)):
            rows = [(row, ink) for text, ink in paragraphs for row in font.wrapped(text, WIDTH - 8)]
            if (spare := self._room - pitch * len(rows)) >= 0:
                break
        for number, (row, ink) in enumerate(rows):
            pen.centred(row, 160, self.top + 2 + (spare + 1) // 2 + pitch * number, ink, font)


def _line(pen: Pen, text: str, y: int, colour: int) -> None:
    pen.centred(text, 160, y, colour, fitting(text, WIDTH - 4))
