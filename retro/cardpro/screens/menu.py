"""The menu of games."""

from functools import partial

from retro.cardpro.graphics import SMALL, Pen, Rect, palette as c
from retro.cardpro.screens.title import LOGO_SHINE
from retro.cardpro.ui import Screen, Shell, Spot, button, draw_wallpaper, in_a_grid, in_a_row, texts
from retro.cardpro.ui.reader import general_help
from retro.cardpro.ui.routes import Page
from retro.games import TITLES
from retro.machines.reading import Section
from retro.play import settings

_PLACES: tuple[Page, ...] = ("daily", "backs", "paint", "settings", "statistics")
_PLACES_AS_MANUAL: tuple[Page, ...] = ("backs", "paint", "settings")  # Settings is the way back.
_LABELS = {"daily": "Today"}
_WORDS = {
    "daily": "Today's deals",
    "backs": "Card backs",
    "paint": "Paint a card back",
    "exit": "Exit to the title screen",
}


class Menu(Screen):
    title = "Menu"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        router = shell.router
        self._unfinished = {game for game in TITLES if shell.games.count_unfinished(game)}
        games = [button("", partial(router.choose, game), name=game) for game in TITLES]
        self._games = in_a_grid(games, Rect(4, 36, 155, 28), 2)
        places = _PLACES_AS_MANUAL if settings.AS_MANUAL.get(self.store) else _PLACES
        others = [
            button(_LABELS.get(place, place.title()), partial(router.open, place), name=place)
            for place in places
        ]
        row = in_a_row(others, 160, 233, gap=2, padding=8 if places == _PLACES else 20)
        self._others = [spot._replace(rect=spot.rect._replace(h=19)) for spot in row]
        self._others.append(button("Exit", self.back, rect=Rect(4, 10, 42, 16)))
        self._others.append(button("Help", self._help, "H", rect=Rect(274, 10, 42, 16)))

    def _help(self) -> None:
        self.shell.push(general_help(self.shell))

    @property
    def default(self) -> str:
        return self.shell.router.last_game or self._games[0].name

    def spots(self) -> list[Spot]:
        return self._games + self._others

    def small_buttons(self) -> list[Spot]:
        return self._others

    def tell(self) -> list[Section]:
        games = [f"{title}: {texts.blurb(game)}" for game, title in TITLES.items()]
        return [Section("About the games", [texts.blurb("menu"), *games])]

    def label(self, spot: Spot) -> tuple[str, str]:
        if spot.name in self._unfinished:
            return "Games", f"{TITLES[spot.name]}, game in progress"
        if spot.name in TITLES:
            return "Games", TITLES[spot.name]
        return "Commands", _WORDS.get(spot.name, spot.label or "")

    def back(self) -> None:
        self.shell.router.open("title")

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
        pointed = self.pointed_spot() if self.shell.in_front(self) else None
        blurb = texts.blurb(pointed.name if pointed else "")
        pen.centred(blurb, 160, 220, c.CREAM)
