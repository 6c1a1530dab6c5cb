"""Turns what is written for the eye into what a screen reader can say."""

import re
from datetime import date
from functools import cache, lru_cache

from retro.cardpro.ui import texts
from retro.play.daily import FIRST_SHOWN
from retro.support.words import duration, sentence

_MONTHS = {f"{day:%b}": f"{day:%B}" for day in (date(2000, month, 1) for month in range(1, 13))}


def long_date(day: date) -> str:
    return f"{day.day} {day:%B %Y}"


@lru_cache(maxsize=256)  # A page asks for the same words several times a second.
def aloud(text: str) -> str:
    """Short dates, times, scores and signs are spelt out, and "click" becomes "choose"."""
    phrases, pattern = _phrases()
    text = pattern.sub(lambda found: phrases[found[0]], text)
    text = re.sub(rf"\b(\d\d?) ({'|'.join(_MONTHS)})\b(?: '(\d\d))?", _date, text)
    text = re.sub(r"\b(\d+):(\d\d)\b", _duration, text)
    text = re.sub(r"(?<![\w/\\-])(\d+)-(\d+)(?![\w/\\-])", r"\1 to \2", text)  # not in a path
    return text.replace("%", " percent")


def paragraph_aloud(paragraph: str) -> list[str]:
    """A paragraph of the help. A picture is described, and each row of a table is a sentence."""
    if paragraph.startswith("["):
        cards, _, caption = paragraph[1:].partition("]")
        picture = texts.paragraphs("aloud", cards.split(" / ")[0])[0]
        return [f"A picture shows this. {picture} {aloud(caption.strip())}".strip()]
    if "|" in paragraph:
        rows = (aloud(row).replace(" | ", ": ") for row in paragraph.split("\n"))
        return [*map(sentence, rows)]
    return [aloud(paragraph.removeprefix("!"))]


@cache
def _phrases() -> tuple[dict[str, str], re.Pattern[str]]:
    rows = texts.paragraphs("aloud", "phrases")[0].split("\n")
    phrases = dict(row.split(" | ") for row in rows)
    longest_first = sorted(phrases, key=len, reverse=True)
    whole_words = (r"\b" * each[0].isalnum() + re.escape(each) for each in longest_first)
    return phrases, re.compile(rf"(?:{'|'.join(whole_words)})(?!\w)")


def _date(found: re.Match[str]) -> str:
    words = f"{found[1]} {_MONTHS[found[2]]}"
    if not found[3]:
        return words
    return f"{words} {FIRST_SHOWN.year + (int(found[3]) - FIRST_SHOWN.year) % 100}"


def _duration(found: re.Match[str]) -> str:
    return duration(60 * int(found[1]) + int(found[2]))
