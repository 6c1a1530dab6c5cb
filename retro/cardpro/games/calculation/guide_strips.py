"""The guide, as a strip along the foot of each pile and one for the cards without a home."""

from itertools import groupby

from retro.bots.calculation.position import Place
from retro.cardpro.games.calculation import tags
from retro.cardpro.games.calculation.layout import Layout
from retro.cardpro.graphics import SMALL, Pen, Rect, palette as c
from retro.cards import rank_label
from retro.play.school.guide import Guide
from retro.play.school.marks import Mark

_HEIGHT = 10
_HOMELESS = Rect(3, 209, 314, 12)
_REST = 14  # This is the room for the count of the cards that do not fit.


def draw_piles(pen: Pen, guide: Guide, layout: Layout) -> None:
    for pile, (choice, blocked) in guide.piles.items():
        area = layout.area(pile)
        strip = Rect(area.x, area.bottom - _HEIGHT + 2, area.w, _HEIGHT)
        pen.fill(strip, c.BLACK)
        pen.picture(tags.low_tag(Mark(*choice.place[:2])), strip.x, strip.y)
        strip = Rect(strip.x + tags.WIDTH, strip.y, strip.w - tags.WIDTH, strip.h)
        if blocked:
            _write(pen, strip, f"blocks {blocked.label}", c.PINK)
        elif choice.leaves_homeless:
            _write(pen, strip, "takes the last home of", c.GOLD, choice.leaves_homeless)
        elif choice.shuts_out:
            _write(pen, strip, "shuts out", c.SILVER, choice.shuts_out)
        else:
            _write(pen, strip, "shuts out nothing", c.WHITE)


def draw_homeless(pen: Pen, guide: Guide) -> None:
    if guide.piles:
        pen.fill(_HOMELESS, c.BLACK)
        if guide.homeless:
            _write(pen, _HOMELESS, "No home is left for", c.PINK, guide.homeless)
        else:
            _write(pen, _HOMELESS, "Every card to come has a home.", c.SILVER)


def _write(pen: Pen, strip: Rect, text: str, ink: int, places: tuple[Place, ...] = ()) -> None:
    """The words, and then each foundation's dots with the ranks of its cards."""
    x, y, left = strip.x + 3, strip.y + (strip.h - 6) // 2, len(places)
    pen.text(text, x, y, ink, SMALL, shadow=False)
    x += SMALL.width(text) + 5
    for foundation, own in groupby(places, key=lambda place: place.foundation):
        for number, place in enumerate(own):
            label, indent = rank_label(place.rank), 0 if number else 9
            end = x + indent + SMALL.width(label)
            if end > strip.right - (_REST + 5 if left > 1 else 1):
                pen.text(f"+{left}", x, y, ink, SMALL, shadow=False)
                return
            if indent:
                pen.picture(tags.pips(foundation), x + 1, y + 1)
            pen.text(label, x + indent, y, tags.COLOURS[foundation], SMALL, shadow=False)
            x, left = end + 4, left - 1
