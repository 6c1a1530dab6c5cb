"""However a screen fans its cards, each shows its rank and suit."""

import pytest

from retro.cardpro.graphics.deck import Deck, card_rect
from retro.games import TITLES
from retro.machines.bitmap import Rect
from retro.play import settings
from retro.store import Store
from tools.player import Player

INDEX = Rect(0, 0, 9, 15)  # test_art.py checks that this corner holds the whole index.


@pytest.fixture
def fanned(monkeypatch):
    """Checks the screen in front, and returns how far each overlapped face is from its cover."""
    drawn, draw = [], Deck.draw

    def note(deck, pen, card, x, y, *width):
        drawn.append((card, x, y))
        draw(deck, pen, card, x, y, *width)

    def check(player):
        player.until(lambda: not player.table.stage.moving)
        player.app.draw()
        drawn.clear()
        player.app.screen.draw(player.app._pen)
        pitches = set()
        for number, (card, x, y) in enumerate(drawn):
            covers = {(left - x, top - y) for _, left, top in drawn[number + 1 :]}
            if card and (0, 0) not in covers:  # A squared pile is meant to hide its cards.
                assert not any(overlaps(INDEX, card_rect(*cover)) for cover in covers), card
                pitches |= {at for at in covers if overlaps(card_rect(0, 0), card_rect(*at))}
        return pitches

    monkeypatch.setattr(Deck, "draw", note)
    return check


def overlaps(one, other):
    across = one.x < other.right and other.x < one.right
    return across and one.y < other.bottom and other.y < one.bottom


def with_fanned_piles(game, deal):
    store = Store.in_memory()
    settings.toggle(store, settings.FANNED)
    return Player(game, deal, store)


def test_calculations_longest_fan_is_the_narrowest(fanned):
    player = with_fanned_piles("calculation", 7)
    player.play(["H5"] * 16)
    assert min(fanned(player)) == (INDEX.w, 0)
    player.play(["H5"])
    assert not fanned(player)  # A longer pile is listed instead.


def test_hi_los_finished_rows_are_the_shallowest(fanned):
    player = Player("hi-lo", 1)
    player.play(limit=16)
    assert min(fanned(player)) == (0, INDEX.h)


@pytest.mark.slow
@pytest.mark.parametrize("game", TITLES)
def test_every_turn_of_every_game_and_the_last_hands_dealt(game, fanned):
    player = with_fanned_piles(game, 7)
    while player.await_turn():
        fanned(player)
        player.play(limit=1)
    player.until(lambda: "new-deal" in player.spots)
    if "their-cards" in player.spots:
        player.use("their-cards")
        assert fanned(player) or game != "sevens"
