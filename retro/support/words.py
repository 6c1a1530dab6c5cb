"""Small helpers for the sentences that both programs show."""

from collections.abc import Iterable

_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


def plural(count: int, thing: str) -> str:
    return f"{count} {thing}" if count == 1 else f"{count} {thing}s"


def capitalised(text: str) -> str:
    return text[:1].upper() + text[1:]


def sentence(text: str) -> str:
    return capitalised(text) + ("" if text.endswith((".", "!", "?")) else ".")


def figure(value: float) -> str:
    """To one decimal place, if it has one."""
    return f"{value:.1f}".removesuffix(".0")


def printable(text: str) -> str:
    """A control character is spelt out, so that a terminal shows it and does not obey it."""
    return "".join(sign if sign.isprintable() else repr(sign)[1:-1] for sign in text)


def number_word(number: int) -> str:
    """Small numbers are spelt out, so that one is not run together with a pile's own number."""
    return _NUMBERS[number] if number in range(len(_NUMBERS)) else str(number)


def counted(count: int, thing: str, things: str = "") -> str:
    """'no cards', 'one card', 'four cards', '31 cards'."""
    noun = thing if count == 1 else things or f"{thing}s"
    return f"{number_word(count) if count else 'no'} {noun}"


def listed(items: Iterable[object], joiner: str = "and") -> str:
    """'1', '1 and 2', '1, 2 and 3'."""
    *others, last = [str(item) for item in items] or ["nothing"]
    return f"{', '.join(others)} {joiner} {last}" if others else last


def duration(seconds: int) -> str:
    """'2 minutes', '1 minute 50 seconds'."""
    minutes, rest = divmod(seconds, 60)
    if not minutes:
        return plural(rest, "second")
    return plural(minutes, "minute") + (f" {plural(rest, 'second')}" if rest else "")
