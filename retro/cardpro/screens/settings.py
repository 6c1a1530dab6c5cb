"""The settings screen."""

from functools import partial

from retro.bots.players import LEVELS, NAMES
from retro.cardpro.graphics import RIGHT, SMALL, Pen, Rect, palette as c
from retro.cardpro.ui import texts
from retro.cardpro.ui.aloud import aloud
from retro.cardpro.ui.screen import Screen, Shell, draw_wallpaper
from retro.cardpro.ui.spots import Pager, Spot, button, in_a_grid, in_a_row, stepping
from retro.machines import speed
from retro.machines.reading import Section
from retro.play import game_options, settings

# A spot's name, its setting, its line, and its words for False and for True.
_SWITCHES = (
    ("sound", settings.MUTE, "Sound", ("On", "Off")),
    ("deals", settings.WINNABLE_ONLY, "Patience deals", ("Any", "Winnable")),
    ("pack", settings.FOUR_COLOUR, "Pack's colours", ("Two", "Four")),
    ("piles", settings.FANNED, "Discard piles", ("Hidden", "Fanned")),
    ("flashing", settings.NO_FLASHING, "Flashing", ("On", "Off")),
    ("animation", settings.QUICK, "Animation", ("Normal", "Quick")),
    ("screen", settings.FULLSCREEN, "Display", ("Window", "Full")),
    ("as-manual", settings.AS_MANUAL, "As the manual", ("Off", "On")),
)
_LINES = {name: line for name, _, line, _ in _SWITCHES} | {"volume": "Volume", "monitor": "Monitor"}
_LINES["opponents"] = "Opponent"
# In reading order, two to a row. "As the manual" hides the last ones, so no button moves.
_ALWAYS = ("sound", "volume", "monitor", "screen", "pack", "flashing", "animation", "as-manual")
_ADDITIONS = ("opponents", "deals", "piles")
_PROFILES_IN_VIEW = 5


def _name_of(profile: speed.Profile) -> str:
    return "-".join(profile.key.split())


