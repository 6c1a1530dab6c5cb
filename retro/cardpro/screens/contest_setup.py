"""The choices before a game against the computer: who, how many games, and by which rules."""

from functools import partial
from itertools import islice

from retro.bots.players import BEST, CLUB, GENTLE, NAMES
from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, palette as c
from retro.cardpro.graphics.portraits import Mood, draw_portrait
from retro.cardpro.table.offers import Choice, Row, SetupChoices
from retro.cardpro.ui import Screen, Shell, draw_wallpaper
from retro.cardpro.ui.spots import Spot, button, in_a_row, stepping
from retro.games import TITLES, rules_of
from retro.play import game_options, settings
from retro.play.series import LENGTHS

_OPPONENTS = {
    GENTLE: "The Jack plays by rule of thumb.",
    CLUB: "The Queen is a decent player, who makes mistakes.",
    BEST: "The King is our best. None of them sees your cards.",
}
_SERIES = [Choice(f"To {n}", n, f"first-to-{n}", f"The first to win {n} games.") for n in LENGTHS]
_MATCH = Row(game_options.MATCH, (Choice("1 game", 1, "one-game", "A single game."), *_SERIES[1:]))
_LEFT, _WIDTH, _PITCH = 86, 219, 22


class ContestSetup(Screen):
    default = "play"

    def __init__(self, shell: Shell, game: str, choices: SetupChoices | None) -> None:
        super().__init__(shell)
        self._game, self._extras = game, not settings.AS_MANUAL.get(self.store)
        rows = [*(choices.rows if choices else ()), _MATCH]
        if double_win := rules_of(game).double_win:  # That row is about the match, so it follows.
            rows.sort(key=lambda row: row.option == double_win.option)
        self._rows = [row for row in rows if self._extras or not row.option.is_addition]
        self._presets = choices.presets if choices and self._extras else ()
        self._values = {o.name: game_options.chosen(self.store, game, o) for o, _ in self._rows}
        self._level = game_options.opponent(self.store)
        presets_height, faces_height = 32 if self._presets else 0, 36 if self._extras else 0
        height = presets_height + _PITCH * len(self._rows) + faces_height + 16
        self._box = Rect(6, 126 - height // 2, 306, height)
        self._rows_y = self._box.y + 9 + presets_height
        self._faces_y = self._rows_y + _PITCH * len(self._rows)

    def _choices(self) -> list[tuple[Spot, str]]:
        """Each button, with what it means."""
        found = []
        for place, (label, values, note) in enumerate(self._presets):
            choose, name = partial(self._values.update, values), label.lower().replace(" ", "")
            rect, lit = _cell(place, 2, self._box.y + 9, 22), values.items() <= self._values.items()
            found.append((button(label, choose, name=name, rect=rect, lit=lit), note))
        for number, (option, choices) in enumerate(self._rows):
            for place, (label, value, name, note) in enumerate(choices):
                rect = _cell(place, len(choices), self._rows_y + _PITCH * number, _PITCH - 2)
                choose = partial(self._values.update, {option.name: value})
                lit = self._values[option.name] == value
                found.append((button(label, choose, name=name, rect=rect, lit=lit), note))
        for place, (level, note) in enumerate(_OPPONENTS.items()) if self._extras else ():
            rect, name = _cell(place, 3, self._faces_y, 34), NAMES[level].lower()
            pick = partial(self._choose_level, level)
            found.append((button("", pick, name=name, rect=rect, lit=level == self._level), note))
        return found

    def spots(self) -> list[Spot]:
        ways_out = [button("Back", self.back), button("Play", self._play, "P")]
        return [spot for spot, _ in self._choices()] + in_a_row(ways_out, 160, 239, gap=12)

    def small_buttons(self) -> list[Spot]:
        spots = iter(self.spots())
        buttons = list(islice(spots, len(self._presets)))
        for option, choices in self._rows:
            buttons.append(stepping(option.name.title(), list(islice(spots, len(choices)))))
        return buttons + super().small_buttons()

    def back(self) -> None:
        self.shell.router.menu()

    def _choose_level(self, level: str) -> None:
        self._level = level

    def _play(self) -> None:
        game_options.remember(self.store, self._game, self._values)
        if self._level != game_options.opponent(self.store):
            game_options.set_opponent(self.store, self._level)
        self.shell.router.new_deal(self._game)

    def draw(self, pen: Pen) -> None:
        draw_wallpaper(pen, TITLES[self._game])
        pen.panel(self._box)
        if self._presets:
            pen.text("Play as", _LEFT - 5, self._box.y + 16, c.GOLD, align=RIGHT)
            pen.bevel(Rect(14, self._rows_y - 6, 291, 2), c.BLACK, c.BLACK, c.INDIGO)
        for number, (option, _) in enumerate(self._rows):
            y = self._rows_y + _PITCH * number + 6
            pen.text(option.name.title(), _LEFT - 5, y, align=RIGHT)
        self.draw_buttons(pen)
        for place, level in enumerate(_OPPONENTS) if self._extras else ():
            x, lit = _cell(place, 3, 0, 0).x, level == self._level
            draw_portrait(pen, level, x + 3, self._faces_y + 3, Mood.PLEASED if lit else None)
            ink = c.BLACK if lit else c.WHITE
            pen.text(NAMES[level], x + 36, self._faces_y + 14, ink, SMALL, shadow=not lit)
        if self._extras:
            pen.text("Against", _LEFT - 5, self._faces_y + 13, align=RIGHT)
        for spot, note in self._choices():
            if self.shell.cursor.points_at(spot):
                pen.centred(note, 160, self._box.bottom + 5, c.CREAM, SMALL)


def _cell(place: int, of: int, y: int, height: int) -> Rect:
    left, right = (_LEFT + (_WIDTH + 2) * n // of for n in (place, place + 1))
    return Rect(left, y, right - left - 2, height)
