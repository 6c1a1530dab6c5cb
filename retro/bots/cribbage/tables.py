"""What the Cribbage player has learned. tools/train_cribbage.py writes these tables."""

import struct
from functools import cache
from itertools import accumulate
from typing import NamedTuple

from retro.bots.memory import per_game
from retro.support import assets

CERTAIN = 65_535  # Chances are whole numbers out of this.
KEEPS = 1820  # the choices of four ranks
PEGGED = 12  # A seat pegs from 0 to 11 in a round. Rarer totals are counted as 11.
STEPS = 20  # Pegging is stored in so many steps to a point, which keeps the file small.
Row = tuple[int, ...]


class Role(NamedTuple):
    """Figures for the non-dealer, or for the dealer."""

    keeps: Row  # by four ranks: how readily a player keeps them
    crib_means: Row  # by two ranks discarded, then starter: the crib less own nobs, in hundredths
    hand: Row  # by points: the chance that the hand shows just that many
    pegs_for: Row  # by four ranks: how many STEPS more than usual they peg
    pegs_against: Row  # likewise, for what the other player pegs against them
    tilt: Row  # how `Tables.pegging` changes when this role's mean is a point higher


class Tables(NamedTuple):
    roles: tuple[Role, Role]  # indexed by "is the dealer"
    crib: Row  # by points: the chance that the crib shows just that many
    pegging: Row  # by the non-dealer's points, then the dealer's: the chance of pegging just those
    races: Row  # likewise: if both peg at least those, the chance that the dealer does so first
    wins: Row  # by the next dealer's score, then the other's: the chance that the other wins
    book: bytes  # by the rank led, or 0 to lead, then four ranks: the rank that they play first


def file_name(pegging: str) -> str:
    return f"weights/cribbage-{pegging}.bin"


def unpack(data: bytes) -> Tables:
    """Each row is its length and then its numbers, 16 bits each. The book fills the rest.

    `wins` is stored as the differences of its differences, which deflate well.
    """
    place = 0

    def row(kind: str = "H") -> Row:
        nonlocal place
        (length,) = struct.unpack_from("<H", data, place)
        start, place = place + 2, place + 2 + 2 * length
        return struct.unpack_from(f"<{length}{kind}", data, start)

    def role() -> Role:
        return Role(row(), row(), row(), row("h"), row("h"), row("h"))

    roles, crib, pegging, races = (role(), role()), row(), row(), row()
    wins = tuple([number & CERTAIN for number in accumulate(accumulate(row("h")))])
    return Tables(roles, crib, pegging, races, wins, data[place:])


@per_game
@cache
def load(pegging: str) -> Tables:
    return unpack(assets.read_bytes(file_name(pegging)))
