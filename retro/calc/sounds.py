"""CALC's beep and its three short tunes."""

from functools import cache

from retro.calc.page import lines_of
from retro.machines import speaker
from retro.machines.sound import Voice, pitch

_VOLUME = 5  # of 7, which is as loud as Card Pro's effects


@cache
def voice(name: str) -> Voice:
    if name == "beep":
        return speaker.tune([(speaker.BELL_HERTZ, 2)], _VOLUME)
    tunes = {title: notes for title, *notes in map(str.split, lines_of("sounds"))}
    notes = [note.split(":") for note in tunes[name]]
    return speaker.tune([(pitch(note), int(ticks)) for note, ticks in notes], _VOLUME)
