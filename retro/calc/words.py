"""Turns what is written on a page into sentences that can be heard."""

import re
from collections.abc import Iterable
from datetime import date

from retro.calc.page import unmarked
from retro.cards import spoken
from retro.support.words import capitalised, sentence

_RANGE = re.compile(r"\[(\d)\]-\[(\d)\]")
_ORNAMENTS = re.compile("[─♠♥♦♣]")
_AFTER_STOP = re.compile(r"(?<=[.!?]) ")
_SENTENCE_GAP = re.compile(r"(?<=[.!?]) (?=[A-Z])")


def plain(marked: str) -> str:
    text = _ORNAMENTS.sub("", unmarked(_RANGE.sub(r"\1 to \2", marked)))
    return " ".join(text.replace("%", " percent").replace("...", ".").split())


def sentences(lines: Iterable[str]) -> list[str]:
    """A sentence may run over several lines, and an empty line ends it."""
    paragraphs = "\n".join(map(plain, lines)).split("\n\n")
    texts = (" ".join(paragraph.split()) for paragraph in paragraphs)
    return [sentence(part) for text in texts if text for part in _SENTENCE_GAP.split(text)]


def heard(text: str) -> str:
    """With each card in words. One that begins a sentence gets a capital."""
    return " ".join(map(capitalised, _AFTER_STOP.split(spoken(text))))


def listed(items: Iterable[str], last: str = "and") -> str:
    """Such as '1, 2 and 3'."""
    *most, final = items
    return f"{', '.join(most)} {last} {final}" if most else final


def full_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


def figure_words(figures: dict[str, str]) -> list[str]:
    return [f"{label}: {plain(value)}." for label, value in figures.items()]
