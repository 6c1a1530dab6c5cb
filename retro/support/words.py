"""Small helpers for the sentences that both programs show."""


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
