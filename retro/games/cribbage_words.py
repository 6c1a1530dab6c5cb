"""A hand's count as players say it, and what a short count is likely to have missed."""

from itertools import combinations, groupby

from retro.games.cribbage_scoring import Item, total

_NUMBERS = (
    "nothing", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten",
    "eleven", "twelve", "thirteen", "fourteen", "fifteen", "sixteen", "seventeen", "eighteen",
    "nineteen", "twenty",
)  # fmt: skip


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
    thing, length = ("pair", "") if name == "pair" else ("run", f" of {_number(alike[0].points)}")
    return f"a {thing}{length}" if many == 1 else f"{_number(many)} {thing}s{length}"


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


def likely_missed(items: tuple[Item, ...], claimed: int) -> tuple[Item, ...]:
    """The fewest and least obvious items that make up a shortfall; all of them if none do."""
    short = total(items) - claimed
    if short <= 0:
        return ()
    hardest = sorted(items, key=lambda i: (i.name.startswith(("pair", "run")), -len(i.cards)))
    for size in range(1, len(items)):
        for group in combinations(hardest, size):
            if total(group) == short:
                return group
    return items