class Settings(Screen):
    title = "Settings"
    default = "done"

    def __init__(self, shell: Shell) -> None:
        super().__init__(shell)
        self._profiles, faults = speed.available(shell.pace.profiles_folder)
        for fault in faults:
            shell.notify(fault)
        keys = [profile.key for profile in self._profiles]
        chosen = keys.index(shell.pace.profile.key) if shell.pace.profile.key in keys else 0
        self._pager = Pager(len(keys), _PROFILES_IN_VIEW, chosen)

    def spots(self) -> list[Spot]:
        return [*self._profile_buttons(), *self._choices(), *self._last_row()]

    def _last_row(self) -> list[Spot]:
        buttons = [button("Done", self.back)]
        if transfers := self.shell.host.transfers:
            buttons.insert(0, button("Back up, restore", transfers.open_backup, name="backup"))
        return in_a_row(buttons, 160, 239, gap=12)

    def leave(self) -> None:
        self.shell.deck.refresh()  # A restore may have brought another back.

    def small_buttons(self) -> list[Spot]:
        # There is room for twelve. A phone has keys for its volume, and may have no full screen.
        left_out = "volume", "monitor" if self.shell.host.can_fill_screen else "screen"
        choices = [
            spot._replace(label=f"{spot.name.replace('-', ' ').capitalize()}: {spot.label}")
            for spot in self._choices()
            if spot.name not in left_out
        ]
        return [stepping("Speed", self._profile_buttons()), *choices, *self._last_row()]

    def state(self) -> list[str]:
        told = [f"{self.label(spot)[1]}." for spot in self._choices()]
        if self._pager.buttons():
            told.append(f"Processors {self._pager.words} are on offer.")
        return [*told, self._processor_words()]

    def _processor_words(self) -> str:
        profile = self.shell.pace.profile
        times = "" if profile.speed == 1 else f"{profile.speed:g} times "
        return f"The processor is {profile.key}, at {times}the usual speed."

    def tell(self) -> list[Section]:
        lines = {"processor": "Processor"} | {s.name: _LINES[s.name] for s in self._choices()}
        notes = [f"{line}: {texts.paragraphs('settings', name)[0]}" for name, line in lines.items()]
        return [
            Section("Now", ["Choose a setting to change it.", self._processor_words()]),
            Section("What the settings do", [*map(aloud, notes)]),
        ]

    def label(self, spot: Spot) -> tuple[str, str]:
        if spot.name in _LINES:
            return "Settings", aloud(f"{_LINES[spot.name]}: {(spot.label or '').lower()}")
        if profile := next((each for each in self._profiles if _name_of(each) == spot.name), None):
            return "Processor", aloud(f"Processor {profile.key}: {profile.name}")
        if spot.name == "more":
            return "Processor", "More processors"
        return ("Commands", "Back up or restore") if spot.name == "backup" else super().label(spot)

    def _choices(self) -> list[Spot]:
        store = self.store
        choices = {
            name: button(words[switch.get(store)], partial(self._toggle, switch), name=name)
            for name, switch, _, words in _SWITCHES
        }
        choices["screen"] = choices["screen"]._replace(enabled=self.shell.host.can_fill_screen)
        monitor, volume = settings.monitor(store).title(), f"{settings.volume(store)}%"
        choices["monitor"] = button(monitor, partial(settings.next_monitor, store), name="monitor")
        choices["volume"] = button(volume, self._next_volume, name="volume", repeats=True)
        level = game_options.opponent(store)
        following = partial(game_options.set_opponent, store, LEVELS[LEVELS.index(level) - 2])
        choices["opponents"] = button(NAMES[level], following, name="opponents")
        shown = _ALWAYS if settings.AS_MANUAL.get(store) else _ALWAYS + _ADDITIONS
        return [
            choices[name]._replace(rect=Rect(87 + 146 * (n % 2), 91 + 20 * (n // 2), 70, 18))
            for n, name in enumerate(shown)
        ]

    def _next_volume(self) -> None:
        settings.next_volume(self.store)
        self.shell.audio.play("good")

    def _profile_buttons(self) -> list[Spot]:
        choices = []
        for profile in self._profiles[self._pager.page]:
            label, name = SMALL.shortened(profile.key, 48), _name_of(profile)
            choose, lit = partial(self._choose, profile), profile == self.shell.pace.profile
            choices.append(button(label, choose, name=name, lit=lit))
        spots = in_a_grid(choices, Rect(20, 53, 54, 17), _PROFILES_IN_VIEW)
        return spots + self._pager.buttons(Rect(244, 38, 54, 14))

    def _toggle(self, switch: settings.Preference[bool]) -> None:
        settings.toggle(self.store, switch)
        self.shell.deck.refresh()
        if settings.MUTE.get(self.store):
            self.shell.audio.stop()

    def _choose(self, profile: speed.Profile) -> None:
        self.shell.pace.profile = profile
        settings.SPEED.set(self.store, profile.key)
        self.shell.notify("", settings.SPEED.name)  # The default is no longer standing in.

    def draw(self, pen: Pen) -> None:
        draw_wallpaper(pen, self.title)
        choices = self._choices()
        pen.panel(Rect(8, 32, 302, choices[-1].rect.bottom - 26))
        pen.text("Processor", 20, 41, c.GOLD)
        profile = self.shell.pace.profile
        pen.text(SMALL.shortened(profile.name, 200), 20, 75, c.WHITE, SMALL)
        pen.text(f"speed ×{profile.speed:g}", 298, 75, c.SKY, SMALL, RIGHT)
        pen.bevel(Rect(16, 87, 286, 2), c.BLACK, c.BLACK, c.INDIGO)
        for name, (x, y, _, _), *_ in choices:
            pen.text(_LINES[name], x - 3, y + 6, c.WHITE, SMALL, RIGHT)
        self.draw_buttons(pen)
        pointed = next((spot for spot in self.spots() if self.shell.cursor.points_at(spot)), None)
        if pointed and pointed.name not in ("done", "backup"):
            topic = pointed.name if pointed.rect.y > 88 else "processor"
            words = texts.paragraphs("settings", topic)[0]
            pen.paragraph(words, Rect(8, 220, 304, 16), c.CREAM, SMALL)
