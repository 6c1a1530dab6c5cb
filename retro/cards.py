"""Cards, their notation, and the numbered shuffle."""

import random
import re
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, TypeVar

RANKS = "A23456789TJQK"
ACE, JACK, QUEEN, KING = 1, 11, 12, 13
LAST_DEAL = 999_999_999

_RANK_NAMES = ("ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "jack", "queen", "king")
_RANK_WORDS = (
    *("ace", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten"),
    *("jack", "queen", "king"),
)
_Item = TypeVar("_Item")


class Suit(StrEnum):
    CLUBS = "C"
    DIAMONDS = "D"
    HEARTS = "H"
    SPADES = "S"

    @property
    def is_red(self) -> bool:
        return self in "DH"

    @property
    def sign(self) -> str:
        return "♣♦♥♠"["CDHS".index(self)]

    @property
    def plural(self) -> str:
        return self.name.lower()


class Card(NamedTuple):
    rank: int  # 1 (ace) to 13 (king)
    suit: Suit

    def __str__(self) -> str:
        return RANKS[self.rank - 1] + self.suit

    def __repr__(self) -> str:
        return str(self)

    @property
    def label(self) -> str:
        """The card as players write it: 10♥."""
        return rank_label(self.rank) + self.suit.sign

    @property
    def words(self) -> str:
        """The card as players say it: ten of hearts."""
        return f"{rank_word(self.rank)} of {self.suit.plural}"


Cards = tuple[Card, ...]

PACK: Cards = tuple(Card(rank, suit) for suit in Suit for rank in range(1, 14))
BY_NAME = {str(card): card for card in PACK}


def parse_cards(names: str) -> Cards:
    """The cards of a line such as '5H 5S JD'."""
    return tuple(BY_NAME[name] for name in names.split())


def rank_label(rank: int) -> str:
    return "10" if rank == 10 else RANKS[rank - 1]


def rank_name(rank: int) -> str:
    return _RANK_NAMES[rank - 1]


def rank_word(rank: int) -> str:
    return _RANK_WORDS[rank - 1]


def spoken(text: str) -> str:
    """The text with each card's label, such as 10♥ or T♥, written out in words."""

    def in_words(found: re.Match[str]) -> str:
        return BY_NAME[found[1].replace("10", "T") + "CDHS"["♣♦♥♠".index(found[2])]].words

    return re.sub(r"\b(10|[2-9ATJQK])([♣♦♥♠])", in_words, text)


def a_rank(rank: int) -> str:
    """The rank with its article: 'an 8', 'a king'."""
    return ("an " if rank in (ACE, 8) else "a ") + rank_name(rank)


def ace_high(card: Card) -> int:
    return 14 if card.rank == ACE else card.rank


def rng_for(deal: int, shuffle: int) -> random.Random:
    """The source of a deal's shuffle n. Use only random(): Python keeps no other call stable."""
    return random.Random(deal + shuffle * 2**32)


def random_below(rng: random.Random, limit: int) -> int:
    return int(rng.random() * limit)


def permuted(items: Iterable[_Item], rng: random.Random) -> list[_Item]:
    order = list(items)
    for last in range(len(order) - 1, 0, -1):
        other = int(rng.random() * (last + 1))
        order[last], order[other] = order[other], order[last]
    return order


def shuffled(deal: int, shuffle: int = 0) -> Cards:
    """The pack, top first, in an order that a deal number gives for ever."""
    return tuple(permuted(PACK, rng_for(deal, shuffle)))


def random_deal() -> int:
    return random.randint(1, LAST_DEAL)


def parse_deal(text: str) -> int:
    """A deal number as someone typed it; thousands may be grouped with commas."""
    first, *groups = text.strip().split(",")
    digits = first + "".join(groups)
    well_formed = digits.isascii() and digits.isdigit() and all(len(g) == 3 for g in groups)
    if not (well_formed and len(digits) < 20 and 1 <= int(digits) <= LAST_DEAL):
        raise ValueError(f"a deal is a number from 1 to {LAST_DEAL:,}, not {text[:20]!r}")
    return int(digits)
