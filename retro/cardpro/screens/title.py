"""The title screen."""

from functools import partial
from math import sin
from typing import TYPE_CHECKING

from retro.cardpro import palette as c
from retro.cardpro import preferences
from retro.cardpro.font import SMALL
from retro.cardpro.pen import Pen
from retro.cardpro.screen import Screen
from retro.cardpro.screens.requesters import Question
from retro.cardpro.spots import Spot, button, in_a_row
from retro.cards import below, chance, parse_cards
from retro.games import TITLES
from retro.hardware.amiga import WIDTH
from retro.hardware.bitmap import Rect
from retro.hardware.host import IN_BROWSER

if TYPE_CHECKING:
    from retro.cardpro.program import CardPro

LOGO_SHINE = (0xFFF, 0xFE7, 0xFC2, 0xE80, 0xA40, 0xFB2, 0xFFA)
_PARADE = parse_cards("TD JC QH AS KD JH 7C")
_HORIZON = 176


class Title(Screen):
    def __init__(self, app: "CardPro") -> None:
        super().__init__(app)
        self._unfinished = self.store.unfinished(*TITLES)
        self._age = 0
        rng = chance(1994, 0)
        self._stars = [(below(rng, WIDTH), below(rng, 130), 1 + below(rng, 3)) for _ in range(40)]

    @property
    def default(self) -> str:
        return "resume" if self._unfinished else "start"

    def offer(self) -> list[Spot]:
        buttons = [button("Start", self.app.router.menu, "S")]
        if self._unfinished:
            label = f"Resume {TITLES[self._unfinished.match.game]}"
            resume = partial(self.app.router.resume, self._unfinished)
            buttons.insert(0, button(label, resume, "R", name="resume"))
        if not IN_BROWSER:
            buttons.append(button("Quit", self._quit, "Q"))
        return in_a_row(buttons, 160, 204, gap=6)

    def press(self, x: int, y: int, right: bool) -> bool:
        if y < _HORIZON:
            self.app.router.menu()
        return y < _HORIZON

    def back(self) -> None:
        if not IN_BROWSER:
            answers = button("Quit", self._quit, "Q"), button("Stay", lambda: None, "S")
            text = "Leave Card Pro 2? Your games are saved."
            self.app.push(Question(self.app, "Quit", text, *answers))

    def _quit(self) -> None:
        self.app.finished = True

    def leave(self) -> None:
        self.app.hush()

    def step(self) -> None:
        if self._age == 0:
            self.app.sound("title")
        self._age += 1

    def draw(self, pen: Pen) -> None:
        time = 0 if preferences.NO_FLASHING.get(self.store) else self._age
        pen.gradient(c.BACKDROP, 0, _HORIZON, 0x001, 0x003, 0x115, 0x427, 0x937, 0xE64, 0xFC5)
        for x, y, nearness in self._stars:
            pen.dot((x - time * nearness // 6) % WIDTH, y, (c.SLATE, c.GREY, c.WHITE)[nearness - 1])
        pen.gradient(c.SHINE, 22, 42, *LOGO_SHINE)
        pen.art("logo", "large", 160, 52)
        pen.centred("Twelve card games and a paint program", 160, 96, c.CREAM)

        pen.gradient(c.BACKDROP, _HORIZON, 80, 0x184, 0x063, 0x052, 0x031)
        pen.weave(Rect(0, _HORIZON, WIDTH, 48), "baize")
        pen.fill(Rect(0, _HORIZON - 1, WIDTH, 1), c.UMBER)
        for place, card in enumerate(_PARADE):
            x, rise = 30 + 38 * place, round(9 * sin(time / 16 - place * 0.8))
            pen.fill(Rect(x + 5 + rise // 3, 188, 22 - rise // 3 * 2, 3), c.FOREST)
            self.app.deck.draw(pen, card, x, 128 - rise)
        self.draw_buttons(pen)
        pen.centred(
            "After the Amiga original by Ian Cumberlidge, 1994-98", 160, 231, c.IVORY, SMALL
        )
        pen.centred("An independent re-creation, made from its manual", 160, 241, c.LIME, SMALL)
