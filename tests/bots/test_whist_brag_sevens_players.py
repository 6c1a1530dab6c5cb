import random
from fractions import Fraction
from itertools import islice

import pytest

from retro.bots import brag as brag_player, sevens as sevens_player, whist as whist_player
from retro.cards import PACK, Suit, parse_cards, shuffled
from retro.games import brag, sevens, whist
from retro.games.rules import without
from retro.support.steps import run_to_end
from tests.random_games import random_game


def whist_view(first, second, moves="", trumps=Suit.SPADES):
    hands = (parse_cards(first), parse_cards(second))
    state = whist.State(1, hands, hands, 0, None if trumps else 0, trumps, turn=0)
    for move in moves.split():
        state = whist.play(state, move)
    return whist.view(state, state.turn)


def cards_of(mask, player):
    return {card for card in PACK if player.mask((card,)) & mask}


@pytest.mark.parametrize("player", [whist_player.gentle, whist_player.best])
@pytest.mark.parametrize(
    ("view", "advice"),
    [
        (whist_view("AC 9H JH KH", "2C 3C 4C 5C", trumps=None), ("trumps-H", "you hold 3 hearts")),
        (whist_view("9H 2C 3C", "TH AH 2H", "9H"), ("TH", "takes the trick")),
        (whist_view("9H 2C 3C", "2S AS 4D", "9H"), ("2S", "trumps the trick")),
        (whist_view("9H 2C 3C", "8H 2H AS", "9H"), ("2H", "you cannot take this trick")),
        (whist_view("AS", "2C"), ("AS", "the only card you can play")),
    ],
)
def test_whist_advice(player, view, advice):
    assert run_to_end(player(view))[:2] == advice


def test_whist_guesses_fit_all_that_was_seen():
    voids = 0
    for state in random_game("whist", 2).states[:-1]:
        view = whist.view(state, state.turn)
        seen = {*view.hand, *(play.card for play in view.played)}
        voids += len(view.voids[1 - view.seat])
        for guess in islice(whist_player.guessed_hands(view, random.Random(1)), 10):
            cards = cards_of(guess, whist_player)
            assert len(cards - seen) == view.sizes[1 - view.seat] == len(cards)
            assert not {card.suit for card in cards} & set(view.voids[1 - view.seat])
    assert voids


def test_the_best_brag_player_gives_up_a_first_hand_to_make_two_good_ones():
    hand = parse_cards("2C 2D 2H 3C 4S 3D 4D")
    view = brag.view(brag.deal(1), 0)._replace(hand=hand)
    assert run_to_end(brag_player.gentle(view)).reason == "prile, then pair"
    assert run_to_end(brag_player.best(view)).reason == "run in one suit, then run"


def test_the_best_sevens_player_opens_its_own_suit_and_blocks_theirs():
    ours = parse_cards("7C 7H AH KH")
    table = tuple(card for card in PACK if card.suit in "DS")
    others = without(PACK, *ours, *table)
    hands = (ours, others[::2], others[1::2])
    view = sevens.view(sevens.State(hands, hands, 0, table), 0)
    assert run_to_end(sevens_player.best(view))[:2] == ("7H", "leads towards 2 more of your cards")


def test_sevens_guesses_fit_the_passes():
    match = random_game("sevens", 2)
    assert all(sevens.lacks(match.view(), seat) for seat in range(3))
    for state in match.states[:-1]:
        view = sevens.view(state, state.turn)
        unseen = without(PACK, *view.hand, *view.table)
        guess = next(sevens_player.guessed_hands(view, random.Random(1)))
        assert cards_of(sum(guess), sevens_player) == set(unseen)
        for seat, mask in zip(((view.seat + 1) % 3, (view.seat + 2) % 3), guess, strict=True):
            assert mask.bit_count() == view.sizes[seat]
            assert not cards_of(mask, sevens_player) & set(sevens.lacks(view, seat))


def most_tricks(state):
    """By trying everything through the rules, against a seat that leads high and follows low."""
    view = whist.view(state, state.turn)
    cards = whist.playable(view.hand, view.lead)
    if state.turn == 1:
        takers = [
            c for c in cards if view.lead and whist.trick_winner(view.lead, c, view.trumps) == c
        ]
        pick = min if view.lead else max
        cards = [pick(takers or cards, key=lambda card: whist_player.mask((card,)))]
    after = [whist.play(state, str(card)) for card in cards]
    ends = [[e for e in s.events if isinstance(e, whist.RoundEnded)] for s in after]
    return max(
        end[0].tricks[0] if end else most_tricks(s) for s, end in zip(after, ends, strict=True)
    )


@pytest.mark.parametrize("deal", range(1, 41))
def test_the_whist_search_finds_the_most_tricks_against_a_known_hand(deal):
    hands = shuffled(deal)[:4], shuffled(deal)[4:8]
    state = whist.State(1, hands, hands, deal % 2, None, Suit.SPADES, turn=deal % 2)
    ours, theirs = map(whist_player.mask, hands)
    spades = whist_player.mask(tuple(card for card in PACK if card.suit == Suit.SPADES))
    search = whist_player.Search(spades, list(range(5)))
    assert run_to_end(search.value(ours, [theirs], not deal % 2, 0, 0)) == most_tricks(state)


def test_a_sevens_player_who_lays_a_lone_seven_is_thought_to_have_had_little_choice():
    state = sevens.deal(1)._replace(turn=1)
    hands = parse_cards("2D 3D KS"), parse_cards("7C 8H"), parse_cards("4D")
    view = sevens.view(sevens.play(state._replace(hands=hands), "7C"), 0)
    conduct = sevens_player.Conduct(view, 1)
    forced, free, eager = (
        Fraction(*conduct.chance(sevens_player.mask(parse_cards(hand))))
        for hand in ("2H 3H", "7H 7S", "7H AH")
    )
    assert (forced, free) == (1, Fraction(1, 3))
    assert eager < Fraction(1, 50)
