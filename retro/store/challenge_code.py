"""Version 1 of a challenge's code: a finished game as one number.

Each fact is a digit, whose base is the number of values that it could have had. Nothing in this
file may ever change, since every later release must read these codes.
"""

from collections.abc import Sequence
from typing import NamedTuple, TypeVar

from retro.match import Match
from retro.store import challenge_text
from retro.store.challenge_text import BadChallenge

NAME_LIMIT = 16  # characters
MOVE_LIMIT = 2000

ILLEGAL = "this challenge holds a game that the rules do not allow"
UNFINISHED = "only a finished game can be a challenge"
TOO_MANY_MOVES = "this game has too many moves to be sent as a challenge"

_Value = TypeVar("_Value")
_SECONDS, _TIMING = range(1, 3601), ("timed", "untimed")
# The games and their options are listed again here, because the rules' own lists may grow.
GAMES: dict[str, dict[str, Sequence[int | str]]] = {
    "whist": {},
    "brag": {},
    "cribbage": {
        "pegging": ("cardpro", "standard"),
        "counting": ("computer", "own", "muggins"),
        "dealer": ("cut", "player", "computer"),
    },
    "calculation": {},
    "monte-carlo": {},
    "sevens": {},
    "poker-patience": {},
    "hi-lo": {},
    "pairs": {"pairs": (12, 6)},
    "tiles": {"seconds": _SECONDS, "shuffle": ("full", "short"), "timing": _TIMING},
    "find-the-lady": {"pace": ("normal", "slow")},
    "twenty-ones": {"seconds": _SECONDS, "passes": range(53), "timing": _TIMING},
}
OPPONENTS = ("gentle", "club", "best")
_DEALS = range(1, 1_000_000_000)
_ENDINGS = (None, "resign", "timeout")
_NO_YES = (False, True)
_ALPHABETS = (range(0x80), range(0x800), range(0x110000))  # A name uses the first that holds it.


class Sent(NamedTuple):
    """Only the game can be checked. The rest, and the game's clock, are the sender's word."""

    match: Match
    opponent: str = ""
    assisted: bool = False
    is_replay: bool = False  # CALC lets a deal be replayed, and does not call that assisted.
    name: str = ""


class _Writer:
    def __init__(self) -> None:
        self._number, self._place = 0, 1

    def put(self, value: _Value, among: Sequence[_Value]) -> None:
        self._number += among.index(value) * self._place
        self._place *= len(among)

    @property
    def number(self) -> int:
        """A last digit of 1 marks the end."""
        return self._number + self._place


class _Reader:
    def __init__(self, number: int) -> None:
        self._number = number

    def take(self, among: Sequence[_Value]) -> _Value:
        if not 0 < len(among) <= self._number:
            raise BadChallenge(ILLEGAL)
        self._number, index = divmod(self._number, len(among))
        return among[index]

    @property
    def is_at_end(self) -> bool:
        return self._number == 1


def write(sent: Sent) -> str:
    """Raises BadChallenge if the game is unfinished or too long."""
    match, digits = sent.match, _Writer()
    moves = match.history[:-1] if match.forfeit else match.history
    if not match.settled:
        raise BadChallenge(UNFINISHED)
    if len(moves) > MOVE_LIMIT:
        raise BadChallenge(TOO_MANY_MOVES)
    digits.put(match.game, list(GAMES))
    digits.put(match.deal, _DEALS)
    for name, values in GAMES[match.game].items():
        digits.put(match.options[name], values)
    if match.rules.seats > 1:
        digits.put(sent.opponent, OPPONENTS)
    digits.put(sent.assisted, _NO_YES)
    digits.put(sent.is_replay, _NO_YES)
    _put_name(digits, sent.name)
    position = Match(match.game, match.deal, **match.options)
    clock = _clock(position)
    digits.put(min(match.ticks, clock[-1]), clock)
    digits.put(len(moves), range(MOVE_LIMIT + 1))
    for move in moves:
        _put_move(digits, position, move)
        position.play(move)
    digits.put(match.forfeit, _ENDINGS)
    try:
        return challenge_text.framed(digits.number)
    except BadChallenge:
        raise BadChallenge(TOO_MANY_MOVES) from None


def read(code: str) -> Sent:
    """Plays the moves of a code that `challenge_text.found_in` gave. Raises BadChallenge."""
    digits = _Reader(challenge_text.number_in(code))
    game, deal = digits.take(list(GAMES)), digits.take(_DEALS)
    match = Match(game, deal, **{name: digits.take(values) for name, values in GAMES[game].items()})
    opponent = digits.take(OPPONENTS) if match.rules.seats > 1 else ""
    sent = Sent(match, opponent, digits.take(_NO_YES), digits.take(_NO_YES), _take_name(digits))
    match.ticks = digits.take(_clock(match))
    try:
        for _ in range(digits.take(range(MOVE_LIMIT + 1))):
            match.play(_take_move(digits, match))
        if ending := digits.take(_ENDINGS):
            match.play(ending)
    except ValueError:
        raise BadChallenge(ILLEGAL) from None
    if not (match.settled and digits.is_at_end):
        raise BadChallenge(ILLEGAL)
    return sent


def _clock(unplayed: Match) -> range:
    """The frames that the game may have taken."""
    return range((unplayed.ticks_left or 0) + 1)


def _put_name(digits: _Writer, name: str) -> None:
    alphabet = next(each for each in _ALPHABETS if all(ord(letter) in each for letter in name))
    digits.put(len(name), range(NAME_LIMIT + 1))
    digits.put(alphabet, _ALPHABETS)
    for letter in name:
        digits.put(ord(letter), alphabet)


def _take_name(digits: _Reader) -> str:
    length, alphabet = digits.take(range(NAME_LIMIT + 1)), digits.take(_ALPHABETS)
    return "".join(chr(digits.take(alphabet)) for _ in range(length))


def spelling(game: str, move: str) -> str:
    """One spelling for each move. Only in Brag does the order of the cards matter."""
    cards = move.split("-")
    is_pair = game != "brag" and all(len(card) == 2 for card in cards)
    return "-".join(sorted(cards)) if is_pair else move


def _choices(match: Match) -> list[str]:
    """The legal moves, or in Brag the cards to arrange, in an order of the code's own."""
    if match.game == "brag" and match.turn is not None:
        return sorted(map(str, match.view(match.turn).hand))
    return sorted(spelling(match.game, move) for move in match.moves())


def _put_move(digits: _Writer, match: Match, move: str) -> None:
    choices = _choices(match)
    for part in move.split("-") if match.game == "brag" else [spelling(match.game, move)]:
        digits.put(part, choices)
        choices.remove(part)


def _take_move(digits: _Reader, match: Match) -> str:
    choices, parts = _choices(match), []
    for _ in range(7 if match.game == "brag" else 1):
        parts.append(digits.take(choices))
        choices.remove(parts[-1])
    return "-".join(parts)
