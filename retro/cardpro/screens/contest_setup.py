"""The choices before a game against the computer: one small screen, and the options behind it."""

from abc import abstractmethod
from functools import cached_property, partial
from itertools import pairwise

from retro.bots.players import BEST, CLUB, GENTLE, NAMES
from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, palette as c
from retro.cardpro.graphics.portraits import Mood, draw_portrait
from retro.cardpro.table.offers import Choice, Row, SetupChoices
from retro.cardpro.ui import Screen, Shell, draw_wallpaper
from retro.cardpro.ui.aloud import aloud
from retro.cardpro.ui.spots import Spot, button, in_a_row, stepping
from retro.games import TITLES, rules_of
from retro.machines.reading import Section
from retro.play import game_options
from retro.play.series import LENGTHS

_OPPONENTS = {
    GENTLE: "The Jack is gentle.",
    CLUB: "The Queen is a decent player, who makes mistakes.",
    BEST: "The King is our best. None of them sees your cards.",
}
_SERIES = [Choice(f"To {n}", n, f"first-to-{n}", f"The first to win {n} games.") for n in LENGTHS]
_MATCH = Row(game_options.MATCH, (Choice("1 game", 1, "one-game", "A single game."), *_SERIES[1:]))
_OWN_OPTIONS = "You have set your own options."
_FACE_HEIGHT = 34

Explained = list[tuple[Spot, str]]  # Each button has a line that says what it means.


class _ContestScreen(Screen):
    """Each choice is remembered as soon as it is made."""

    default = "play"

    def __init__(self, shell: Shell, game: str, choices: SetupChoices | None) -> None:
        super().__init__(shell)
        self._game, self._choices = game, choices
        self._rows = [*(choices.rows if choices else ()), _MATCH]
        if double_win := rules_of(game).double_win:  # That row is about the match, so it follows.
            self._rows.sort(key=lambda row: row.option == double_win.option)

    def _values(self) -> dict[str, int | str]:
        return {o.name: game_options.chosen(self.store, self._game, o) for o, _ in self._rows}

    def _opponents(self, row: Rect) -> Explained:
        chosen, found = game_options.opponent(self.store), []
        for rect, (level, note) in zip(_cells(row, 3), _OPPONENTS.items(), strict=True):
            pick, name = partial(game_options.set_opponent, self.store, level), NAMES[level].lower()
            found.append((button("", pick, name=name, rect=rect, lit=level == chosen), note))
        return found

    @abstractmethod
    def _groups(self) -> dict[str, Explained]:
        """Each question's buttons, by its heading."""

    def state(self) -> list[str]:
        told = []
        for heading, buttons in self._groups().items():
            chosen = (spot.label or spot.name.title() for spot, _ in buttons if spot.lit)
            told.append(f"{heading}: {next(chosen, 'your own options')}.")
        return told

    def tell(self) -> list[Section]:
        return [Section("Chosen", [" ".join(self.state())])]

    def label(self, spot: Spot) -> tuple[str, str]:
        return self._labels.get(spot.name) or super().label(spot)

    @cached_property
    def _labels(self) -> dict[str, tuple[str, str]]:
        labels = {}
        for heading, buttons in self._groups().items():
            for spot, note in buttons:
                named = f"{spot.label}. " if spot.label else ""  # A face's note names it.
                labels[spot.name] = heading, f"{heading}: {named}{aloud(note)}"
        return labels

    def _ways_out(self, *others: Spot) -> list[Spot]:
        play = button("Play", partial(self.shell.router.new_deal, self._game), "P")
        return in_a_row([button("Back", self.back), *others, play], 160, 239, gap=12)

    def _pointed_note(self, buttons: Explained) -> str:
        return next((note for spot, note in buttons if self.shell.cursor.points_at(spot)), "")

    def _draw_faces(self, pen: Pen, row: Rect) -> None:
        chosen = game_options.opponent(self.store)
        for (x, y, w, _), level in zip(_cells(row, 3), _OPPONENTS, strict=True):
            lit = level == chosen
            draw_portrait(pen, level, x + 3, y + 3, Mood.PLEASED if lit else None)
            left = x + (w + 31 - SMALL.width(NAMES[level])) // 2
            pen.text(NAMES[level], left, y + 14, c.BLACK if lit else c.WHITE, SMALL, shadow=not lit)


