"""The tools and the palette: their spots, and how they look."""

from functools import partial

from retro.cardpro.graphics import SMALL, Pen, Rect, palette as c
from retro.cardpro.paint.brush import TOOLS, Brush
from retro.cardpro.paint.document import Document
from retro.cardpro.ui import Spot, button, in_a_grid
from retro.machines.images import Image

# The paints as they lie in the palette: in ramps, not in the order of their registers.
_RAMPS = (
    (c.BLACK, c.INK, c.CHARCOAL, c.SLATE, c.GREY, c.SILVER, c.WHITE, c.IVORY, c.CREAM, c.SKIN),
    (c.UMBER, c.BROWN, c.BRONZE, c.GOLD, c.ORANGE, c.MAROON, c.RED, c.CORAL, c.PINK, c.LILAC),
    (c.FOREST, c.BAIZE, c.GREEN, c.LIME, c.CYAN, c.SKY, c.BLUE, c.INDIGO, c.NAVY, c.PURPLE),
)
ORDER = sum(_RAMPS, ())

_TOOL_KEYS = {"pencil": "D", "line": "V", "fill": "F", "picker": "COMMA"}
_TOOLS = Rect(177, 26, 140, 66)
_PALETTE = Rect(177, 95, 140, 45)
_COPIED = _TOOLS._replace(h=_PALETTE.bottom - _TOOLS.y).grown(1)
_SWAP = Rect(177, 144, 58, 54)


def colour_name(colour: int) -> str:
    return c.NAMES[colour].title()


class Toolbox:
    def __init__(self, brush: Brush, document: Document) -> None:
        self._brush, self._document = brush, document
        swatches = [Spot(f"colour-{n}", _PALETTE, partial(brush.set_colour, n)) for n in ORDER]
        first = Rect(_PALETTE.x, _PALETTE.y, _PALETTE.w // 10, _PALETTE.h // 3)
        self.swatches = dict(zip(ORDER, in_a_grid(swatches, first, 10, gap=0), strict=True))
        self._swap = button("", brush.swap, "W", name="swap", rect=_SWAP)
        self._icons: list[Spot] = []
        self._icons_state: object = None
        self._copy: Image | None = None
        self._copy_state: object = None

    def spots(self) -> list[Spot]:
        return [*self._icon_spots(), *self.swatches.values(), self._swap]

    def _icon_spots(self) -> list[Spot]:
        brush, document = self._brush, self._document
        state = brush.tool, brush.mirrors, document.can_undo, document.can_redo
        if state != self._icons_state:
            self._icons_state, self._icons = state, self._make_icon_spots()
        return self._icons

    def _make_icon_spots(self) -> list[Spot]:
        brush, document, mirror = self._brush, self._document, self._brush.toggle_mirror
        tools = []
        for tool in TOOLS:
            select, key = partial(brush.select_tool, tool), _TOOL_KEYS.get(tool, "")
            tools.append(button("", select, key, name=tool, lit=tool == brush.tool))
        commands = [
            button("", partial(mirror, x=True), "X", name="mirror-x", lit=brush.mirrors.x),
            button("", partial(mirror, y=True), "Y", name="mirror-y", lit=brush.mirrors.y),
            button("", brush.clear, "K", name="clear"),
            button("", document.undo, "U", name="undo", enabled=document.can_undo, repeats=True),
            button("", document.redo, "R", name="redo", enabled=document.can_redo, repeats=True),
        ]
        x, y, width, height = _TOOLS._replace(h=_TOOLS.h // 3)
        return [
            *in_a_grid(tools, Rect(x, y, width // 4, height), 4, gap=0),
            *in_a_grid(commands, Rect(x, y + 2 * height, width // 5, height), 5, gap=0),
        ]

    def step_colour(self, places: int) -> None:
        self._brush.set_colour(ORDER[(ORDER.index(self._brush.foreground) + places) % len(ORDER)])

    def draw(self, pen: Pen, pointed: str, held: str | None) -> None:
        """The tools and paints seldom change, so most frames show a copy taken from the screen."""
        brush, icons = self._brush, self._icon_spots()
        state = self._icons_state, brush.foreground, brush.background, pointed, held
        self._copy = self._copy or pen.images.new(_COPIED.w, _COPIED.h)
        if state == self._copy_state:
            pen.image(self._copy, *_COPIED)
        else:
            pen.fill(_COPIED, c.BLACK)
            for spot in icons:
                _draw_icon(pen, spot, spot.name == pointed, spot.name == pointed == held)
            self._draw_palette(pen)
            pen.copy_to(self._copy, _COPIED)
            self._copy_state = state
        self._draw_current_colours(pen, pointed == "swap", pointed == "swap" == held)

    def _draw_palette(self, pen: Pen) -> None:
        for colour, spot in self.swatches.items():
            pen.fill(spot.rect, colour)
        chosen = self.swatches[self._brush.foreground].rect
        pen.outline(chosen, c.WHITE)
        pen.outline(chosen.grown(-1), c.BLACK)
        x, y = self.swatches[self._brush.background].rect.centre
        pen.dot(x - 2, y - 2, c.BLACK, 4)
        pen.dot(x - 1, y - 1, c.WHITE, 2)

    def _draw_current_colours(self, pen: Pen, pointed: bool, held: bool) -> None:
        brush = self._brush
        pen.outline(_SWAP.grown(1), c.BLACK)
        _draw_key(pen, self._swap, pointed, held)
        x, y = _SWAP.x + held, _SWAP.y + held
        for colour, patch in (
            (brush.background, Rect(x + 22, y + 16, 30, 25)),
            (brush.foreground, Rect(x + 6, y + 5, 30, 25)),
        ):
            pen.fill(patch, c.BLACK)
            pen.fill(patch.grown(-1), colour)
        pen.art("tools", "swap", x + 45, y + 9)
        pen.text("Swap", x + 29 - SMALL.width("Swap") // 2, y + 44, c.BLACK, SMALL, shadow=False)


def _draw_icon(pen: Pen, spot: Spot, pointed: bool, held: bool) -> None:
    _draw_key(pen, spot, pointed, held)
    x, y = spot.rect.centre
    pen.art("tools", spot.name, x + held, y + held)
    if not spot.enabled:
        pen.art("tools", "ghost", x, y)


def _draw_key(pen: Pen, spot: Spot, pointed: bool, held: bool) -> None:
    """A grey button, as Deluxe Paint's are."""
    if spot.lit:
        face, light, dark = c.GOLD, c.BRONZE, c.CREAM
    else:
        face, light, dark = c.SILVER if pointed and spot.enabled else c.GREY, c.WHITE, c.SLATE
    pen.bevel(spot.rect, face, *((dark, light) if held and not spot.lit else (light, dark)))
