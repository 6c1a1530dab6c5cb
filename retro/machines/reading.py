"""A screen in plain words, for a screen reader or a script. It never names a hidden card."""

from typing import NamedTuple

from retro.machines.bitmap import Rect


class Control(NamedTuple):
    """A spot, as a button that can be found and used without seeing it."""

    name: str
    label: str  # such as "seven of hearts"
    group: str  # such as "Your hand"
    rect: Rect
    enabled: bool = True  # It can be used just now.
    pressed: bool = False  # It is chosen, or switched on.


class Section(NamedTuple):
    heading: str
    sentences: list[str]


class Reading(NamedTuple):
    title: str
    sections: list[Section]
    controls: list[Control]  # They are in reading order, with each group's together.
    default: str = ""  # The focus goes to this control when the screen opens.

    def sentences(self) -> list[str]:
        return [sentence for section in self.sections for sentence in section.sentences]
