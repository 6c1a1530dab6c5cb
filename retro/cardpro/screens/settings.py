"""The settings screen."""

from functools import partial
from typing import TYPE_CHECKING

from retro.cardpro import palette as c
from retro.cardpro import preferences, texts
from retro.cardpro.font import SMALL
from retro.cardpro.pen import RIGHT, Pen
from retro.cardpro.screen import Screen, draw_wallpaper
from retro.cardpro.spots import Spot, button, in_a_grid, in_a_row
from retro.hardware import speed
from retro.hardware.bitmap import Rect

if TYPE_CHECKING:
    from retro.cardpro.program import CardPro

# A spot's name, its setting, its line, and its words for False and for True.
_SWITCHES = (
    ("sound", preferences.MUTE, "Sound", ("On", "Off")),
    ("opponents", preferences.GENTLE, "Computer's play", ("Best", "Gentle")),
    ("deals", preferences.WINNABLE_ONLY, "Patience deals", ("Any", "Winnable")),
    ("pack", preferences.FOUR_COLOUR, "Pack's colours", ("Two", "Four")),
    ("flashing", preferences.NO_FLASHING, "Flashing", ("On", "Off")),
    ("animation", preferences.QUICK, "Animation", ("Normal", "Quick")),
    ("screen", preferences.FULLSCREEN, "Display", ("Window", "Full")),
)
_PROFILES_IN_VIEW = 5


class Settings(Screen):
    def __init__(self, app: "CardPro") -> None:
        super().__init__(app)
        self._profiles, faults = speed.available(app.profiles_folder)
        for fault in faults:
            app.notify(fault)
        keys = [profile.key for profile in self._profiles]
        chosen = keys.index(app.profile.key) if app.profile.key in keys else 0
        self._first = chosen - chosen % _PROFILES_IN_VIEW

    @property
    def default(self) -> str:
        return "done"

    def offer(self) -> list[Spot]:
        switches = [
            button(words[setting.get(self.store)], partial(self.app.toggle, setting), name=name)
            for name, setting, _, words in _SWITCHES
        ]
        return [
            *self._profile_buttons(),
            *in_a_grid(switches, Rect(196, 94, 104, 15), 1, gap=1),
            *in_a_row([button("Done", self.back)], 160, 239),
        ]

    def _profile_buttons(self) -> list[Spot]:
        in_view = self._profiles[self._first : self._first + _PROFILES_IN_VIEW]
        choices = [
            button(
                SMALL.shortened(profile.key, 48),
                partial(self._choose, profile),
                name="-".join(profile.key.split()),
                lit=profile == self.app.profile,
            )
            for profile in in_view
        ]
        spots = in_a_grid(choices, Rect(20, 53, 54, 17), _PROFILES_IN_VIEW)
        if len(self._profiles) > _PROFILES_IN_VIEW:
            spots.append(button("More", self._more, rect=Rect(244, 38, 54, 14)))
        return spots

    def _more(self) -> None:
        self._first += _PROFILES_IN_VIEW
        if self._first >= len(self._profiles):
            self._first = 0

    def _choose(self, profile: speed.Profile) -> None:
        self.app.profile = profile
        preferences.SPEED.set(self.store, profile.key)

    def back(self) -> None:
        self.app.router.menu()

    def draw(self, pen: Pen) -> None:
        draw_wallpaper(pen, "Settings")
        pen.panel(Rect(8, 32, 302, 182))
        pen.text("Processor", 20, 41, c.GOLD)
        profile = self.app.profile
        pen.text(SMALL.shortened(profile.name, 200), 20, 75, c.WHITE, SMALL)
        pen.text(f"speed ×{profile.speed:g}", 298, 75, c.SKY, SMALL, RIGHT)
        pen.bevel(Rect(16, 87, 286, 2), c.BLACK, c.BLACK, c.INDIGO)
        for row, (_, _, line, _) in enumerate(_SWITCHES):
            pen.text(line, 20, 98 + 16 * row)
        self.draw_buttons(pen)
        pointed = next((spot for spot in self.offer() if self.app.cursor.points_at(spot)), None)
        if pointed and pointed.name != "done":
            topic = pointed.name if pointed.rect.y > 90 else "processor"
            pen.paragraph(
                texts.paragraphs("settings", topic)[0], Rect(8, 220, 304, 16), c.CREAM, SMALL
            )
