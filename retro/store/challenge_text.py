"""A challenge's code as text: a number between a heading and a check sum.

Every version keeps this frame, so that any release can tell a newer code from a damaged one.
"""

import re
import unicodedata
from binascii import crc32
from collections.abc import Iterator
from itertools import accumulate
from urllib.parse import unquote

VERSION = 1
CODE_LIMIT = 1000  # characters
MESSAGE_LIMIT = 10_000  # characters of the text in which a code is looked for

# Crockford's digits. No chat program takes them for formatting, and no two look alike.
_DIGITS = "0123456789ABCDEFGHJKMNPQRSTVWXYZ"
_MISREAD = str.maketrans("OIL", "011")
_MARK = "R"
_HEADING = 4  # The mark, the version, and two digits for the length of the whole code.
_CHECK = 6  # digits

TOO_LONG = f"this is too long for a challenge, whose code has at most {CODE_LIMIT:,} characters"
NO_CODE = f"there is no challenge here: a code begins with {_MARK}{VERSION}"
CUT = "this challenge has been cut short: ask for the whole code"
ALTERED = "this challenge has been changed on its way: ask for the code again"
NEWER = "this challenge needs a newer version of retro"


class BadChallenge(ValueError):
    """A code that cannot be read, or a game that cannot be sent. The message is for the player."""


def framed(number: int, version: int = VERSION) -> str:
    size = -(-number.bit_length() // 5)
    length = _HEADING + size + _CHECK
    if length > CODE_LIMIT:
        raise BadChallenge(TOO_LONG)
    text = _MARK + _written(version, 1) + _written(length, 2) + _written(number, size)
    return text + _check_sum(text)


def number_in(code: str) -> int:
    """Of a code that `found_in` has given."""
    return _value(code[_HEADING:-_CHECK])


def found_in(message: str) -> str:
    """The first whole code in a message or a link, as it was written. Raises BadChallenge."""
    if len(message) > MESSAGE_LIMIT:
        raise BadChallenge(TOO_LONG)
    words = _words(message)
    faults = [(0, NO_CODE)]
    for first_word, rest, word_ends in _starts(words):
        heading = rest[:_HEADING]
        length = _value(heading[2:]) if len(heading) == _HEADING else CODE_LIMIT
        code = rest[:length]
        is_whole = length > _HEADING + _CHECK and length in word_ends
        if is_whole and code[-_CHECK:] == _check_sum(code[:-_CHECK]):
            if _value(code[1]) > VERSION:
                raise BadChallenge(NEWER)
            return code
        faults.append((len(first_word), CUT if len(rest) < length else ALTERED))
    if any(len(word) > CODE_LIMIT for word in words):
        raise BadChallenge(TOO_LONG)
    raise BadChallenge(max(faults)[1])  # The longest word is the likeliest to be the code.


def _words(message: str) -> list[str]:
    """Whatever is no letter or digit parts two words, as an invisible line break does."""
    text = unquote(unquote(message))  # A link that is sent through a redirect is encoded twice.
    text = unicodedata.normalize("NFKC", text).replace("×", "X")  # Some programs set 2x3 so.
    return [word.upper() for word in re.findall("[0-9A-Za-z]+", text)]


def _starts(words: list[str]) -> Iterator[tuple[str, str, set[int]]]:
    """Each word that may begin a code, the text from there on, and where that text's words end."""
    for index, word in enumerate(words):
        # Only a true digit is a version, or any word such as "right" would be taken for a code.
        if re.match(f"{_MARK}[1-9]", "".join(words[index : index + 2])):
            following = words[index : index + CODE_LIMIT]
            rest = "".join(following).translate(_MISREAD)
            yield word, rest, set(accumulate(map(len, following)))


def _check_sum(text: str) -> str:
    return _written(crc32(text.encode()), _CHECK)


def _written(number: int, size: int) -> str:
    """Its lowest digits."""
    return "".join(_DIGITS[number >> 5 * place & 31] for place in reversed(range(size)))


def _value(digits: str) -> int:
    if not set(digits) <= set(_DIGITS):
        return 0
    return sum(_DIGITS.index(digit) << 5 * place for place, digit in enumerate(digits[::-1]))
