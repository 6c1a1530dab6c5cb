"""Chooses the back that every game uses."""

from functools import partial

from retro.cardpro.graphics import SMALL, Pen, Rect, art, palette as c, wooden_frame
from retro.cardpro.graphics.deck import PAINTED, card_rect
from retro.cardpro.ui import Screen, Shell, Spot, button, draw_wallpaper, in_a_row
from retro.cards import parse_cards
from retro.machines.reading import Section
from retro.play import settings

_NAMES = (*art.BACKS, PAINTED)
_SAMPLE_TABLE = Rect(35, 139, 250, 78)


class Backs(Screen):
    title = "Card backs"
    default = "done"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._backs = {name: shell.deck.back_named(name) for name in _NAMES}

    def spots(self) -> list[Spot]:
        choices = []
        for place, (name, back) in enumerate(self._backs.items()):
            choose, rect = partial(self._choose, name), Rect(12 + 60 * place, 42, 56, 76)
            lit = back == self.shell.deck.back
            choices.append(button("", choose, str(place + 1), name=name, rect=rect, lit=lit))
        open_paint = partial(self.shell.router.open, "paint")
        paint = button("Paint your own", open_paint, "P", name="paint")
        return choices + in_a_row([paint, button("Done", self.back)], 160, 234, gap=12)

    def state(self) -> list[str]:
        name = next((spot.name for spot in self.spots() if spot.lit), PAINTED)
        whose = "your own" if name == PAINTED else f"the {name.title()}"
        return [f"Every game uses {whose} back."]

    def tell(self) -> list[Section]:
        return [Section("Chosen", self.state())]

    def label(self, spot: Spot) -> tuple[str, str]:
        if spot.name == PAINTED:
            return "Backs", "Your own back" + ("" if self._backs[PAINTED] else ", not painted yet")
        if spot.name in self._backs:
            return "Backs", f"{spot.name.title()} back"
        return super().label(spot)

    def _choose(self, name: str) -> None:
        if self._backs[name] is None:
            self.shell.router.open("paint")
        else:
            settings.BACK.set(self.store, name)
            self.shell.deck.refresh()

    def draw(self, pen: Pen) -> None:
        draw_wallpaper(pen, self.title)
        self.draw_buttons(pen)
        for spot, back in zip(self.spots(), self._backs.values(), strict=False):
            x, y = spot.rect.x + 12, spot.rect.y + 9
            if back:
                pen.picture(back, x, y)
            else:
                pen.bevel(card_rect(x, y), c.NAVY, c.BLACK, c.BLUE)
                pen.paragraph("none yet", Rect(x + 3, y + 14, 26, 20), c.SKY, SMALL)
            name = "Yours" if spot.name == PAINTED else spot.name.title()
            ink = c.BLACK if spot.lit else c.WHITE
            pen.text(name, x + 16 - SMALL.width(name) // 2, y + 52, ink, SMALL, shadow=not spot.lit)
        self._draw_sample(pen)

    def _draw_sample(self, pen: Pen) -> None:
        wooden_frame(pen, _SAMPLE_TABLE, c.BAIZE)
        deck = self.shell.deck
        deck.draw_pack(pen, 40, 50, 155)
        for place, card in enumerate((None,) * 5 + parse_cards("QH AS")):
            deck.draw(pen, card, 106 + 22 * place, 154 + (place - 3) ** 2 // 2)
