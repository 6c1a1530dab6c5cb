"""The box in which the table speaks. A long text takes the rows of its frame too."""

import re

from retro.calc.page import Page, unmarked, wrapped
from retro.machines.bitmap import Rect


def as_shown(text: str) -> str:
    """The cards are named as they are drawn, with T for ten."""
    return re.sub(r"\b10(?=[♣♦♥♠])", "T", text)


def _lines(area: Rect, text: str) -> list[str]:
    return wrapped(as_shown(text), area.w - 4)


def fits(area: Rect, text: str) -> bool:
    return len(_lines(area, text)) <= area.h - 2


def _arranged(area: Rect, title: str, text: str, stressed: str) -> list[str]:
    """The first line is the title, if there is room for one."""
    apart = [*_lines(area, text), *(f"*{line}*" for line in _lines(area, stressed))]
    together = _lines(area, f"{text} {stressed}")
    run_in = _lines(area, f"{unmarked(title)}. {text} {stressed}")
    ways = [title, *apart], [title, *together], run_in
    return next((lines for lines in ways if len(lines) <= area.h), together)


def paint(page: Page, area: Rect, title: str, text: str, stressed: str = "") -> None:
    page.frame(area, "message.frame")
    for y, line in enumerate(_arranged(area, title, text, stressed), area.y):
        if (y, line) == (area.y, title):
            page.say(area.x + 1, y, f" {title} ", "message")
        else:
            page.write(area.x, y, f"│{' ' * (area.w - 2)}│", "message.frame")
            page.say(area.x + 2, y, line, "message")
