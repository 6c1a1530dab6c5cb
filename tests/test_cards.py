import random

import pytest
from hypothesis import given, strategies as st

from retro.cards import BY_NAME, LAST_DEAL, PACK, Suit, parse_cards, parse_deal, shuffled


def test_deal_1_is_fixed_for_ever():
    assert shuffled(1)[:6] == parse_cards("9S 9H 2H 4C 3D 8C")
    assert shuffled(1, 1)[:6] == parse_cards("JH JD JS TH QC 7D")


@given(st.integers(1, LAST_DEAL), st.integers(0, 40))
def test_a_shuffle_follows_the_published_recipe(deal, number):
    pack = [rank + suit for suit in "CDHS" for rank in "A23456789TJQK"]
    rng = random.Random(deal + number * 2**32)
    for i in range(51, 0, -1):
        j = int(rng.random() * (i + 1))
        pack[i], pack[j] = pack[j], pack[i]
    assert [str(card) for card in shuffled(deal, number)] == pack


def test_notation():
    assert len(set(PACK)) == len(BY_NAME) == 52
    assert (f"{BY_NAME['TH']}", BY_NAME["TH"].label, str(Suit.SPADES)) == ("TH", "10♥", "S")


@pytest.mark.parametrize(("text", "deal"), [("7", 7), (" 007 ", 7), ("999,999,999", LAST_DEAL)])
def test_deal_numbers_as_typed(text, deal):
    assert parse_deal(text) == deal


@pytest.mark.parametrize("text", ["", "0", "-1", "1000000000", "1.5", "1,5", "x", "²", "9" * 5000])
def test_bad_deal_numbers_name_the_range(text):
    with pytest.raises(ValueError, match="1 to 999,999,999"):
        parse_deal(text)
