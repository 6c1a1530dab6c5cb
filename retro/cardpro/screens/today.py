"""Today: the daily deal of every game, and the one streak."""

from functools import partial

from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, palette as c
from retro.cardpro.screens.daily import Daily, mark_of
from retro.cardpro.screens.share import Share
from retro.cardpro.ui import Screen, Shell, Spot, button, draw_wallpaper
from retro.cardpro.ui.aloud import long_date
from retro.cardpro.ui.screen import ANSWER
from retro.games import TITLES
from retro.machines.reading import Section
from retro.play import playback, share_text, today
from retro.play.categories import CALC
from retro.store.log import WON
from retro.support.words import capitalised

_FIRST_TILE = Rect(4, 37, 136, 28)
_RESULT_WIDTH, _CALENDAR_WIDTH, _COLUMN, _ROW = 92, 19, 158, 30
_TILES = {
    game: _FIRST_TILE._replace(
        x=_FIRST_TILE.x + _COLUMN * (n % 2), y=_FIRST_TILE.y + _ROW * (n // 2)
    )
    for n, game in enumerate(TITLES)
}
_TILE = "today-"  # With a game's name, this is its tile. The name alone opens its calendar.
_RULE = "The same cards for all. Finish any one to keep your streak."


class Today(Screen):
    title = "Today"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._today = today.Today(shell.games)

    def step(self) -> None:
        self._today.step()

    @property
    def _next(self) -> str | None:
        return today.next_game(self._today.attempts, self.shell.router.last_game)

    @property
    def default(self) -> str:
        return "play" if self._next else "share" if self._can_share else "menu"

    @property
    def _can_share(self) -> bool:
        return bool(self._today.finished and self._today.streak.calendar)

    def _play(self, game: str) -> None:
        self.shell.router.daily(game, self._today.day)

    def _open(self, game: str) -> None:
        """A deal that is done opens at its ending, where it can be shared."""
        if not (attempt := self._today.finished.get(game)):
            self._play(game)
        elif own := share_text.past_game(self.shell.games, *attempt):
            self.shell.router.watch(own.match, attempt.details.level, "ending", own)
        else:
            self.shell.notify(playback.MISSING, ANSWER)

    def _open_calendar(self, game: str) -> None:
        self.shell.push(Daily(self.shell, game))

    def _share(self) -> None:
        self.shell.push(Share(self.shell, partial(share_text.of_day, self._today)))

    def spots(self) -> list[Spot]:
        spots = []
        for game, tile in _TILES.items():
            beside = tile._replace(x=tile.right - 1, w=_CALENDAR_WIDTH)
            spots.append(button("", partial(self._open, game), name=_TILE + game, rect=tile))
            spots.append(button("", partial(self._open_calendar, game), name=game, rect=beside))
        return spots + self.small_buttons()

    def small_buttons(self) -> list[Spot]:
        """Menu and Share keep their places, whatever the length of the next game's name."""
        row = [
            button("Menu", self.back, rect=Rect(4, 234, 52, 18)),
            button("Share", self._share, "A", rect=Rect(264, 234, 52, 18), enabled=self._can_share),
        ]
        if game := self._next:
            label = f"{'Resume' if game in self._today.attempts else 'Play'} {TITLES[game]}"
            play = button(label, partial(self._play, game), "P", name="play")
            row.insert(1, play._replace(rect=Rect(64, 234, 192, 18)))
        return row

    # In plain words

    def _result(self, game: str) -> str:
        attempt = self._today.attempts.get(game)
        return share_text.attempt_words(attempt) if attempt else "not played"

    def state(self) -> list[str]:
        done, streak = len(self._today.finished), self._today.streak
        told = [
            f"You have finished {done} of today's {len(TITLES)} deals.",
            f"Today is {self._today.day:%A} {long_date(self._today.day)}.",
        ]
        return [*told, f"Your streak is {streak.words}." if streak.calendar else f"{streak.words}."]

    def tell(self) -> list[Section]:
        results = [f"{TITLES[game]}: {self._result(game)}." for game in self._today.attempts]
        rules = [
            "Everyone has the same cards, and your first attempt counts.",
            "Finish any one deal to keep your streak.",
        ]
        return [Section("Now", self.state()), Section("Results", results), Section("Rules", rules)]

    def label(self, spot: Spot) -> tuple[str, str]:
        if spot.name in TITLES:
            return "Calendars", f"Calendar of {TITLES[spot.name]}"
        if (game := spot.name.removeprefix(_TILE)) in TITLES:
            return "Today's deals", f"{TITLES[game]}, {self._result(game)}"
        return (
            ("Commands", "Share today's results") if spot.name == "share" else super().label(spot)
        )

    # Drawing

    def draw(self, pen: Pen) -> None:
        draw_wallpaper(pen)
        day, streak, done = self._today.day, self._today.streak, len(self._today.finished)
        pen.heading("Today", 160, 7)
        pen.text(f"{day:%A}", 6, 7, c.WHITE, SMALL)
        pen.text(long_date(day), 6, 17, c.SKY, SMALL)
        if streak.calendar:
            now, _, best = streak.words.partition(", ")
            pen.text(now, 314, 7 if best else 12, c.GOLD if streak.days else c.SILVER, SMALL, RIGHT)
            pen.text(best, 314, 17, c.SKY, SMALL, RIGHT)
        else:
            pen.text(streak.words, 314, 12, c.SILVER, SMALL, RIGHT)
        for place in range(len(TITLES)):  # A lamp is lit for each deal that is done.
            lamp = (c.GOLD, c.CREAM, c.BRONZE) if place < done else (c.NAVY, c.BLACK, c.INDIGO)
            pen.bevel(Rect(119 + 7 * place, 27, 5, 5), *lamp)
        self.draw_buttons(pen)
        pointed = self.pointed_spot() if self.shell.in_front(self) else None
        name = pointed.name if pointed else ""
        for game in TITLES:
            self._draw_tile(pen, game, is_pointed=name == _TILE + game)
        pen.centred(self._note(name), 160, 221, c.CREAM, SMALL)

    def _draw_tile(self, pen: Pen, game: str, is_pointed: bool) -> None:
        tile, attempt = _TILES[game], self._today.attempts.get(game)
        is_done = bool(attempt and attempt.is_finished)
        if is_done and not is_pointed:
            pen.bevel(tile.grown(-1), c.NAVY, c.BLACK, c.INDIGO)
        pen.art("icons", game, tile.x + 14, tile.y + 14)
        _draw_calendar(pen, tile.right + 3, tile.y + 9)
        x = tile.x + 29
        if not attempt:
            pen.text(TITLES[game], x, tile.y + 11, c.WHITE, SMALL)
            return
        how = attempt.details
        title = TITLES[game] + (", in CALC" if attempt.category == CALC else "")
        pen.text(title, x, tile.y + 5, c.SKY if is_done else c.WHITE, SMALL)
        words = share_text.result_words(attempt.category, how) if is_done else "not finished"
        if SMALL.width(words) > _RESULT_WIDTH:  # The line below the tiles has all of it.
            words = words.partition(",")[0]
        ink = c.LIME if how.outcome == WON else c.WHITE if is_done else c.GOLD
        pen.text(capitalised(words), x, tile.y + 16, ink, SMALL)
        if is_done:
            pen.art("marks", mark_of(how.outcome, how.assisted), tile.right - 8, tile.y + 14)

    def _note(self, pointed: str) -> str:
        if pointed in TITLES:
            return f"The calendar of {TITLES[pointed]}, and its own streak."
        if (game := pointed.removeprefix(_TILE)) in self._today.attempts:
            return f"{TITLES[game]}: {self._result(game)}."
        if len(self._today.finished) == len(TITLES):
            return "That is all for today. There are new deals at midnight."
        return _RULE


def _draw_calendar(pen: Pen, x: int, y: int) -> None:
    pen.fill(Rect(x, y, 11, 10), c.SKY)
    pen.fill(Rect(x + 1, y + 3, 9, 6), c.NAVY)
    for day in range(6):
        pen.dot(x + 3 + 2 * (day % 3), y + 4 + 2 * (day // 3), c.SKY)
    for ring in (2, 8):
        pen.fill(Rect(x + ring, y - 1, 1, 2), c.WHITE)
