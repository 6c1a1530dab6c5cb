"""A hand's count as players say it, and what to tell a player who counts it wrongly."""

from collections.abc import Iterator
from functools import lru_cache
from itertools import combinations, groupby

from retro.games.cribbage_scoring import Item, total

_NUMBERS = (
    "nothing", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen", "twenty",
)  # fmt: skip
_NOTHING = 19  # No hand scores nineteen, so players say it for a hand that scores nothing.


def _number(points: int) -> str:
    return _NUMBERS[points] if points <= 20 else f"twenty-{_NUMBERS[points - 20]}"


def _named(alike: list[Item]) -> str:
    name, many = alike[0].name, len(alike)
    if name == "his nobs":
        return "one for his nobs"
    if name == "flush":
        return "a flush"
    if name == "pair" and many in (3, 6):
        return "a pair royal" if many == 3 else "a double pair royal"
    thing, length = ("run", f" of {_number(alike[0].points)}") if "run" in name else (name, "")
    return f"a {thing}{length}" if many == 1 else f"{_number(many)} {thing}s{length}"


def reason(item: Item) -> str:
    """What follows 'two for': 'fifteen', 'a pair', 'the last card'."""
    if item.name in ("go", "last card"):
        return f"the {item.name}"
    return f"a {item.name}" if item.name.startswith(("pair", "run", "flush")) else item.name


def spoken(items: tuple[Item, ...]) -> str:
    """'fifteen two, fifteen four, and a pair is six'."""
    parts, so_far = [], 0
    for name, group in groupby(items, key=lambda item: item.name):
        alike = list(group)
        if name == "fifteen":
            parts += [f"fifteen {_number(2 * n + 2)}" for n in range(len(alike))]
        elif parts:
            parts.append(f"{_named(alike)} is {_number(so_far + total(alike))}")
        else:
            worth = "" if name == "his nobs" else f" for {_number(total(alike))}"
            parts.append(_named(alike) + worth)
        so_far += total(alike)
    if len(parts) > 1 and items[-1].name != "fifteen":
        parts[-1] = f"and {parts[-1]}"
    return ", ".join(parts) or "nineteen: nothing at all"


def meant(said: int, true: int) -> int:
    """Nineteen means nothing, unless the hand is so large that it was an attempt at a count."""
    return 0 if said == _NOTHING and true < abs(_NOTHING - true) else said


def _making_up(items: tuple[Item, ...], points: int) -> Iterator[tuple[Item, ...]]:
    """Each group of items that is worth so much, the fewest and least obvious first."""
    hardest = sorted(items, key=lambda i: (i.name.startswith(("pair", "run")), -len(i.cards)))
    for size in range(1, min(len(items), points) + 1):
        yield from (group for group in combinations(hardest, size) if total(group) == points)


@lru_cache(maxsize=8)
def likely_missed(items: tuple[Item, ...], claimed: int) -> tuple[Item, ...]:
    """The items that best explain a short count. There are none if the addition was at fault."""
    return next(_making_up(items, total(items) - claimed), ())


def _what_was_missed(items: tuple[Item, ...], claimed: int) -> str:
    missed = likely_missed(items, claimed)
    names = sorted(item.name for item in missed)
    if len(set(names)) != 1:
        return ""
    groups = _making_up(items, total(missed))
    certain = all(sorted(item.name for item in group) == names for group in groups)
    what = _named(list(missed)).removeprefix("one for ")
    return f" for {what}" if certain else f", perhaps for {what}"


def correction(items: tuple[Item, ...], claimed: int, taker: str, brief: bool = False) -> str:
    """'You missed 2 for a pair. The King takes 2.' Without muggins there is no `taker`."""
    short = total(items) - claimed
    if short < 0:
        mistake = f"{-short} too many."
    else:
        mistake = f"You missed {short}{'' if brief else _what_was_missed(items, claimed)}."
    points = "it" if short == 1 else abs(short)
    if taker:
        return f"{mistake} The {taker} takes {points}."
    return mistake if short < 0 else f"{mistake} It costs nothing."
