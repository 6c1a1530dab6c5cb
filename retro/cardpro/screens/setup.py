"""A game's own settings, chosen before play and remembered."""

from functools import partial

from retro.cardpro.graphics import SMALL, Pen, Rect, palette as c
from retro.cardpro.table.offers import Dial, Preset, SetupChoices
from retro.cardpro.ui import Screen, Shell, Spot, button, draw_wallpaper, in_a_row
from retro.games import TITLES, rules_of
from retro.games.rules import Options
from retro.play import game_options, settings

_PRESET_PITCH, _DIAL_PITCH = 28, 22


def _is_the_manuals(game: str, preset: Preset) -> bool:
    additions = (option for option in rules_of(game).options if option.is_addition)
    return all(preset.options.get(o.name, o.default) == o.default for o in additions)


class Setup(Screen):
    default = "play"

    def __init__(self, shell: Shell, game: str, choices: SetupChoices) -> None:
        super().__init__(shell)
        if settings.AS_MANUAL.get(self.store):
            presets = tuple(preset for preset in choices.presets if _is_the_manuals(game, preset))
            choices = choices._replace(presets=presets)
        self._game, self._choices = game, choices
        self._options = game_options.for_game(self.store, game)
        height = _PRESET_PITCH * len(self._choices.presets) + _DIAL_PITCH * len(self._choices.dials)
        height += 50 if self._choices.dials else 36
        self._box = Rect(14, 130 - height // 2, 290, height)

    def _preset_y(self, row: int) -> int:
        return self._box.y + 28 + _PRESET_PITCH * row

    def _dial_y(self, row: int) -> int:
        return self._preset_y(len(self._choices.presets)) + 14 + _DIAL_PITCH * row

    def _is_chosen(self, options: Options) -> bool:
        return options.items() <= self._options.items()

    def spots(self) -> list[Spot]:
        spots = []
        for row, (label, options, _) in enumerate(self._choices.presets):
            choose, name = partial(self._options.update, options), label.lower().replace(" ", "")
            rect, lit = Rect(26, self._preset_y(row), 84, 22), self._is_chosen(options)
            spots.append(button(label, choose, name=name, rect=rect, lit=lit))
        for row, dial in enumerate(self._choices.dials):
            for sign, word, x, way in (("-", "fewer", 120, -1), ("+", "more", 196, 1)):
                turn, rect = partial(self._turn, dial, way), Rect(x, self._dial_y(row), 24, 18)
                name = f"{word}-{dial.option}"
                spots.append(button(sign, turn, name=name, rect=rect, repeats=True))
        ways_out = [button("Back", self.shell.router.menu), button("Play", self._play, "P")]
        return spots + in_a_row(ways_out, 160, 236, gap=12)

    def small_buttons(self) -> list[Spot]:
        return [
            spot._replace(label=spot.name.replace("-", " ").capitalize()) if spot.repeats else spot
            for spot in self.spots()
        ]

    def back(self) -> None:
        self.shell.router.menu()

    def _turn(self, dial: Dial, way: int) -> None:
        value = int(self._options[dial.option]) + way * dial.values.step
        self._options[dial.option] = max(dial.values[0], min(value, dial.values[-1]))

    def _play(self) -> None:
        game_options.remember(self.store, self._game, self._options)
        self.shell.router.new_deal(self._game, self._options)

    def draw(self, pen: Pen) -> None:
        draw_wallpaper(pen, TITLES[self._game])
        pen.panel(self._box)
        pen.centred(self._choices.question, 160, self._box.y + 12, c.GOLD)
        for row, (_, options, note) in enumerate(self._choices.presets):
            colour = c.WHITE if self._is_chosen(options) else c.GREY
            lines = note.split("\n")
            for number, line in enumerate(lines):
                y = self._preset_y(row) + 12 - 5 * len(lines) + 10 * number
                pen.text(line, 120, y, colour)
        if self._choices.dials:
            pen.text("Or set your own:", 26, self._dial_y(0) - 12, c.SKY, SMALL)
        for row, dial in enumerate(self._choices.dials):
            y = self._dial_y(row)
            pen.text(dial.option.title(), 26, y + 5)
            pen.bevel(Rect(146, y + 1, 48, 16), c.BLACK, c.BLACK, c.BLUE)
            pen.centred(str(self._options[dial.option]), 170, y + 5, c.LIME)
        self.draw_buttons(pen)
