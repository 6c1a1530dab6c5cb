"""What a terminal can show: how many colours, and whether Unicode takes one cell a character."""

import codecs
import re
from collections.abc import Mapping

TRUE_COLOUR, MANY_COLOURS, FEW_COLOURS, NO_COLOURS = 2**24, 256, 16, 0

# The section sign takes two cells both where box-drawing characters do and where UTF-8 is read as
# single bytes. None of its bytes is a control code. The terminal then reports its cursor.
WIDTH_QUESTION = "\x1b[2;1H§\x1b[6n"
_WIDTH_ANSWER = re.compile(r"\x1b\[2;(\d+)R")


def colours_of(environment: Mapping[str, str], windows: bool) -> int:
    kind = environment.get("TERM", "")
    if environment.get("COLORTERM") in ("truecolor", "24bit") or "direct" in kind:
        # GNU screen passes COLORTERM on, but drops true colour.
        named_screen = kind.startswith("screen") and "TMUX" not in environment
        return MANY_COLOURS if named_screen or "STY" in environment else TRUE_COLOUR
    if kind.startswith(("vt1", "vt2")):
        return NO_COLOURS
    return TRUE_COLOUR if windows else MANY_COLOURS if "256" in kind else FEW_COLOURS


def expects_utf8(environment: Mapping[str, str], encoding: str, is_coerced: bool) -> bool:
    """`is_coerced` says that Python chose UTF-8 by itself, as it does in the plain C locale."""
    locale = environment.get("LC_ALL") or environment.get("LC_CTYPE") or environment.get("LANG", "")
    if is_coerced and not environment.get("LC_ALL") and locale.lower().startswith(("c.", "utf")):
        locale = environment.get("LANG", "")  # Python itself has set LC_CTYPE
    is_named = "utf8" in locale.lower().replace("-", "")
    return is_named and codecs.lookup(encoding).name == "utf-8"


def is_narrow(answers: str) -> bool | None:
    """None if the terminal has not answered the question about widths."""
    found = _WIDTH_ANSWER.search(answers)
    return found[1] == "2" if found else None
