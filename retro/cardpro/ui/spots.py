"""Spots: the named rectangles that mouse, touch, keyboard and scripts all go through."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from retro.cardpro.graphics import SYSTEM, Rect, fitting, palette as c
from retro.cardpro.graphics.pen import CENTRE, Pen

BUTTON_HEIGHT = 14
_UNPLACED = Rect(0, 0, 0, 0)


class Spot(NamedTuple):
    name: str
    rect: Rect
    action: Callable[[], object]
    label: str | None = None  # a spot with a label is a button, and acts when released
    key: str = ""  # a key that does the same
    lit: bool = False  # shown as chosen
    enabled: bool = True
    repeats: bool = False  # Quick clicks and a held key are not slips here.
    confirm: str = ""  # A touch may have missed, so it is asked this before it ends a game.
    doubles: bool = False  # a double click means something of its own
    words: str = ""  # A screen reader says these, where the label would not be plain.
    drags: bool = False  # A finger that moves from here drags or draws.


def button(
    label: str,
    action: Callable[[], object],
    key: str = "",
    *,
    name: str = "",
    rect: Rect = _UNPLACED,
    lit: bool = False,
    enabled: bool = True,
    repeats: bool = False,
    confirm: str = "",
    words: str = "",
) -> Spot:
    name = name or label.lower().replace(" ", "-")
    return Spot(name, rect, action, label, key, lit, enabled, repeats, confirm, words=words)


def in_a_row(
    buttons: Iterable[Spot], x: int, y: int, align: int = CENTRE, gap: int = 3, padding: int = 10
) -> list[Spot]:
    """The buttons side by side, each as wide as its label."""
    sized = [(spot, SYSTEM.width(spot.label or "") + padding) for spot in buttons]
    x -= (sum(width + gap for _, width in sized) - gap) * align // 2
    placed = []
    for spot, width in sized:
        placed.append(Spot(spot.name, Rect(x, y, width, BUTTON_HEIGHT), *spot[2:]))
        x += width + gap
    return placed


def in_a_grid(buttons: Iterable[Spot], first: Rect, columns: int, gap: int = 2) -> list[Spot]:
    """The buttons in reading order, each the size of the first."""
    x, y, w, h = first
    return [
        spot._replace(rect=Rect(x + n % columns * (w + gap), y + n // columns * (h + gap), w, h))
        for n, spot in enumerate(buttons)
    ]


def stepping(title: str, choices: list[Spot]) -> Spot:
    """One button for a row of them: it shows the lit one's label, and presses the next."""
    lit = next((place for place, spot in enumerate(choices) if spot.lit), None)
    if lit is None:
        return choices[0]._replace(label=title)
    following = choices[(lit + 1) % len(choices)]
    return following._replace(label=f"{title}: {choices[lit].label}", lit=False)


class Pager:
    """Shows a list of any length a page at a time."""

    def __init__(self, length: int, page_size: int, showing: int = 0) -> None:
        self._length, self._size = length, page_size
        self._first = showing - showing % page_size

    @property
    def page(self) -> slice:
        return slice(self._first, self._first + self._size)

    @property
    def words(self) -> str:
        return f"{self._first + 1} to {min(self.page.stop, self._length)} of {self._length}"

    def buttons(self, rect: Rect = _UNPLACED) -> list[Spot]:
        more = button("More", self._turn, rect=rect, repeats=True)
        return [more] if self._length > self._size else []

    def _turn(self) -> None:
        self._first = self.page.stop if self.page.stop < self._length else 0


def draw_button(pen: Pen, spot: Spot, usable: bool, pointed: bool, held: bool) -> None:
    if spot.lit:
        face, light, dark, ink = c.GOLD, c.CREAM, c.BRONZE, c.BLACK
    elif not usable:
        face, light, dark, ink = c.INDIGO, c.BLUE, c.NAVY, c.GREY
    elif pointed:
        face, light, dark, ink = c.BLUE, c.WHITE, c.NAVY, c.CREAM
    else:
        face, light, dark, ink = c.INDIGO, c.SKY, c.NAVY, c.WHITE
    pen.plaque(spot.rect, face, *((dark, light) if held else (light, dark)))
    if not spot.label:
        return
    font = fitting(spot.label, spot.rect.w - 4)
    x = spot.rect.x + (spot.rect.w - font.width(spot.label)) // 2 + held
    y = spot.rect.y + (spot.rect.h - 7) // 2 + held
    pen.text(spot.label, x, y, ink, font, shadow=usable and not spot.lit)
    if font is SYSTEM and spot.key.isalpha() and len(spot.key) == 1:
        letter = spot.label.upper().find(spot.key)
        if letter >= 0:
            pen.fill(Rect(x + 8 * letter + 1, y + 8, 6, 1), c.GOLD if ink == c.WHITE else ink)
