"""Finds what a screen reader could not say of the screen in front, or could not tell apart."""

import re
from collections import Counter
from collections.abc import Iterable

from retro.machines.program import Program
from retro.machines.reading import Reading

_PATH = re.compile(r"\S*[/\\]\S*[/\\]\S*")  # A file's name is given as it is.
_COMMAND = re.compile(r"retro [\w -]+ --\w+.*")  # So is a command to type.
_STUMBLES = re.compile(
    r"""[^\w .,:;!?'"()%-]|_"""  # a symbol
    r"|\d-\d|(?<!\S)-(?!\d)"  # a dash for "to", or for nothing
    r"|\b(?:10|[2-9ATJQK])[CDHS]\b"  # a card's short name
    r"|\b\d+ (?:Jan|Feb|Mar|Apr|Jun|Jul|Aug|Sep|Oct|Nov|Dec)\b"
)


def stumbles(texts: Iterable[str]) -> list[str]:
    found = ((text, _STUMBLES.search(_PATH.sub("", _COMMAND.sub("", text)))) for text in texts)
    return [f"{text!r} holds {sign[0]!r}" for text, sign in found if sign]


def faults(reading: Reading, usable: Iterable[str]) -> list[str]:
    controls, sentences = reading.controls, reading.sentences()
    found = [] if reading.title else ["there is no title"]
    if not sentences or not all(map(_has_words, sentences)):
        found.append("there is no sentence, or an empty one")
    named = {control.name for control in controls}  # CALC's greyed buttons are spots too.
    found += [f"{name} is not offered" for name in usable if name not in named]
    for control in controls:
        if not (_has_words(control.label) and _has_words(control.group)):
            found.append(f"{control.name} has no label, or no group")
    labels = Counter(control.label.lower() for control in controls if control.enabled)
    found += [f"{count} spots are {label!r}" for label, count in labels.items() if count > 1]
    headings = [section.heading for section in reading.sections]
    names = [words for control in controls for words in (control.group, control.label)]
    return found + stumbles(dict.fromkeys([reading.title, *headings, *sentences, *names]))


def _has_words(text: str) -> bool:
    return any(letter.isalnum() for letter in text)


def check(program: Program) -> None:
    """This takes the program's news, and checks that too."""
    reading = program.reading()
    found = faults(reading, program.spots()) + stumbles(program.take_news())
    assert not found, f"{reading.title or 'A screen'}: {'; '.join(found)}"
