"""The screens that are only read: the title, the introduction, the rules and the closing screen."""

from collections.abc import Callable, Mapping

from retro.calc import art
from retro.calc.page import ABOVE_BAR, SCREEN, Page, lines_of
from retro.calc.screen import ANY_KEY, HELP_KEYS, MENU_KEYS, Screen, Shell
from retro.calc.words import plain, sentences
from retro.cards import parse_cards
from retro.machines.bitmap import Rect
from retro.machines.program import Host
from retro.machines.reading import Section

_TEXT_PAGE = Rect(3, 1, 73, 21)
_INTRODUCTION = ("game", "play")


def _text(page: Page, name: str, host: str = "", sense: str = "seen") -> list[str]:
    """A page's lines. Tags, such as `mono|` or `added browser|`, say when a line is shown.

    `added` marks what the manual lacks. A `seen` line is only painted, and a `heard` line is only
    told in words. The others name a display, or a kind of host.
    """
    holds = {"mono" if page.mono else "colour", host, sense, "" if page.as_manual else "added"}
    tagged = (line.rpartition("|") for line in lines_of(f"pages/{name}"))
    return [text for tags, _, text in tagged if holds.issuperset(tags.split())]


def _text_page(page: Page, name: str, host: Host, area: Rect = _TEXT_PAGE) -> None:
    title, *lines = _text(page, name, host.kind)
    page.fill(SCREEN, "desk", "░")
    page.panel(area, title, "page")
    for y, line in enumerate(lines, area.y + 1):
        if line.startswith("---"):
            page.rule(area, y, "page", line[3:].strip())
        else:
            page.say(area.x + 3, y, line, "page")


def _sections(lines: list[str]) -> list[Section]:
    """The first line is a heading, and so is the title of each rule."""
    parts = "\n".join(lines).split("\n---")
    return [Section(plain(first), sentences(rest)) for first, *rest in map(str.splitlines, parts)]


def _title_page(page: Page, name: str) -> None:
    """The block-letter title over a strip of baize, and centred lines."""
    page.title = "CALC"
    page.fill(SCREEN, "table")
    art.lettering(page, 1, ["CALC"], SCREEN)
    for y, line in enumerate(_text(page, name), 8):
        page.centre(y, line, "table")


class Opening(Screen):
    keys = HELP_KEYS | MENU_KEYS | {"F5": "daily", "F6": "school"}
    covers_all = True
    _page_number = 0  # 0 is the title, and the pages of the introduction follow it.

    @property
    def _is_last(self) -> bool:
        return self._page_number == len(_INTRODUCTION)

    def do(self, command: str) -> None:
        if command == ANY_KEY and not self._is_last:
            self._page_number += 1
        elif command == ANY_KEY:
            self.shell.new_game()

    def paint(self, page: Page) -> None:
        if self._page_number:
            _text_page(page, _INTRODUCTION[self._page_number - 1], self.shell.host)
        else:
            _title_page(page, "title")
            _paint_bases(page)
            if page.in_front:
                daily = "" if page.as_manual else ", or [F5] for the daily deal"
                page.centre(22, f"[Press any key]{daily}", "table")
        onward = "Deal" if self._is_last else "Go on"
        extras = [("F5", "Daily", "daily"), ("F6", "Learn to win", "school")]
        extras += [("F9", "Deal", "deal"), ("F10", "Menu", "menu")]
        page.spot(ANY_KEY, ABOVE_BAR)
        self.key_bar(page, [("Any key", onward, ANY_KEY), ("H", "Help", "help")], extras)

    def tell(self, page: Page) -> list[Section]:
        if not self._page_number:
            return [Section("Welcome", sentences(_text(page, "title", sense="heard")))]
        name = _INTRODUCTION[self._page_number - 1]
        return _sections(_text(page, name, self.shell.host.kind, "heard"))

    def asked(self, page: Page) -> str:
        if not self._page_number:
            return "Welcome to Calculation Solitaire. Choose Go on for the introduction."
        place = f"Introduction, page {self._page_number} of {len(_INTRODUCTION)}."
        return f"{place} Read it, and then choose {'Deal' if self._is_last else 'Go on'}."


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
        _text_page(page, "rules", self.shell.host, Rect(_TEXT_PAGE.x, top, _TEXT_PAGE.w, height))
        page.spot(ANY_KEY, ABOVE_BAR)
        self.key_bar(page, [("Any key", "Go back", ANY_KEY)])

    def tell(self, page: Page) -> list[Section]:
        return _sections(_text(page, "rules", self.shell.host.kind, "heard"))

    def asked(self, page: Page) -> str:
        return "Read the rules, and then choose Go back."


class Closing(Screen):
    """A web page cannot be left, so there the program starts again."""

    covers_all = True
    labels: Mapping[str, str] = {ANY_KEY: "Close the credits"}

    def __init__(self, shell: Shell, leave: Callable[[], None]) -> None:
        super().__init__(shell)
        self._leave = leave

    def do(self, command: str) -> None:
        self._leave()

    def paint(self, page: Page) -> None:
        _title_page(page, "closing")
        title, *lines = _text(page, "credits")
        box = Rect(10, 11, 60, len(lines) + 2)
        page.panel(box, title, "box")
        page.prose(box.y + 1, lines)
        page.spot(ANY_KEY, ABOVE_BAR)
        onward = ("Exit", "exit") if self.shell.host.can_quit else ("Restart", "restart")
        self.key_bar(page, [("Any key", *onward)])

    def tell(self, page: Page) -> list[Section]:
        return [Section("Goodbye", sentences([*_text(page, "closing"), "", *page.lines]))]

    def asked(self, page: Page) -> str:
        return f"Thank you for playing. Choose {'Exit' if self.shell.host.can_quit else 'Restart'}."
