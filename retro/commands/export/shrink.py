"""Leaves out of a page what only a reader of the source needs. Every line keeps its number."""

import io
import re
import tokenize
from functools import cache
from itertools import pairwise

_BEFORE_A_STATEMENT = {tokenize.ENCODING, tokenize.NEWLINE, tokenize.INDENT, tokenize.DEDENT}


@cache  # The two programs share many modules.
def python(source: str) -> str:
    """Without comments and docstrings, and with one space for each level of indentation."""
    lines = source.split("\n")
    tokens = list(tokenize.tokenize(io.BytesIO(source.encode()).readline))
    code = [token for token in tokens if token.type not in (tokenize.COMMENT, tokenize.NL)]
    docstrings = {
        token
        for (before, token), after in zip(pairwise(code), code[2:], strict=False)
        if (token.type, after.type) == (tokenize.STRING, tokenize.NEWLINE)
        and before.type in _BEFORE_A_STATEMENT
    }
    in_strings: set[int] = set()
    for token in reversed(tokens):
        (first, start), (last, _) = token.start, token.end
        if token.type == tokenize.COMMENT:
            lines[first - 1] = lines[first - 1][:start].rstrip()
        elif token in docstrings:  # It may be a function's whole body.
            lines[first - 1 : last] = [lines[first - 1][:start] + '""', *[""] * (last - first)]
        else:
            in_strings.update(range(first, last))
    return "\n".join(
        line if number in in_strings else re.sub("^( {4})+", lambda m: m[0][::4], line)
        for number, line in enumerate(lines)
    )


def javascript(source: str) -> str:
    """Without indentation, or lines that are only a comment."""
    return re.sub(r"(?m)^ *(//.*)?", "", source)
