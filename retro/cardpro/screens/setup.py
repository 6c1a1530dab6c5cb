"""A game's own settings, chosen before play and remembered."""

from functools import partial

from retro.cardpro.graphics import SMALL, Pen, Rect, palette as c
from retro.cardpro.table.offers import Dial, Preset, SetupChoices
from retro.cardpro.ui import Screen, Shell, Spot, button, draw_wallpaper, in_a_row
from retro.games import TITLES, rules_of
from retro.games.rules import TIMED, TIMING, UNTIMED, Options
from retro.machines.reading import Section
from retro.play import game_options, progress, settings
from retro.play.notes import level_for
from retro.support.words import sentence

_PRESET_PITCH, _DIAL_PITCH = 28, 22
_SECONDS, _NO_CLOCK = "seconds", "no-clock"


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

    def _level(self, options: Options) -> str:
        return level_for(self._game, self._options | options)

    def _is_chosen(self, options: Options) -> bool:
        return self._level(options) == self._level({})

    @property
    def _is_untimed(self) -> bool:
        return self._options.get(TIMING.name) == UNTIMED

    def _is_idle(self, dial: Dial) -> bool:
        return dial.option == _SECONDS and self._is_untimed

    def _note(self, preset: Preset) -> str:
        """Where the clock has a switch of its own, a preset's seconds may not apply."""
        if any(map(self._is_idle, self._choices.dials)):
            return progress.level_label(self._level(preset.options))
        return preset.note

    def spots(self) -> list[Spot]:
        spots = []
        for row, (label, options, _) in enumerate(self._choices.presets):
            rect, lit = Rect(26, self._preset_y(row), 84, 22), self._is_chosen(options)
            spots.append(button(label, partial(self._choose, options), rect=rect, lit=lit))
        for row, dial in enumerate(self._choices.dials):
            for sign, word, x, way in (("-", "fewer", 120, -1), ("+", "more", 196, 1)):
                turn, rect = partial(self._turn, dial, way), Rect(x, self._dial_y(row), 24, 18)
                name, live = f"{word}-{dial.option}", not self._is_idle(dial)
                spots.append(button(sign, turn, name=name, rect=rect, enabled=live, repeats=True))
            if dial.option == _SECONDS and not settings.AS_MANUAL.get(self.store):
                switch = partial(
                    self._choose, {TIMING.name: TIMED if self._is_untimed else UNTIMED}
                )
                rect = Rect(226, self._dial_y(row), 72, 18)
                spots.append(button("No clock", switch, rect=rect, lit=self._is_untimed))
        ways_out = [button("Back", self.shell.router.menu), button("Play", self._play, "P")]
        return spots + in_a_row(ways_out, 160, 236, gap=12)

    def small_buttons(self) -> list[Spot]:
        return [
            spot._replace(label=spot.name.replace("-", " ").capitalize()) if spot.repeats else spot
            for spot in self.spots()
        ]

    def back(self) -> None:
        self.shell.router.menu()

    def _choose(self, options: Options) -> None:
        """The clock is remembered at once, for a player who goes on to the daily deal."""
        self._options.update(options)
        if TIMING.name in options:
            game_options.remember(self.store, self._game, {TIMING.name: options[TIMING.name]})
        self.shell.announcer.say(self._chosen_words())

    def _turn(self, dial: Dial, way: int) -> None:
        value = int(self._options[dial.option]) + way * dial.values.step
        self._options[dial.option] = max(dial.values[0], min(value, dial.values[-1]))
        self.shell.announcer.say(self._chosen_words())

    def _play(self) -> None:
        game_options.remember(self.store, self._game, self._options)
        self.shell.router.new_deal(self._game, self._options)

    # In plain words

    @property
    def title(self) -> str:
        return TITLES[self._game]

    @property
    def asked(self) -> str:
        return f"{self._choices.question} Choose one, and then Play."

    def _chosen_words(self) -> str:
        chosen = (preset for preset in self._choices.presets if self._is_chosen(preset.options))
        own = f"Your own: {progress.level_label(self._level({}))}"
        return sentence(next(map(self._preset_words, chosen), own))

    def _preset_words(self, preset: Preset) -> str:
        return f"{preset.label}: {self._note(preset).lower()}"

    def tell(self) -> list[Section]:
        return [Section(self._choices.question, [f"You have chosen {self._chosen_words()}"])]

    def label(self, spot: Spot) -> tuple[str, str]:
        if preset := next(
            (each for each in self._choices.presets if each.label == spot.label), None
        ):
            return "Levels", self._preset_words(preset)
        if spot.repeats or spot.name == _NO_CLOCK:
            return "Your own limits", spot.name.replace("-", " ").capitalize()
        return super().label(spot)

    # Drawing

    def draw(self, pen: Pen) -> None:
        draw_wallpaper(pen, TITLES[self._game])
        pen.panel(self._box)
        pen.centred(self._choices.question, 160, self._box.y + 12, c.GOLD)
        for row, preset in enumerate(self._choices.presets):
            colour = c.WHITE if self._is_chosen(preset.options) else c.GREY
            pen.text(self._note(preset), 120, self._preset_y(row) + 7, colour)
        if self._choices.dials:
            pen.text("Or set your own:", 26, self._dial_y(0) - 12, c.SKY, SMALL)
        for row, dial in enumerate(self._choices.dials):
            y = self._dial_y(row)
            pen.text(dial.option.title(), 26, y + 5)
            pen.bevel(Rect(146, y + 1, 48, 16), c.BLACK, c.BLACK, c.BLUE)
            if not self._is_idle(dial):
                pen.centred(str(self._options[dial.option]), 170, y + 5, c.LIME)
        self.draw_buttons(pen)
