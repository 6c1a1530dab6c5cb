"""What the pictures of a player's progress are drawn from."""

from collections.abc import Mapping
from typing import NamedTuple

FORM = 30  # games


class Mark(NamedTuple):
    won: bool
    score: int | None  # None where it does not count towards the average


class Chart(NamedTuple):
    spread: Mapping[int, int] = {}  # how often each score was made
    form: tuple[Mark, ...] = ()  # the latest games, oldest first

    def after(self, mark: Mark) -> "Chart":
        spread = dict(self.spread)
        if mark.score is not None:
            spread[mark.score] = spread.get(mark.score, 0) + 1
        return Chart(spread, (*self.form, mark)[-FORM:])

    def __str__(self) -> str:
        spread = (f"{score}x{games}" for score, games in sorted(self.spread.items()))
        form = ("lw"[won] + ("" if score is None else str(score)) for won, score in self.form)
        return " ".join((*spread, "|", *form))


def read(text: str) -> Chart:
    """Raises ValueError."""
    spread_text, form_text = text.split("|")
    pairs = (word.split("x") for word in spread_text.split())
    spread = {_number(score): _number(games) for score, games in pairs}
    if 0 in spread.values():
        raise ValueError("a score that no game made")
    marks = form_text.split()[-FORM:]
    return Chart(spread, tuple(Mark(m[0] == "w", _number(m[1:]) if m[1:] else None) for m in marks))


def _number(text: str) -> int:
    if not text.isdecimal() or len(text) > 9:
        raise ValueError("not a count")
    return int(text)
