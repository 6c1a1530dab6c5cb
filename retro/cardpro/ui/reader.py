"""Pages of instructions and help. They cover the cards, and the clock waits for them."""

from collections.abc import Callable
from functools import partial
from typing import NamedTuple

from retro.cardpro.graphics import LEFT, RIGHT, SMALL, SYSTEM, Pen, Rect, palette as c
from retro.cardpro.ui import texts
from retro.cardpro.ui.aloud import paragraph_aloud
from retro.cardpro.ui.diagram import Diagram
from retro.cardpro.ui.screen import Screen, Shell, draw_wallpaper
from retro.cardpro.ui.spots import Spot, button, in_a_row
from retro.games import TITLES
from retro.machines.reading import Section
from retro.play import settings

_PAGE = Rect(2, 30, 314, 204)
_TEXT = Rect(11, 39, 296, 188)
_LINE, _PARAGRAPH_GAP = 10, 5
_NARROWEST_CAPTION = 110  # With less room than this, a caption goes under its picture.


class _Words(NamedTuple):
    text: str
    x: int
    y: int
    colour: int = c.WHITE


class _Block(NamedTuple):
    """A paragraph, a table or a picture, placed from its own top left corner."""

    height: int
    words: list[_Words]
    diagram: Diagram | None = None
    diagram_x: int = 0
    source: str = ""  # This is the paragraph as its file has it.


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

    @property
    def title(self) -> str:
        return self._heading if self._heading == "Help" else f"Help: {self._heading}"

    def state(self) -> list[str]:
        return [f"Page {self._page + 1} of {len(self._pages)}."] if len(self._pages) > 1 else []

    def tell(self) -> list[Section]:
        page = self._pages[self._page]
        told = [each for _, block in page for each in paragraph_aloud(block.source)]
        return [Section("This page", told + self.state())]

    def label(self, spot: Spot) -> tuple[str, str]:
        if spot.name in ("previous", "next"):
            return "Pages", f"{spot.name.capitalize()} page"
        return super().label(spot)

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
        for top, block in self._pages[self._page]:
            if block.diagram:
                block.diagram.draw(pen, self.shell.deck, _TEXT.x + block.diagram_x, top)
            for text, x, y, colour in block.words:
                pen.text(text, _TEXT.x + x, top + y, colour)
        if len(self._pages) > 1:
            pen.text(f"Page {self._page + 1} of {len(self._pages)}", 74, 243, c.SILVER, SMALL)
        self.draw_buttons(pen)


def _wrapped(text: str, x: int = 0, y: int = 0, colour: int = c.WHITE) -> list[_Words]:
    lines = SYSTEM.wrapped(text, _TEXT.w - x) if text else []
    return [_Words(line, x, y + _LINE * row, colour) for row, line in enumerate(lines)]


def _picture(paragraph: str) -> _Block:
    cards, _, caption = paragraph[1:].partition("]")
    diagram, caption = Diagram(cards), caption.strip()
    beside = diagram.width + 8
    if caption and _TEXT.w - beside >= _NARROWEST_CAPTION:
        height = _LINE * len(_wrapped(caption, beside))
        words = _wrapped(caption, beside, max(0, diagram.height + 2 - height) // 2)
        return _Block(max(height, diagram.height + 1), words, diagram)
    words = _wrapped(caption, 0, diagram.height + _PARAGRAPH_GAP)
    height = words[-1].y + _LINE if words else diagram.height + 1
    return _Block(height, words, diagram, (_TEXT.w - diagram.width) // 2)


def _table(paragraph: str) -> _Block:
    rows = [[cell.strip() for cell in row.split("|")] for row in paragraph.split("\n")]
    indent = max(SYSTEM.width(term) for term, _ in rows) + 8
    words, y = [], 0
    for term, text in rows:
        words += [_Words(term, 0, y, c.GOLD), *_wrapped(text, indent, y)]
        y = words[-1].y + _LINE
    return _Block(y, words)


def _block(paragraph: str) -> _Block:
    if paragraph.startswith("["):
        return _picture(paragraph)
    if "|" in paragraph:
        return _table(paragraph)
    colour = c.GOLD if paragraph.startswith("!") else c.WHITE
    words = _wrapped(paragraph.removeprefix("!"), colour=colour)
    return _Block(_LINE * len(words), words)


def _paginated(paragraphs: list[str]) -> list[list[tuple[int, _Block]]]:
    """Each page's blocks, with their tops. No block is split between pages."""
    pages: list[list[tuple[int, _Block]]] = []
    blocks, y = [_block(each)._replace(source=each) for each in paragraphs], _TEXT.bottom
    for number, (paragraph, block) in enumerate(zip(paragraphs, blocks, strict=True)):
        needed = block.height
        if paragraph.endswith(":"):  # It stays with the table that it introduces.
            needed += _PARAGRAPH_GAP + blocks[number + 1].height
        if y + needed > _TEXT.bottom + 2:
            pages.append([])
            y = _TEXT.y
        pages[-1].append((y, block))
        y += block.height + _PARAGRAPH_GAP
    return pages


def _chapters(shell: Shell, name: str, *sections: str) -> list[list[str]]:
    as_manual = settings.AS_MANUAL.get(shell.store)
    return [texts.paragraphs(name, section, as_manual) for section in sections]


def instructions(shell: Shell, game: str, play: Callable[[], None]) -> Reader:
    buttons = button("Back", shell.pop), button("Play", play)
    return Reader(shell, TITLES[game], _chapters(shell, game, "help"), *buttons)


def game_help(shell: Shell, game: str) -> Reader:
    """The same pages as the instructions, with a way to the keys that all games share."""

    def show_keys() -> None:
        shell.push(Reader(shell, "Keys", _chapters(shell, "shell", "keys", "gamepad")))

    buttons = button("Keys", show_keys, "K", words="Keys in every game"), button("Close", shell.pop)
    return Reader(shell, TITLES[game], _chapters(shell, game, "help"), *buttons)


def general_help(shell: Shell) -> Reader:
    return Reader(shell, "Help", _chapters(shell, "shell", "about", "keys", "gamepad"))
