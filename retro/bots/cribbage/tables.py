"""What the Cribbage player has learned. tools/train_cribbage.py writes these tables."""

import struct
from functools import cache
from itertools import islice
from typing import NamedTuple

from retro.bots.memory import per_game
from retro.support import assets

CERTAIN = 65_535  # Chances are whole numbers out of this.
Row = tuple[int, ...]


class Role(NamedTuple):
    """Figures for the non-dealer, or for the dealer. Means are in hundredths of a point."""

    keeps: Row  # by four ranks: how readily a player keeps them
    crib_means: Row  # by two ranks discarded, then starter: the crib, less their own nobs
    pegs_for: Row  # by two ranks kept: a hand's six pairs add up to its mean pegging
    pegs_against: Row  # likewise, for what the other player pegs against that hand
    pegging: Row  # by points: the chance of pegging just that many
    hand: Row  # by points: the chance that the hand shows just that many


class Tables(NamedTuple):
    roles: tuple[Role, Role]  # indexed by "is the dealer"
    crib: Row  # by points: the chance that the crib shows just that many
    wins: Row  # by the next dealer's score, then the other's: the chance that the other wins


def file_name(pegging: str) -> str:
    return f"weights/cribbage-{pegging}.bin"


def unpack(data: bytes) -> Tables:
    """Each row is its length and then its numbers, 16 bits each. Only pegs_* are signed."""
    numbers = iter(struct.unpack(f"<{len(data) // 2}H", data))

    def row() -> Row:
        return tuple(islice(numbers, next(numbers)))

    def signed_row() -> Row:
        return tuple((number ^ 0x8000) - 0x8000 for number in row())

    def role() -> Role:
        return Role(row(), row(), signed_row(), signed_row(), row(), row())

    return Tables((role(), role()), row(), row())


@per_game
@cache
def load(pegging: str) -> Tables:
    return unpack(assets.read_bytes(file_name(pegging)))
