"""The screens that are only read: the title, the introduction, the rules and the closing screen."""

from collections.abc import Callable

from retro.calc import art
from retro.calc.page import ABOVE_BAR, SCREEN, BarItem, Page, lines_of
from retro.calc.screen import ANY_KEY, HELP_KEYS, MENU_KEYS, Screen, Shell
from retro.cards import parse_cards
from retro.machines.bitmap import Rect

_TEXT_PAGE = Rect(3, 1, 73, 21)
_INTRODUCTION = ("game", "play")


def _text(page: Page, name: str) -> list[str]:
    """A page's lines. One that starts `colour|` or `mono|` is for that display only.

    One that starts `added|` tells of what the manual lacks.
    """
    mine, other = ("mono|", "colour|") if page.mono else ("colour|", "mono|")
    lines = lines_of(f"pages/{name}")
    hidden = (other, "added|") if page.as_manual else (other,)
    shown = (line for line in lines if not line.startswith(hidden))
    return [line.removeprefix(mine).removeprefix("added|") for line in shown]


def _text_page(page: Page, name: str, area: Rect = _TEXT_PAGE) -> None:
    title, *lines = _text(page, name)
    page.fill(SCREEN, "desk", "░")
    page.panel(area, title, "page")
    for y, line in enumerate(lines, area.y + 1):
        if line.startswith("---"):
            page.rule(area, y, "page", line[3:].strip())
        else:
            page.say(area.x + 3, y, line, "page")


def _title_page(page: Page, name: str) -> None:
    """The block-letter title over a strip of baize, and centred lines."""
    page.fill(SCREEN, "table")
    art.lettering(page, 1, ["CALC"], SCREEN)
    for y, line in enumerate(_text(page, name), 8):
        page.centre(y, line, "table")


class Opening(Screen):
    keys = HELP_KEYS | MENU_KEYS | {"F5": "daily"}
    covers_all = True
    _number = 0  # the title, then the pages of the introduction

    def do(self, command: str) -> None:
        if command == ANY_KEY and self._number < len(_INTRODUCTION):
            self._number += 1
        elif command == ANY_KEY:
            self.shell.new_game()

    def paint(self, page: Page) -> None:
        if self._number:
            _text_page(page, _INTRODUCTION[self._number - 1])
        else:
            _title_page(page, "title")
            _paint_bases(page)
            if page.in_front:
                daily = "" if page.as_manual else ", or [F5] for the daily deal"
                page.centre(22, f"[Press any key]{daily}", "table")
        onward = "Deal" if self._number == len(_INTRODUCTION) else "Go on"
        keys: list[BarItem] = [("Any key", onward, ANY_KEY), ("H", "Help", "help")]
        page.spot(ANY_KEY, ABOVE_BAR)
        self.key_bar(
            page, keys, [("F5", "Daily", "daily"), ("F9", "Deal", "deal"), ("F10", "Menu", "menu")]
        )


def _paint_bases(page: Page) -> None:
    band = Rect(0, 11, SCREEN.w, 8)
    page.fill(band, "baize")
    if not page.mono:
        page.write(0, band.y - 1, "▄" * band.w, "baize.edge")
    for index, card in enumerate(parse_cards("AS 2H 3C 4D")):
        page.shadow(art.card(page, 12 + 15 * index, band.y, card, f"large {card.suit}"))


class Help(Screen):
    covers_all = True

    def do(self, command: str) -> None:
        self.shell.back()

    def paint(self, page: Page) -> None:
        top, height = (3, 17) if page.as_manual else (0, 23)
        _text_page(page, "rules", Rect(_TEXT_PAGE.x, top, _TEXT_PAGE.w, height))
        page.spot(ANY_KEY, ABOVE_BAR)
        self.key_bar(page, [("Any key", "Go back", ANY_KEY)])


class Closing(Screen):
    """A web page cannot be left, so there the program starts again."""

    covers_all = True

    def __init__(self, shell: Shell, can_quit: bool, leave: Callable[[], None]) -> None:
        super().__init__(shell)
        self._can_quit, self._leave = can_quit, leave

    def do(self, command: str) -> None:
        self._leave()

    def paint(self, page: Page) -> None:
        _title_page(page, "closing")
        title, *lines = _text(page, "credits")
        box = Rect(10, 11, 60, len(lines) + 2)
        page.panel(box, title, "box")
        for y, line in enumerate(lines, box.y + 1):
            page.centre(y, line, "box")
        page.spot(ANY_KEY, ABOVE_BAR)
        onward = ("Exit", "exit") if self._can_quit else ("Restart", "restart")
        self.key_bar(page, [("Any key", *onward)])