class ContestSetup(_ContestScreen):
    """The opponent, and the style of play in a game that has several."""

    _SECTION = 72  # This is the height of a question, its buttons and their note.

    def __init__(self, shell: Shell, game: str, choices: SetupChoices | None) -> None:
        super().__init__(shell, game, choices)
        self._presets = choices.presets if choices else ()
        height = self._SECTION * (2 if self._presets else 1) + 14
        self._box = Rect(14, 130 - height // 2, 290, height)
        self._styles_row = Rect(28, self._box.y + 26, 262, _FACE_HEIGHT)
        self._faces_row = self._styles_row._replace(y=self._box.bottom - self._SECTION + 12)

    def _styles(self) -> Explained:
        values, found = self._values(), []
        cells = _cells(self._styles_row, len(self._presets))
        for rect, (label, options, note) in zip(cells, self._presets, strict=True):
            choose = partial(game_options.remember, self.store, self._game, options)
            name, lit = label.lower().replace(" ", ""), options.items() <= values.items()
            found.append((button(label, choose, name=name, rect=rect, lit=lit), note))
        return found

    @property
    def title(self) -> str:
        return f"Before you play {TITLES[self._game]}"

    def _groups(self) -> dict[str, Explained]:
        styles = {"Style of play": self._styles()} if self._presets else {}
        return styles | {"Opponent": self._opponents(self._faces_row)}

    def spots(self) -> list[Spot]:
        choices = [spot for spot, _ in self._styles() + self._opponents(self._faces_row)]
        return choices + self._ways_out(button("Options", self._open_options, "O"))

    def _open_options(self) -> None:
        self.shell.push(ContestOptions(self.shell, self._game, self._choices))

    def back(self) -> None:
        self.shell.router.menu()  # The instructions may be open underneath.

    def draw(self, pen: Pen) -> None:
        draw_wallpaper(pen, TITLES[self._game])
        pen.panel(self._box)
        if self._presets:
            self._draw_section(pen, "Style of play", self._styles_row, self._styles())
        self._draw_section(pen, "Opponent", self._faces_row, self._opponents(self._faces_row))
        self.draw_buttons(pen)
        self._draw_faces(pen, self._faces_row)

    def _draw_section(self, pen: Pen, heading: str, row: Rect, buttons: Explained) -> None:
        pen.centred(heading, 160, row.y - 14, c.GOLD)
        chosen = next((note for spot, note in buttons if spot.lit), _OWN_OPTIONS)
        pen.centred(self._pointed_note(buttons) or chosen, 160, row.bottom + 6, c.CREAM, SMALL)


class ContestOptions(_ContestScreen):
    """Every choice by itself."""

    _LEFT, _WIDTH, _PITCH = 86, 219, 22

    def __init__(self, shell: Shell, game: str, choices: SetupChoices | None) -> None:
        super().__init__(shell, game, choices)
        height = self._PITCH * len(self._rows) + _FACE_HEIGHT + 18
        self._box = Rect(6, 126 - height // 2, 306, height)
        self._faces_row = self._row(len(self._rows))._replace(h=_FACE_HEIGHT)

    def _row(self, number: int) -> Rect:
        y = self._box.y + 9 + self._PITCH * number
        return Rect(self._LEFT, y, self._WIDTH, self._PITCH - 2)

    def _row_buttons(self, number: int) -> Explained:
        option, choices = self._rows[number]
        chosen, found = game_options.chosen(self.store, self._game, option), []
        cells = _cells(self._row(number), len(choices))
        for rect, (label, value, name, note) in zip(cells, choices, strict=True):
            choose = partial(game_options.remember, self.store, self._game, {option.name: value})
            found.append((button(label, choose, name=name, rect=rect, lit=value == chosen), note))
        return found

    @property
    def title(self) -> str:
        return f"Options for {TITLES[self._game]}"

    def _groups(self) -> dict[str, Explained]:
        rows = {row.option.name.title(): self._row_buttons(n) for n, row in enumerate(self._rows)}
        return rows | {"Opponent": self._opponents(self._faces_row)}

    def _buttons(self) -> Explained:
        return [each for buttons in self._groups().values() for each in buttons]

    def spots(self) -> list[Spot]:
        return [spot for spot, _ in self._buttons()] + self._ways_out()

    def small_buttons(self) -> list[Spot]:
        steppers = [
            stepping(option.name.title(), [spot for spot, _ in self._row_buttons(number)])
            for number, (option, _) in enumerate(self._rows)
        ]
        return steppers + super().small_buttons()

    def draw(self, pen: Pen) -> None:
        draw_wallpaper(pen, TITLES[self._game])
        pen.panel(self._box)
        for number, (option, _) in enumerate(self._rows):
            pen.text(option.name.title(), self._LEFT - 5, self._row(number).y + 6, align=RIGHT)
        pen.text("Opponent", self._LEFT - 5, self._faces_row.y + 13, align=RIGHT)
        self.draw_buttons(pen)
        self._draw_faces(pen, self._faces_row)
        pen.centred(self._pointed_note(self._buttons()), 160, self._box.bottom + 5, c.CREAM, SMALL)


def _cells(row: Rect, count: int) -> list[Rect]:
    """A row cut into equal parts, with a gap between them."""
    edges = [row.x + (row.w + 2) * n // max(1, count) for n in range(count + 1)]
    return [Rect(left, row.y, right - left - 2, row.h) for left, right in pairwise(edges)]
