from retro.cardpro.games.cribbage.board import BOARD, hole
from retro.cardpro.games.cribbage.scoresheet import addition
from retro.cards import BY_NAME, parse_cards
from retro.games.cribbage_scoring import show_items
from retro.play import game_options, settings
from retro.store import Store
from tools.player import Player


def at_the_show():
    player = Player("cribbage", 1992)
    player.ready()
    while "go-on" not in player.spots:
        player.make(player.match.moves()[0])
        player.ready()
    player.use("go-on")
    player.ready()
    return player


def test_the_worked_example_is_added_up():
    assert addition(show_items(parse_cards("5H 5S 6C 7D"), BY_NAME["QH"])) == "4 + 6 + 2 = 12"


def test_a_hand_is_itemised_with_its_cards_and_waits():
    player = at_the_show()
    shown = next(event for event in player.match.view(0).events if hasattr(event, "is_crib"))
    text = player.text
    assert shown.items
    for item in shown.items:
        assert " ".join([item.name.capitalize(), *(card.label for card in item.cards)]) in text
    player.wait(3000)
    assert player.text == text


def test_the_player_may_resign_between_rounds():
    player = at_the_show()
    player.use("go-on", "go-on", "resign", "resign", "details", "their-cards")
    assert (player.match.forfeit, player.match.winner) == ("resign", 1)


def test_discards_are_compared_with_the_best():
    player = Player("cribbage", 1992)
    player.play(limit=1)
    player.use("discards", "yes")
    player.until(lambda: "Working" not in player.text)
    assert "Your mistakes" in player.text
    assert player.table.session.assisted


def test_the_pegging_in_force_is_shown():
    store = Store.in_memory()
    game_options.remember(store, "cribbage", {"pegging": "standard"})
    assert "Standard pegging" in Player("cribbage", 5, store).text
    assert "Card Pro pegging" in Player("cribbage", 5).text


def test_a_cards_number_lights_and_plays_the_card():
    player = Player("cribbage", 7)
    player.ready()
    first, second, *_ = player.spots
    unlit = player.screenshot().getpixel((76, 204))
    player.do("move 82 207", "wait 1")
    assert player.screenshot().getpixel((76, 204)) != unlit
    player.do("click 82 207", "click 117 207")
    assert {*map(str, player.match.view(0).discards)} == {first, second}


def test_as_the_manual_hides_the_skunk_marks():
    player = Player("cribbage", 7)
    assert "skunk double" in player.text
    settings.AS_MANUAL.set(player.store, True)
    player.wait(1)
    assert "skunk" not in player.text and "double" not in player.text


def test_every_score_has_its_own_hole_on_the_board():
    holes = [hole(seat, score) for seat in (0, 1) for score in range(-1, 121)] + [hole(0, 121)]
    assert len(set(holes)) == len(holes)
    assert all(2 < x < BOARD.w - 4 and 2 < y < BOARD.h - 4 for x, y in holes)
