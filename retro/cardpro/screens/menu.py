"""The menu of games."""

from functools import partial
from typing import TYPE_CHECKING

from retro.cardpro import palette as c
from retro.cardpro import texts
from retro.cardpro.font import SMALL
from retro.cardpro.pen import Pen
from retro.cardpro.screen import Screen, draw_wallpaper
from retro.cardpro.screens.reader import general_help
from retro.cardpro.screens.title import LOGO_SHINE
from retro.cardpro.spots import Spot, button, in_a_grid
from retro.games import TITLES
from retro.hardware.bitmap import Rect

if TYPE_CHECKING:
    from retro.cardpro.program import CardPro

_PLACES = ("backs", "paint", "settings", "statistics")


class Menu(Screen):
    def __init__(self, app: "CardPro") -> None:
        super().__init__(app)
        router = app.router
        self._unfinished = self.store.waiting(*TITLES)
        games = [button("", partial(router.choose, game), name=game) for game in TITLES]
        self._games = in_a_grid(games, Rect(4, 36, 155, 28), 2)
        others = [button(place.title(), partial(router.visit, place)) for place in _PLACES]
        widths = ((4, 62), (68, 62), (132, 85), (219, 97))
        self._others = [
            spot._replace(rect=Rect(x, 233, width, 19))
            for spot, (x, width) in zip(others, widths, strict=True)
        ]
        self._others += [
            button("Exit", self.back, rect=Rect(4, 10, 42, 16)),
            button("Help", lambda: app.push(general_help(app)), "H", rect=Rect(274, 10, 42, 16)),
        ]

    @property
    def default(self) -> str:
        return self.app.router.last_game or self._games[0].name

    def offer(self) -> list[Spot]:
        return self._games + self._others

    def back(self) -> None:
        self.app.router.title()

    def draw(self, pen: Pen) -> None:
        draw_wallpaper(pen)
        pen.gradient(c.SHINE, 8, 17, *LOGO_SHINE)
        pen.art("logo", "small", 160, 18)
        self.draw_buttons(pen)
        for game, (x, y, _, _), *_ in self._games:
            pen.art("icons", game, x + 14, y + 14)
            waiting = game in self._unfinished
            pen.text(TITLES[game], x + 28, y + (6 if waiting else 10))
            if waiting:
                pen.text("game in progress", x + 29, y + 16, c.GOLD, SMALL)
        pointed = next((spot.name for spot in self.offer() if self.app.cursor.points_at(spot)), "")
        blurb = texts.blurb(pointed if self.app.screen is self else "")
        pen.centred(blurb, 160, 220, c.CREAM)
