"""Pages of instructions and help. They cover the cards, and the clock waits for them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from retro.cardpro.graphics import LEFT, RIGHT, SMALL, SYSTEM, Pen, Rect, palette as c
from retro.cardpro.ui import texts
from retro.cardpro.ui.screen import Screen, Shell, draw_wallpaper
from retro.cardpro.ui.spots import Spot, button, in_a_row
from retro.cards import BY_NAME, Card
from retro.games import TITLES
from retro.play import settings

_PAGE = Rect(2, 30, 314, 204)
_TEXT = Rect(11, 39, 296, 188)
_LINE, _PARAGRAPH_GAP, _FAN = 10, 5, 20


class _Line(NamedTuple):
    term: str  # a table's first column
    text: str
    indent: int
    cards: tuple[Card | None, ...] = ()  # an example, which hangs down from this line


class Reader(Screen):
    def __init__(
        self, shell: Shell, heading: str, chapters: list[list[str]], *others: Spot
    ) -> None:
        super().__init__(shell)
        self._heading = heading
        self._pages = [page for chapter in chapters for page in _paginated(chapter)]
        self._page = 0
        self._others = others or (button("Close", self.back),)

    @property
    def default(self) -> str:
        return "next" if self._page < len(self._pages) - 1 else self._others[-1].name

    def spots(self) -> list[Spot]:
        page, last = self._page, len(self._pages) - 1
        back, on = partial(self._turn, -1), partial(self._turn, 1)
        turners = [
            button("←", back, "PAGEUP", name="previous", enabled=page > 0, repeats=True),
            button("Next", on, "PAGEDOWN", enabled=page < last, repeats=True),
        ]
        others = in_a_row(self._others, 316, 239, RIGHT)
        return in_a_row(turners, 4, 239, LEFT) + others if last else others

    def _turn(self, pages: int) -> None:
        self._page += pages

    def key(self, name: str, repeated: bool) -> bool:
        if name == "H" and not repeated:
            self.back()
        return name == "H"

    def draw(self, pen: Pen) -> None:
        draw_wallpaper(pen)
        pen.heading(self._heading, 160, 8)
        pen.panel(_PAGE)
        for y, (term, text, indent, cards) in self._pages[self._page]:
            for place, card in enumerate(cards):
                self.shell.deck.draw(pen, card, _TEXT.x + _FAN * place, y)
            pen.text(term, _TEXT.x, y, c.GOLD)
            pen.text(text, _TEXT.x + indent, y)
        if len(self._pages) > 1:
            pen.text(f"Page {self._page + 1} of {len(self._pages)}", 74, 243, c.SILVER, SMALL)
        self.draw_buttons(pen)


def _lines(paragraph: str) -> list[_Line]:
    if paragraph.startswith("["):
        names, _, caption = paragraph[1:].partition("] ")
        cards = tuple(BY_NAME.get(name) for name in names.split())
        indent = _FAN * len(cards) + 22
        beside = SYSTEM.wrapped(caption, _TEXT.w - indent)
        lines = [_Line("", line, indent) for line in ["", *beside, "", "", ""][:5]]
        return [lines[0]._replace(cards=cards), *lines[1:]]
    if "|" not in paragraph:
        return [_Line("", line, 0) for line in SYSTEM.wrapped(paragraph, _TEXT.w)]
    rows = [[cell.strip() for cell in row.split("|")] for row in paragraph.split("\n")]
    indent = max(SYSTEM.width(term) for term, _ in rows) + 8
    return [
        _Line("" if number else term, line, indent)
        for term, text in rows
        for number, line in enumerate(SYSTEM.wrapped(text, _TEXT.w - indent))
    ]


def _paginated(paragraphs: list[str]) -> list[list[tuple[int, _Line]]]:
    """Each page's lines, with their heights. No paragraph is split between pages."""
    pages: list[list[tuple[int, _Line]]] = []
    y = _TEXT.bottom
    for paragraph in paragraphs:
        lines = _lines(paragraph)
        # A paragraph that introduces a table starts a page, so as to stay with it.
        if y + _LINE * len(lines) > _TEXT.bottom + 6 or paragraph.endswith(":"):
            pages.append([])
            y = _TEXT.y
        pages[-1] += [(y + _LINE * row, line) for row, line in enumerate(lines)]
        y += _LINE * len(lines) + _PARAGRAPH_GAP
    return pages


def instructions(shell: Shell, game: str, play: Callable[[], None] | None = None) -> Reader:
    chapters = [texts.paragraphs(game, "rules", settings.AS_MANUAL.get(shell.store))]
    if play is None:
        return Reader(shell, TITLES[game], chapters)
    return Reader(shell, TITLES[game], chapters, button("Back", shell.pop), button("Play", play))


def game_help(shell: Shell, game: str, with_rules: bool) -> Reader:
    read = partial(texts.paragraphs, as_manual=settings.AS_MANUAL.get(shell.store))
    controls, keys, pad = read(game, "controls"), read("shell", "keys"), read("shell", "gamepad")
    if with_rules:
        return Reader(shell, TITLES[game], [read(game, "rules") + controls, keys, pad])
    rules = button("Rules", lambda: shell.push(instructions(shell, game)), "R")
    return Reader(shell, TITLES[game], [controls, keys, pad], rules, button("Close", shell.pop))


def general_help(shell: Shell) -> Reader:
    read = partial(texts.paragraphs, as_manual=settings.AS_MANUAL.get(shell.store))
    chapters = [read("shell", section) for section in ("about", "keys", "gamepad")]
    return Reader(shell, "Help", chapters)
